//! The dial: an opponent of any [`Rating`]. It errs in three ways, each less often as its skill grows.
//!
//! - It has lapses, in which it moves as `beginner` does.
//! - It overlooks moves, since it searches only a shortlist that it draws from the policy.
//! - It misjudges, since it searches few nodes and plays any move that seems nearly the best.

use rand::RngExt;

use super::board::pattern::Class;
use super::board::{Cell, CellSet, Position};
use super::levels::{self, Rating};
use super::nnue::network::POLICY_UNIT;
use super::nnue::{Evaluator, Weights};
use super::order::sort_by_int;
use super::search::{self, Control, Limits, Observer, Report, Score, Task};
use super::tactics::{self, Danger};
use super::{Engine, Random, variety};
use crate::rules::{Game, MoveError};

/// The skill at 800, 1000 and so on up to 2400. `scripts/calibrate` measures these.
const SKILLS: [f64; 9] = [-5.85, -4.2, -2.8, -1.5, -0.2, 1.6, 3.45, 5.05, 6.7];
const RATING_STEP: u16 = 200;

/// Each point of skill below 0 adds this chance of a lapse.
const LAPSES_PER_SKILL: f64 = 0.1;
/// From this rating up, not even a lapse leaves a five unblocked.
const BLOCKS_FIVES_FROM: u16 = 1200;
/// The search at a skill of 0 or less. Each point above doubles the nodes, and adds a move.
const BASE_NODES: f64 = 64.0;
const BASE_SHORTLIST: usize = 3;
/// With fewer stones on the board, the shortlist is a single move. A search would favour the same
/// few openings in every game, even among mirror images.
const UNSEARCHED_STONES: usize = 3;
/// How many moves get a score of their own.
const LINES: usize = 2;
/// A move that scores within this of the best seems as good.
const SLACK: i32 = 30;

impl Engine {
    pub(super) fn think_rated(
        &mut self,
        rating: Rating,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        let weights = self.weights_for(game.rule())?;
        let position = Position::new(game);
        let random = &mut self.random(position.hash());
        let skill = skill(rating);
        let must_block = rating.get() >= BLOCKS_FIVES_FROM && Danger::of(&position) == Danger::Five;
        let lapses = !must_block && random.random::<f64>() < -skill * LAPSES_PER_SKILL;
        let has_five = position.has(position.to_move(), Class::Five);
        let is_first = search::candidates(&position, Danger::None).is_empty();
        // `beginner` takes a five, and opens in the centre.
        if lapses || has_five || is_first {
            let cell = levels::beginner(&position, random);
            return Ok(Report::of_move(cell.point(), None));
        }

        let skill = skill.max(0.0);
        // Rounded at random, so that the strength has no steps.
        let length = match game.stones().count() {
            ..UNSEARCHED_STONES => 1,
            _ => BASE_SHORTLIST + (skill + random.random::<f64>()) as usize,
        };
        let mut shortlist = shortlist(&position, &weights, length, random);
        // The policy is not trained on positions that are won without a search.
        shortlist.extend(tactics::static_win(&position).map(|win| win.cell));
        let task = Task {
            multi_pv: LINES,
            excluded: position.empty_cells().without(&shortlist),
            ..Task::default()
        };
        let nodes = (BASE_NODES * skill.exp2()) as u64;
        let mut observer = NodeCap { observer, nodes };
        let limits = observer.cap(*limits);
        // Without these, its strength would depend on the earlier moves and on the settings.
        self.clear();
        let threads = std::mem::replace(&mut self.threads, 1);
        let report = self.with_task(task, |engine| engine.search(game, &limits, &mut observer));
        self.threads = threads;

        let mut report = variety::choose_line(report?, SLACK, random);
        // A move outside the shortlist might have held.
        report.lines[0].score = report.score().max(-Score::UNPROVEN_WIN);
        Ok(report.into())
    }
}

fn skill(rating: Rating) -> f64 {
    let steps = f64::from(rating.get() - Rating::MIN.get()) / f64::from(RATING_STEP);
    let index = (steps as usize).min(SKILLS.len() - 2);
    let (below, above) = (SKILLS[index], SKILLS[index + 1]);
    below + (above - below) * (steps - index as f64)
}

/// Up to `length` legal moves near the stones, each drawn with the chance that the policy gives it.
fn shortlist(
    position: &Position,
    weights: &Weights,
    length: usize,
    random: &mut Random,
) -> CellSet {
    let danger = Danger::of(position);
    // If no move stops all their fives, it still blocks one.
    let choices = [
        search::candidates(position, danger),
        *position.cells(!position.to_move(), Class::Five),
        search::candidates(position, Danger::None),
    ];
    let has_move = |cells: &CellSet| cells.iter().any(|cell| position.is_legal(cell));
    let cells = choices.into_iter().find(has_move).unwrap_or_default();
    let mut drawn: Vec<(Cell, f64)> = Vec::new();
    Evaluator::new(weights, position).score_moves(position, danger, &cells, |cell, score| {
        // The highest scores with Gumbel noise are a sample without replacement.
        let noise = -(-random.random::<f64>().ln()).ln();
        drawn.push((cell, f64::from(score) + noise * f64::from(POLICY_UNIT)));
    });
    drawn.retain(|&(cell, _)| position.is_legal(cell));
    sort_by_int(&mut drawn, |&(_, score)| -score as i64);
    drawn.iter().take(length).map(|&(cell, _)| cell).collect()
}

