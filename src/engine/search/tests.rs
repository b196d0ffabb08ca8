use std::sync::{Arc, Weak};
use std::thread;

use fxhash::FxHashMap;

use super::node::Searcher;
use super::team::Team;
use super::threads::{helper_count, spawn_helpers};
use super::*;
use crate::Engine;
use crate::engine::board::Position;
use crate::engine::nnue::Weights;
use crate::engine::solver::tests::small_problems;
use crate::engine::tactics;
use crate::rules::fixtures::Drawing;
use crate::rules::{Game, Outcome, Rule, Side, Stone, parse_moves};

/// Plain minimax on the referee: the plies to the five under best play, negative for the loser.
fn perfect_play(game: &mut Game, known: &mut FxHashMap<Vec<Option<Stone>>, i32>) -> i32 {
    let stones: Vec<_> = game
        .size()
        .points()
        .map(|point| game.stone(point))
        .collect();
    if let Some(&plies) = known.get(&stones) {
        return plies;
    }
    let moves: Vec<_> = game.legal_moves().collect();
    let results = moves.into_iter().map(|point| after(game, point, known));
    // A side with only fouls left loses.
    let plies = results
        .max_by_key(|&plies| value::from_score(Score::Mate(plies)))
        .unwrap_or(-2);
    known.insert(stones, plies);
    plies
}

fn after(
    game: &mut Game,
    point: crate::Point,
    known: &mut FxHashMap<Vec<Option<Stone>>, i32>,
) -> i32 {
    game.play(point).unwrap();
    let plies = match game.outcome() {
        Some(Outcome::Win { .. }) => 1,
        Some(Outcome::Draw) => 0,
        _ => {
            let reply = perfect_play(game, known);
            -reply - reply.signum()
        }
    };
    game.undo();
    plies
}

#[test]
fn every_announced_result_holds_under_perfect_play() {
    // Alone, and with threads.
    let (mut wins, mut losses) = ([0; 2], [0; 2]);
    let mut engine = Engine::new();
    for mut game in small_problems().into_iter().step_by(2) {
        let known = &mut FxHashMap::default();
        let cut_short = (0..40).map(|nodes| (3 * nodes, 1));
        let alone = cut_short.chain([(3000, 1), (3000, 3)]);
        let alone = alone.map(|(nodes, lines)| (Some(nodes), None, lines));
        for (nodes, depth, lines) in alone.chain([(None, Some(10), 1), (None, Some(10), 3)]) {
            engine.clear();
            // Neither contempt nor an early draw may make a claim false.
            let (contempt, last_stone) = match nodes.unwrap_or(0) % 9 {
                3 => (MAX_CONTEMPT, None),
                6 => (-MAX_CONTEMPT, Some(game.stones().count() + 4)),
                _ => (0, None),
            };
            engine.set_draw_terms(DrawTerms::new(Side::Black, contempt, last_stone));
            engine.set_threads(if nodes.is_some() { 1 } else { 3 });
            engine.set_lines(lines);
            let limits = Limits {
                nodes,
                depth,
                ..Limits::default()
            };
            let report = engine.think(&game, &limits, &mut ()).unwrap();
            assert!(depth.is_none() || report.depth <= depth, "{report:?}");
            for line in report.lines {
                let Some(Score::Mate(claim)) = line.score else {
                    continue;
                };
                let truth = if claim < 0 && lines == 1 {
                    perfect_play(&mut game, known)
                } else {
                    after(&mut game, line.moves[0], known)
                };
                assert!(
                    truth.signum() == claim.signum() && truth.abs() <= claim.abs(),
                    "{claim} for {truth} in {game:?}"
                );
                wins[usize::from(nodes.is_none())] += u32::from(claim > 1);
                losses[usize::from(nodes.is_none())] += u32::from(claim < 0);
            }
        }
    }
    let mut counts = wins.into_iter().chain(losses);
    assert!(counts.all(|count| count > 20), "{wins:?} {losses:?}");
}

