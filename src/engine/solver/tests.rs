use std::time::Duration;

use fxhash::FxHashMap;
use rand::seq::{IteratorRandom, SliceRandom};

use super::guide::FIRST_TURN_NODES;
use super::state::{Findings, Solver};
use super::{Attack, Goal, Proof, Solution, SolveOptions, SolveReport};
use crate::engine::Engine;
use crate::engine::board::{MAX_PLY, Position};
use crate::engine::nnue::Weights;
use crate::engine::search::{StopReason, StopWhen};
use crate::engine::tactics::Danger;
use crate::rules::fixtures::random_games;
use crate::rules::{Game, Outcome, Point, Rule, Side, Size, Stone, parse_moves};

/// The same question, put to the referee alone, with every empty point tried for both sides.
#[derive(Default)]
struct BruteForce(FxHashMap<(Vec<Option<Stone>>, bool), Option<usize>>);

fn solve(game: &Game, attack: Attack, goal: Goal, nodes: u64) -> Option<SolveReport> {
    let options = SolveOptions {
        attack,
        nodes,
        goal,
        ..SolveOptions::default()
    };
    super::solve(game, &options).ok()
}

/// Stones are added out of turn and without regard to fouls.
fn with(game: &Game, stone: Option<(Point, Stone)>, to_move: Side) -> Game {
    let stones = game.stones().chain(stone);
    Game::from_stones(game.size(), game.rule(), stones, to_move).unwrap()
}

fn children(game: &Game) -> impl Iterator<Item = Game> {
    game.legal_moves().map(|point| {
        let mut child = game.clone();
        child.play(point).unwrap();
        child
    })
}

fn is_won(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Win { .. }))
}

fn has_five(game: &Game) -> bool {
    children(game).any(|child| is_won(&child))
}

impl BruteForce {
    /// The plies of the shortest win.
    fn shortest(&mut self, game: &Game, attack: Attack) -> Option<usize> {
        let stones = game.size().points().map(|point| game.stone(point));
        let key = (stones.collect(), attack == Attack::Vcf);
        if let Some(&plies) = self.0.get(&key) {
            return plies;
        }
        let plies = children(game)
            .filter_map(|attacked| self.longest_defence(&attacked, attack))
            .min();
        self.0.insert(key, plies);
        plies
    }

    /// With the attack that has just been made.
    fn longest_defence(&mut self, attacked: &Game, attack: Attack) -> Option<usize> {
        if is_won(attacked) {
            return Some(1);
        }
        let passed = with(attacked, None, !attacked.to_move());
        let is_threat = match attack {
            Attack::Vcf => has_five(&passed),
            Attack::Vct => self.shortest(&passed, Attack::Vcf).is_some(),
        };
        let mut longest = is_threat.then_some(1)?;
        for defended in children(attacked) {
            longest = longest.max(self.shortest(&defended, attack)?);
        }
        Some(2 + longest)
    }
}

/// Has the referee play every legal defence, listed or not, until the attacker has won.
fn replay(proof: &Proof, place: usize, game: &Game) {
    let (step, mut attacked) = (&proof.steps[place], game.clone());
    attacked.play(step.attack).unwrap();
    assert!(
        !attacked.is_over() || attacked.winner() == Some(game.to_move()),
        "{attacked}"
    );
    for defended in children(&attacked) {
        let listed = step
            .defences
            .iter()
            .find(|(point, _)| defended.moves().last() == Some(point));
        let next = listed.map(|&(_, next)| next).or(step.otherwise).unwrap();
        assert!(proof.steps[next].plies + 2 <= step.plies);
        replay(proof, next, &defended);
    }
}