/// Keeps a search within the dial's nodes when its limits change. It does not pass the search's
/// progress on, since those scores hold for the shortlist alone.
struct NodeCap<'a> {
    observer: &'a mut dyn Observer,
    nodes: u64,
}

impl NodeCap<'_> {
    fn cap(&self, limits: Limits) -> Limits {
        let nodes = limits.nodes.unwrap_or(u64::MAX).min(self.nodes);
        Limits {
            nodes: Some(nodes),
            ..limits
        }
    }
}

impl Observer for NodeCap<'_> {
    fn visited(&mut self, nodes: u64) {
        self.observer.visited(nodes);
    }

    fn poll(&mut self) -> Control {
        match self.observer.poll() {
            Control::Limit(limits) => Control::Limit(self.cap(limits)),
            control => control,
        }
    }
}

#[cfg(test)]
mod tests {
    use fxhash::FxHashSet;

    use super::*;
    use crate::Level;
    use crate::rules::fixtures::random_games;
    use crate::rules::{Point, Rule, Size, parse_moves};

    fn dial(elo: u16, seed: u64) -> Engine {
        let mut engine = Engine::new();
        engine.set_level(Level::Rated(elo.try_into().unwrap()));
        engine.set_seed(Some(seed));
        engine
    }

    fn think(engine: &mut Engine, game: &Game) -> Report {
        engine.think(game, &Limits::default(), &mut ()).unwrap()
    }

    fn game(moves: &str) -> Game {
        let moves = parse_moves(moves).unwrap();
        Game::from_moves(Size::default(), Rule::Freestyle, &moves).unwrap()
    }

    #[test]
    fn skill_rises_with_every_point_of_rating() {
        let skills: Vec<_> = (800..=2400).map(Rating::nearest).map(skill).collect();
        assert!(skills.is_sorted_by(|lower, higher| lower < higher));
        assert_eq!([skills[0], skills[1600]], [SKILLS[0], SKILLS[8]]);
    }

    #[test]
    fn a_move_is_legal_and_near_the_stones_and_takes_a_five_and_claims_no_loss() {
        for (game, mut random) in random_games(&[(15, 15), (7, 12)], 60) {
            let elo = random.random_range(800..2100);
            let report = think(&mut dial(elo, random.random()), &game);
            let point = report.best_move();
            let wins = |point| {
                let mut game = game.clone();
                game.play(point).unwrap();
                matches!(game.outcome(), Some(crate::Outcome::Win { .. }))
            };
            let is_near = |(stone, _): (Point, _)| stone.distance(point) <= 4;
            let is_central = point == game.size().centre();
            assert!(is_central || game.stones().any(is_near), "{elo}\n{game}");
            assert_eq!(wins(point), game.legal_moves().any(wins), "{elo}\n{game}");
            assert!(!report.score().is_some_and(Score::is_loss));
        }
    }

    #[test]
    fn only_below_1200_is_a_five_ever_left_unblocked() {
        for (moves, blocks) in [
            ("h8 g8 i8 a1 j8 a3 k8", "l8"),
            ("h8 a5 i8 a1 j8 a3 k8", "g8 l8"),
        ] {
            let (game, blocks) = (game(moves), parse_moves(blocks).unwrap());
            let is_miss =
                |elo, seed| !blocks.contains(&think(&mut dial(elo, seed), &game).best_move());
            let misses = |elo| (0..300).filter(|&seed| is_miss(elo, seed)).count();
            assert_eq!(misses(1200), 0);
            assert!((1..40).contains(&misses(800)));
        }
    }

    #[test]
    fn a_move_depends_on_the_seed_and_not_on_what_came_before() {
        let (position, earlier) = (game("h8 i9 j7"), game("h8 i9"));
        for elo in [800, 1600, 2100] {
            let mut moves = FxHashSet::default();
            for seed in 0..20 {
                let fresh = think(&mut dial(elo, seed), &position);
                let mut used = dial(elo, seed);
                used.set_threads(2);
                think(&mut used, &earlier);
                assert_eq!(think(&mut used, &position).lines, fresh.lines);
                moves.insert(think(&mut used, &earlier).best_move());
            }
            assert!(moves.len() > 1, "{elo}");
        }
    }

    #[test]
    fn a_smaller_limit_outranks_the_dials_nodes_and_a_lifted_one_does_not() {
        struct Lift;
        impl Observer for Lift {
            fn poll(&mut self) -> Control {
                Control::Limit(Limits::default())
            }
        }
        let (game, mut engine) = (game("h8 i9 j7"), dial(2100, 1));
        let usual = think(&mut engine, &game).nodes;
        let lifted = engine.think(&game, &Limits::of_nodes(50), &mut Lift);
        assert_eq!(lifted.unwrap().nodes, usual);
        let limited = engine.think(&game, &Limits::of_nodes(50), &mut ());
        assert!(limited.unwrap().nodes <= 50 && 50 < usual);
    }
}