#[test]
fn a_five_counts_only_if_it_comes_before_the_referees_draw() {
    let mut engine = Engine::new();
    let mut wins = 0;
    for mut game in small_problems().into_iter().step_by(2) {
        let known = &mut FxHashMap::default();
        let truth = perfect_play(&mut game, known);
        for plies in 1..=7 {
            let last_stone = game.stones().count() + plies as usize;
            engine.set_draw_terms(DrawTerms::new(Side::Black, 15, Some(last_stone)));
            let report = engine.think(&game, &Limits::of_nodes(20_000), &mut ());
            let score = report.unwrap().score().unwrap();
            let is_right = match score {
                Score::Mate(claim) => {
                    wins += u32::from(claim > 3);
                    claim.signum() == truth.signum() && (truth.abs()..=plies).contains(&claim.abs())
                }
                Score::Estimate(_) => !(1..=plies).contains(&truth),
            };
            assert!(is_right, "{score:?} for {truth} within {plies} in {game:?}");
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn a_lost_game_is_held_as_long_as_perfect_play_would() {
    let mut losses = 0;
    for mut game in small_problems().into_iter().step_by(2) {
        let known = &mut FxHashMap::default();
        for attack in game.legal_moves().collect::<Vec<_>>() {
            let plies = after(&mut game, attack, known);
            game.play(attack).unwrap();
            if plies > 3 {
                let limits = Limits {
                    depth: Some(20),
                    ..Limits::default()
                };
                let mut engine = Engine::new();
                let defence = engine.think(&game, &limits, &mut ()).unwrap().best_move();
                assert_eq!(after(&mut game, defence, known), 1 - plies, "{game:?}");
                losses += 1;
            }
            game.undo();
        }
    }
    assert!(losses > 20, "{losses}");
}

#[test]
fn a_lost_side_reckons_with_the_quickest_win_by_fours() {
    let limits = Limits::of_nodes;
    let mut losses = 0;
    for (mut game, _) in crate::rules::fixtures::random_games(&[(15, 15), (11, 11)], 30) {
        while !game.is_over() && game.moves().len() < 60 {
            let mut report = Engine::new().think(&game, &limits(500), &mut ()).unwrap();
            let is_lost = matches!(report.score(), Some(Score::Mate(..0)));
            if is_lost {
                report = Engine::new()
                    .think(&game, &limits(20_000), &mut ())
                    .unwrap();
            }
            game.play(report.best_move()).unwrap();
            if let Some(Score::Mate(plies @ ..-2)) = report.score().filter(|_| is_lost) {
                let sooner = (-plies - 3) as usize;
                let win = tactics::vcf_within(&mut Position::new(&game), 10_000, sooner);
                assert_eq!(win, None, "{plies}\n{game}");
                losses += 1;
            }
        }
    }
    assert!(losses > 30, "{losses}");
}

#[test]
fn the_prover_proves_nothing_false_even_when_it_is_told_of_a_win() {
    let (mut wins, mut losses) = (0, 0);
    for mut game in small_problems().into_iter().step_by(2) {
        let known = &mut FxHashMap::default();
        let (weights, memory) = (Weights::embedded(game.rule()), SearchMemory::new(0));
        let mut observer = ();
        let mut stopper = Stopper::start(Limits::default(), 0, &mut observer);
        let mut searcher =
            Searcher::new(Position::new(&game), &weights, &memory, None, &mut stopper);
        for point in game.legal_moves().collect::<Vec<_>>() {
            let truth = after(&mut game, point, known);
            // The root deals with a five itself.
            for unproven in [value::UNPROVEN_WIN, -value::UNPROVEN_WIN]
                .into_iter()
                .filter(|_| truth != 1)
            {
                let proof = searcher.prove(point.into(), unproven, 2 * margins::PLY);
                let Some(Score::Mate(claim)) = proof.map(value::to_score) else {
                    continue;
                };
                assert!(
                    truth.signum() == claim.signum() && truth.abs() <= claim.abs(),
                    "{claim} for {truth} after {point} in {game:?}"
                );
                wins += u32::from(claim > 3);
                losses += u32::from(claim < -4);
            }
        }
    }
    assert!(wins > 10 && losses > 10, "{wins} {losses}");
}

#[test]
fn the_prover_wins_by_the_far_parry_of_a_caro_four() {
    let drawing = Drawing::new(
        ". . . . . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . X . . . . .
         . . . . . . X . . . . .
         X O O O * . . . . . . .
         . . . . . . . X . . . .
         . . . . . . . . X . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .
         . . . . . . . . . . . .",
    );
    let position = Position::new(&drawing.game(Rule::Caro, Side::White));
    let (weights, memory) = (Weights::embedded(Rule::Caro), SearchMemory::new(0));
    let mut observer = ();
    let mut stopper = Stopper::start(Limits::default(), 0, &mut observer);
    let mut searcher = Searcher::new(position, &weights, &memory, None, &mut stopper);
    let four = drawing.marked('*')[0].into();
    let proof = searcher.prove(four, -value::UNPROVEN_WIN, 0);
    assert_eq!(proof, Some(value::loss_at(6)));
}

#[test]
fn a_long_win_is_announced_although_its_first_move_is_forced() {
    let moves = parse_moves("i5f12i9e11k7g13d10g11j6l8i7g12i6i8g9h14").unwrap();
    let game = Game::from_moves(Default::default(), Rule::Caro, &moves).unwrap();
    let limits = Limits::of_nodes(1_000_000);
    let report = Engine::new().think(&game, &limits, &mut ()).unwrap();
    assert!(
        matches!(report.score(), Some(Score::Mate(1..))),
        "{report:?}"
    );
}

#[test]
fn a_win_that_starts_with_a_quiet_move_is_proven_with_any_number_of_threads() {
    let rows = ". . . . . . . . . . .\n".repeat(5);
    let game = Drawing::new(&format!("{rows}. . . . X X . . . . .\n{rows}"))
        .game(Rule::Freestyle, Side::Black);
    for threads in [1, 3] {
        let mut engine = Engine::new();
        engine.set_threads(threads);
        let report = engine.think(&game, &Limits::default(), &mut ()).unwrap();
        assert!(
            matches!(report.score(), Some(Score::Mate(7..))),
            "{report:?}"
        );
    }
}

#[test]
fn a_search_that_is_cut_short_in_a_proof_keeps_to_its_node_limit() {
    let rows = ". . . . . . . . . . .\n".repeat(5);
    let drawing = Drawing::new(&format!("{rows}. . . . X X . . . . .\n{rows}"));
    let game = drawing.game(Rule::Freestyle, Side::Black);
    let whole = Engine::new().think(&game, &Limits::default(), &mut ());
    let whole = whole.unwrap().nodes;
    let mut unproven = 0;
    for nodes in (1..40).map(|part| whole * part / 40) {
        let limits = Limits::of_nodes(nodes);
        let report = Engine::new().think(&game, &limits, &mut ()).unwrap();
        assert!(report.nodes <= nodes, "{report:?}");
        unproven += u32::from(report.score() == Some(Score::UNPROVEN_WIN));
    }
    assert!(unproven > 0);
}

#[test]
fn several_lines_are_different_moves_in_order_of_score() {
    let game = Game::from_moves(
        Default::default(),
        Rule::Caro,
        &[(7, 7), (8, 8), (9, 6)].map(|(x, y)| crate::Point::new(x, y)),
    )
    .unwrap();
    let mut engine = Engine::new();
    engine.set_lines(4);
    let lines = engine
        .think(
            &game,
            &Limits {
                depth: Some(5),
                ..Limits::default()
            },
            &mut (),
        )
        .unwrap()
        .lines;
    assert_eq!(
        lines
            .iter()
            .map(|line| line.moves[0])
            .collect::<fxhash::FxHashSet<_>>()
            .len(),
        4
    );
    assert!(lines.is_sorted_by_key(|line| -value::from_score(line.score.unwrap())));
}

#[test]
fn lopsided_moves_get_scores_of_their_own() {
    let moves = parse_moves("h8a1").unwrap();
    let game = Game::from_moves(Default::default(), Rule::Freestyle, &moves).unwrap();
    let limits = Limits {
        depth: Some(2),
        ..Limits::default()
    };
    let mut engine = Engine::new();
    engine.set_lines(24);
    let lines = engine.think(&game, &limits, &mut ()).unwrap().lines;
    let mut scores: Vec<_> = lines.iter().map(|line| line.score).collect();
    scores.retain(|&score| score > Some(Score::Estimate(600)));
    scores.dedup();
    assert!(scores.len() > 2, "{lines:?}");
}

#[test]
fn wherever_a_search_is_cut_short_it_takes_a_five_and_blocks_one() {
    let boards = [
        "O O O O * . . .\n. . . . . . . .\n. . O O O . . .",
        "O O O O . . . .\n. . . . . . . .\nX X X X * . . .",
    ];
    for drawing in boards.map(Drawing::new) {
        for (nodes, lines) in (0..60).flat_map(|nodes| [(nodes, 1), (nodes, 2)]) {
            let mut engine = Engine::new();
            engine.set_lines(lines);
            let limits = Limits::of_nodes(nodes);
            let report = engine
                .think(
                    &drawing.game(Rule::Freestyle, Side::Black),
                    &limits,
                    &mut (),
                )
                .unwrap();
            assert_eq!(
                [report.best_move()],
                drawing.marked('*')[..],
                "{nodes} nodes, {lines} lines"
            );
        }
    }
}

/// Plays games, with `disturb` let loose on the mover's table before each move.
fn assert_announced_fives_come_nearer(disturb: impl Fn(&table::Table, &Position)) {
    let limits = Limits::of_nodes(3000);
    let mut announcements = 0;
    for (mut game, _) in crate::rules::fixtures::random_games(&[(15, 15), (11, 11)], 40) {
        let (mut memories, mut due) = ([(); 2].map(|()| SearchMemory::new(0)), [None; 2]);
        while !game.is_over() && game.moves().len() < 60 {
            let (side, position) = (game.to_move().index(), Position::new(&game));
            disturb(&memories[side].table, &position);
            let setup = Setup {
                weights: &Weights::embedded(game.rule()),
                memory: &mut memories[side],
                task: Task::default(),
                threads: 1,
            };
            let report = think(position, setup, &mut Stopper::start(limits, 0, &mut ()));
            let plies = match report.score() {
                Score::Mate(plies @ 1..) => Some(plies),
                _ => None,
            };
            if let Some(promised) = due[side] {
                announcements += 1;
                assert!(
                    plies.is_some_and(|plies| plies < promised),
                    "{plies:?} after {promised}\n{game}"
                );
            }
            due[side] = plies;
            game.play(report.best_move()).unwrap();
        }
    }
    assert!(announcements > 300, "{announcements}");
}

#[test]
fn an_announced_five_comes_nearer_with_every_move() {
    assert_announced_fives_come_nearer(|_, _| {});
}

#[test]
fn an_announced_five_comes_nearer_even_if_the_table_has_lost_the_position() {
    assert_announced_fives_come_nearer(|table, position| {
        let deep = table::Entry::at_least(0, Default::default(), 500);
        // Hashes that differ only in their low bits share a bucket.
        for low_bits in 1..=4 {
            table.store(position.hash() ^ low_bits, 0, deep);
        }
    });
}

#[test]
fn an_old_and_slow_proof_does_not_hide_the_fours_that_keep_a_promise() {
    let moves = "h10m8l11l7k10n9k6j9k8k9m9n7n10o8l8k7m7p9q10p7o10p10p11o11p5j10q9h8n13o12l12l13k13\
                 p8j12n8q8q6r5i11n6o5n14m12j14m11l14m14m15n16k15l16n12n11";
    let size = crate::Size::new(19, 19).unwrap();
    let game = Game::from_moves(size, Rule::Caro, &parse_moves(moves).unwrap()).unwrap();
    let (position, mut memory) = (Position::new(&game), SearchMemory::new(0));
    let slow_move = parse_moves("m13").unwrap()[0].into();
    let slow = table::Entry::at_least(value::win_at(11), slow_move, 0);
    let promise = table::Entry {
        cell: None,
        value: value::loss_at(8),
        depth: 0,
        bound: table::Bound::Upper,
    };
    (memory.table).store(position.hash(), 0, slow);
    (memory.table).store(position.previous_hash().unwrap(), 0, promise);
    let setup = Setup {
        weights: &Weights::embedded(Rule::Caro),
        memory: &mut memory,
        task: Task::default(),
        threads: 1,
    };
    let limits = Limits::of_nodes(1000);
    let report = think(position, setup, &mut Stopper::start(limits, 0, &mut ()));
    assert_eq!(report.score(), Score::Mate(7));
}

#[test]
fn every_helper_is_started_unless_the_search_is_over() {
    let position = Position::new(&Game::new(Default::default(), Rule::Caro));
    let running = Arc::new(());
    for count in [1, 2, 7, 64] {
        let started = |running| spawn_helpers(count, position.clone(), &running, &|_| 1);
        assert_eq!(started(Arc::downgrade(&running)), count as u64);
        assert_eq!(started(Weak::new()), 0);
    }
}

#[test]
fn there_are_no_more_threads_than_cores() {
    let cores = thread::available_parallelism().unwrap().get();
    let helpers = |threads, nodes| {
        let limits = Limits {
            nodes,
            ..Limits::default()
        };
        helper_count(threads, &Stopper::start(limits, 0, &mut ()))
    };
    assert_eq!(helpers(usize::MAX, None), cores.max(2) - 1);
    assert_eq!([helpers(1, None), helpers(2, None)], [0, 1]);
    assert_eq!([helpers(2, Some(9)), helpers(2, Some(9000))], [0, 1]);
}

#[test]
fn a_node_limit_counts_every_thread_and_can_change() {
    struct Raise(Limits);
    impl Observer for Raise {
        fn poll(&mut self) -> Control {
            Control::Limit(self.0)
        }
    }

    let limits = Limits::of_nodes;
    let (team, mut observer, mut raise) = (Team::new(1000), (), Raise(limits(2000)));
    let mut leader = Stopper::start(limits(1000), 0, &mut raise);
    let mut helper = Stopper::start(Limits::default(), 0, &mut observer);
    for stopper in [&mut leader, &mut helper] {
        stopper.join(team.progress.clone());
        stopper.begin_iteration(1);
    }
    assert_eq!(helper.node_limit(), 1000);
    assert!(!leader.is_over(700) && !helper.is_over(900));
    assert_eq!(helper.node_limit(), 1300);
    assert!(leader.is_over(1100) && helper.is_over(1156));
}