/// Positions with so few empty cells that brute force can cope. For each rule there are wins by
/// fours and wins that need more; and each of those again after its first move, and with a
/// further defending stone, which may or may not spoil it.
pub(crate) fn small_problems() -> Vec<Game> {
    const MAX_CELLS: usize = 11;
    const OF_EACH_KIND: usize = 4;
    let first_move = |game: &Game, attack| {
        let proof = solve(game, attack, Goal::AnyWin, 500)?.proofs.pop()?;
        (proof.plies() >= 5).then(|| proof.steps[0].attack)
    };
    let mut counts = [[0; 2]; 5];
    let mut problems = Vec::new();
    for (mut game, mut random) in random_games(&[(7, 7), (8, 8)], 2000) {
        let by_fours = first_move(&game, Attack::Vcf).is_some();
        let threats = if by_fours { Attack::Vcf } else { Attack::Vct };
        let count = &mut counts[game.rule() as usize][usize::from(by_fours)];
        if *count == OF_EACH_KIND || first_move(&game, threats).is_none() {
            continue;
        }
        let mut empty: Vec<_> = game
            .size()
            .points()
            .filter(|&point| game.stone(point).is_none())
            .collect();
        empty.shuffle(&mut random);
        let mut left = empty.len();
        for point in empty {
            let smaller = with(&game, Some((point, Stone::Dead)), game.to_move());
            if left > MAX_CELLS && first_move(&smaller, threats).is_some() {
                (game, left) = (smaller, left - 1);
            }
        }
        if left <= MAX_CELLS {
            *count += 1;
            let (us, point) = (
                game.to_move(),
                game.legal_moves().choose(&mut random).unwrap(),
            );
            problems.push(with(&game, Some((point, (!us).into())), us));
            problems.push(with(
                &game,
                Some((first_move(&game, threats).unwrap(), us.into())),
                !us,
            ));
            problems.push(game);
        }
    }
    assert_eq!(counts, [[OF_EACH_KIND; 2]; 5]);
    problems
}

#[test]
fn the_solver_agrees_with_brute_force_in_every_rule() {
    for game in small_problems().iter().filter(|game| !game.is_over()) {
        let mut brute_force = BruteForce::default();
        for attack in [Attack::Vcf, Attack::Vct] {
            let [any, shortest, all] = [Goal::AnyWin, Goal::ShortestWin, Goal::EveryFirstMove]
                .map(|goal| solve(game, attack, goal, u64::MAX).unwrap());
            let context = format!(
                "{attack:?} under {} for {}\n{game}",
                game.rule(),
                game.to_move()
            );
            let plies = brute_force.shortest(game, attack);
            assert_eq!(
                any.solution == Solution::NoWin,
                plies.is_none(),
                "{context}"
            );
            assert_eq!(
                shortest.proofs.first().map(Proof::plies),
                plies,
                "{context}"
            );

            let wins = children(game)
                .filter(|attacked| brute_force.longest_defence(attacked, attack).is_some());
            let mut expected: Vec<_> = wins.map(|attacked| attacked.moves()[0]).collect();
            let mut found: Vec<_> = all
                .proofs
                .iter()
                .map(|proof| proof.steps[0].attack)
                .collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{context}");
            for proof in [any, shortest, all]
                .iter()
                .flat_map(|report| &report.proofs)
            {
                replay(proof, 0, game);
            }
        }
    }
}

#[test]
fn the_referee_replays_whole_proofs_on_open_boards() {
    const OF_EACH_RULE: usize = 12;
    let (mut counts, mut quiet_threats) = ([0; Rule::ALL.len()], 0);
    for (game, _) in random_games(&[(9, 9), (11, 8)], 600) {
        let count = &mut counts[game.rule() as usize];
        if (*count < OF_EACH_RULE || quiet_threats == 0)
            && let Some(report) = solve(&game, Attack::Vct, Goal::AnyWin, 3000)
            && let Solution::Win(line) = &report.solution
            && report.attack == Attack::Vct
            && line.len() >= 9
        {
            *count += 1;
            replay(&report.proofs[0], 0, &game);
            let attacked = game.clone().followed_by(&line[..1]).unwrap();
            quiet_threats += usize::from(Danger::of(&Position::new(&attacked)) < Danger::OpenFour);
            assert_eq!(
                game.clone().followed_by(line).unwrap().winner(),
                Some(game.to_move())
            );
        }
    }
    assert!(counts.iter().all(|&count| count >= OF_EACH_RULE));
    assert!(
        quiet_threats > 0,
        "a threat need be neither a three nor a four"
    );
}

#[test]
fn a_win_may_end_past_the_deepest_ply_of_the_main_search() {
    let fork = parse_moves("h8a1i8a15j7o1j6o15").unwrap();
    let game = Game::from_moves(Size::LARGEST, Rule::Caro, &fork).unwrap();
    let weights = Weights::embedded(game.rule());
    let observer = &mut ();
    let mut solver = Solver::new(&game, &SolveOptions::default(), &weights, observer);
    // The bottom rows are filled in a pattern that holds no three in a row.
    let filling = game.size().points().filter(|point| point.y >= 26);
    let (black, white): (Vec<_>, Vec<_>) =
        filling.partition(|point| (point.x / 2 + point.y) % 2 == 0);
    for point in black.into_iter().zip(white).flat_map(<[_; 2]>::from) {
        solver.position.make(point.into());
    }
    assert!(solver.position.ply() > MAX_PLY);
    let found = solver.find_one();
    assert_eq!(found.proofs.len(), 1);
}

#[test]
fn a_stop_at_any_poll_is_obeyed_and_leaves_only_whole_proofs() {
    let moves = parse_moves("h8i9h9g7j8i8i7g9").unwrap();
    let game = Game::from_moves(Size::default(), Rule::Freestyle, &moves).unwrap();
    let options = SolveOptions {
        goal: Goal::EveryFirstMove,
        ..SolveOptions::default()
    };
    let stopped_at = |last_poll: usize| {
        let mut polls = 0;
        let observer = &mut StopWhen(|| {
            polls += 1;
            polls >= last_poll
        });
        let report = Engine::new().solve(&game, &options, observer);
        (report.unwrap(), polls)
    };
    let (whole, polls) = stopped_at(usize::MAX);
    assert!(whole.undecided.is_empty() && whole.proofs.len() > 1);
    let mut kept = 0;
    for last_poll in (1..polls).step_by(polls / 8) {
        let (report, _) = stopped_at(last_poll);
        for win in whole.proofs.iter().map(|proof| proof.steps[0].attack) {
            let proof = report.proofs.iter().find(|it| it.steps[0].attack == win);
            assert_ne!(proof.is_some(), report.undecided.contains(&win));
        }
        for proof in &report.proofs {
            let end = game.clone().followed_by(&proof.line(&game)).unwrap();
            assert_eq!(end.winner(), Some(Side::Black));
            kept += 1;
        }
    }
    assert!(kept > 0);
}

#[test]
fn the_writing_of_a_proof_can_be_stopped() {
    let fork = parse_moves("h8a1i8a15j7o1j6o15").unwrap();
    let game = Game::from_moves(Size::default(), Rule::Freestyle, &fork).unwrap();
    let weights = Weights::embedded(game.rule());
    // The limit on nodes is for the search alone.
    for (memory_mib, is_stopped, proofs) in [(1024, false, 1), (1024, true, 0), (0, false, 0)] {
        let options = SolveOptions {
            memory_mib,
            nodes: 0,
            ..SolveOptions::default()
        };
        let observer = &mut StopWhen(|| is_stopped);
        let mut found = Findings::default();
        let win = parse_moves("j8").unwrap()[0];
        Solver::new(&game, &options, &weights, observer).prove(win.into(), &mut found);
        assert_eq!(
            (found.proofs.len(), found.undecided.len()),
            (proofs, 1 - proofs)
        );
    }
}

#[test]
fn the_report_names_the_limit_that_was_reached() {
    let moves = parse_moves("h8a1i8a15").unwrap();
    let game = Game::from_moves(Size::default(), Rule::Freestyle, &moves).unwrap();
    let cases = [
        (2, 1024, None, StopReason::Nodes),
        (u64::MAX, 0, None, StopReason::Memory),
        (u64::MAX, 1024, Some(Duration::ZERO), StopReason::Time),
    ];
    for (nodes, memory_mib, time, reason) in cases {
        let options = SolveOptions {
            nodes,
            memory_mib,
            time,
            ..SolveOptions::default()
        };
        let report = super::solve(&game, &options).unwrap();
        assert_eq!(report.solution, Solution::LimitReached);
        assert_eq!(report.stop_reason, Some(reason));
    }
}

/// The proof costs favour other attacks here, which take millions of nodes to refute.
#[test]
fn the_search_for_every_first_move_finds_a_win_that_only_master_sees() {
    let moves = parse_moves("k8g8g5i10e11k9h9l10h10i11h8h7i9j10").unwrap();
    let game = Game::from_moves(Size::default(), Rule::Caro, &moves).unwrap();
    let report = solve(&game, Attack::Vct, Goal::EveryFirstMove, 200_000).unwrap();
    let wins = Vec::from_iter(report.proofs.iter().map(|proof| proof.steps[0].attack));
    assert_eq!(wins, parse_moves("h12").unwrap());
}

#[test]
fn a_refutation_that_takes_several_turns_ends_the_search() {
    let moves = parse_moves("k11i11h5h11e7h9g5h10h12").unwrap();
    let game = Game::from_moves(Size::default(), Rule::Caro, &moves).unwrap();
    let report = solve(&game, Attack::Vct, Goal::AnyWin, 1_000_000).unwrap();
    assert_eq!(report.solution, Solution::NoWin);
    assert!(report.nodes > FIRST_TURN_NODES);
}
