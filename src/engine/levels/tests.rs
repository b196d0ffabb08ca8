//! Each level's promises and blind spots. X is to move; letters mark the cells that a test names.

use std::time::Duration;

use rand::SeedableRng;

use super::lookahead::{EXPERT, HARD};
use super::spans::SpanEval;
use super::*;
use crate::engine::Random;
use crate::engine::board::Position;
use crate::engine::tactics::{self, Danger};
use crate::rules::fixtures::{Drawing, random_games};
use crate::rules::{Game, Point, Rule, Side};
use crate::{Control, Engine, Limits, Observer, Report, Score};

const BELOW_MASTER: [Level; 5] = [
    Level::Beginner,
    Level::Easy,
    Level::Medium,
    Level::Hard,
    Level::Expert,
];
const FROM_EASY: [Level; 5] = [
    Level::Easy,
    Level::Medium,
    Level::Hard,
    Level::Expert,
    Level::Master,
];

/// Puts three empty rows above and below a drawing.
fn board(rows: &str) -> Drawing {
    let width = rows
        .lines()
        .next()
        .unwrap()
        .split_whitespace()
        .map(str::len)
        .sum();
    let margin = (".".repeat(width) + "\n").repeat(3);
    Drawing::new(&format!("{margin}{rows}\n{margin}"))
}

fn think(
    level: Level,
    game: &Game,
    seed: u64,
    limits: Limits,
    observer: &mut dyn Observer,
) -> Report {
    let mut engine = Engine::new();
    engine.set_level(level);
    engine.set_seed(Some(seed));
    engine.think(game, &limits, observer).unwrap()
}

fn to_depth(depth: u32) -> Limits {
    Limits {
        depth: Some(depth),
        ..Limits::default()
    }
}

/// The level's move under each of `seeds` seeds.
fn moves(level: Level, game: &Game, seeds: u64) -> Vec<Point> {
    (0..seeds)
        .map(|seed| think(level, game, seed, to_depth(4), &mut ()).best_move())
        .collect()
}

/// How often, out of 1, the level plays a cell marked `*`.
fn share(level: Level, drawing: &Drawing, rule: Rule, seeds: u64) -> f64 {
    let played = moves(level, &drawing.game(rule, Side::Black), seeds);
    played
        .iter()
        .filter(|point| drawing.marked('*').contains(point))
        .count() as f64
        / seeds as f64
}

#[track_caller]
fn assert_plays(level: Level, rows: &str, rule: Rule) {
    assert_eq!(
        share(level, &board(rows), rule, 10),
        1.0,
        "{level} under {rule} on\n{rows}"
    );
}

/// Records the depth of each finished pass, and stops the search at its `stop_at`th poll.
#[derive(Default)]
struct Passes {
    reports: Vec<Report>,
    polls: usize,
    stop_at: Option<usize>,
}

impl Observer for Passes {
    fn progress(&mut self, report: &Report) {
        self.reports.push(report.clone());
    }

    fn poll(&mut self) -> Control {
        self.polls += 1;
        if Some(self.polls) == self.stop_at {
            Control::Stop
        } else {
            Control::Continue
        }
    }
}

const QUIET: &str = "\
    . . . . X . . . . . .
    . . . . . O . X . . .
    . . . . . . O . . . .";

#[test]
fn every_level_plays_legally_under_every_rule_and_size() {
    for (game, _) in random_games(&[(5, 5), (6, 11), (15, 15), (32, 32)], 12) {
        for level in Level::ALL {
            let report = think(level, &game, 0, Limits::of_nodes(500), &mut ());
            assert_eq!(
                game.check(report.best_move()),
                Ok(()),
                "{level} in {game:?}"
            );
            assert!(report.nodes <= 500, "{level} in {game:?}");
        }
    }
}

#[test]
fn every_level_takes_its_five_before_blocking() {
    for level in Level::ALL {
        assert_plays(
            level,
            "O X X X X * . .\n. . . . . . . .\nX O O O O . . .",
            Rule::Freestyle,
        );
    }
}

#[test]
fn fives_are_judged_by_the_rule_in_force() {
    for level in FROM_EASY {
        assert_plays(
            level,
            ". X X X * X X .\n. . . . . . . .\nX O O O O . . .",
            Rule::Caro,
        );
        assert_plays(
            level,
            ". X X X . X X .\n. . . . . . . .\nX O O O O * . .",
            Rule::Standard,
        );
        assert_plays(
            level,
            "O X X X X . O .\n. . . . . . . .\nX O O O O * * .",
            Rule::Caro,
        );
    }
}

#[test]
fn a_five_is_blocked_wherever_one_stone_can() {
    for level in FROM_EASY {
        assert_plays(level, "X . O O O O * . . .", Rule::Caro);
    }
}

#[test]
fn no_level_blocks_with_a_foul() {
    let drawing = board(
        ". . . . . X . . . .
         . . . . . X . . . .
         . . . X X * . . . .
         . . . . . . O . . .
         . . . . . . . O . .
         . . . . . . . . O .
         . . . . . . . . . O",
    );
    for level in Level::ALL {
        assert_eq!(share(level, &drawing, Rule::Renju, 5), 0.0, "{level}");
    }
}

#[test]
fn the_levels_below_master_stay_within_two_steps_of_a_stone() {
    let game = board(QUIET).game(Rule::Freestyle, Side::Black);
    for point in BELOW_MASTER
        .into_iter()
        .flat_map(|level| moves(level, &game, 20))
    {
        assert!(game.stones().any(|(stone, _)| stone.distance(point) <= 2));
    }
}

#[test]
fn ties_are_broken_at_random_and_a_seed_repeats_them() {
    let game = board(". . . . O . . . .").game(Rule::Freestyle, Side::Black);
    for level in BELOW_MASTER {
        let played = moves(level, &game, 20);
        assert!(played.iter().any(|&point| point != played[0]), "{level}");
        assert_eq!(played, moves(level, &game, 20));
    }
}

#[test]
fn beginner_overlooks_a_three_in_three_and_a_four_in_ten() {
    let blocks = |rows| share(Level::Beginner, &board(rows), Rule::Freestyle, 1000);
    let three = blocks(". . . * O O O * . . .\n. . . . . . . . . . .\n. . . . X X . . . . .");
    let four = blocks(". . X O O O O * . . .\n. . . . . . . . . . .\n. . . . X X . . . . .");
    assert!(
        (0.61..0.72).contains(&three) && (0.87..0.93).contains(&four),
        "{three} {four}"
    );
}

#[test]
fn beginner_picks_more_loosely_than_easy() {
    let game = board(QUIET).game(Rule::Freestyle, Side::Black);
    let variety = |level| {
        moves(level, &game, 100)
            .into_iter()
            .collect::<fxhash::FxHashSet<_>>()
            .len()
    };
    assert!(variety(Level::Beginner) > variety(Level::Easy));
}

#[test]
fn easy_weighs_the_opponents_shapes_slightly_more() {
    let gap = ". . . . . . . . . . .\n".repeat(5);
    assert_plays(
        Level::Easy,
        &format!(". . . * O O O * . . .\n{gap}. . . . X X . . . . ."),
        Rule::Freestyle,
    );
    assert_plays(
        Level::Easy,
        &format!(". . * * O O * * . . .\n{gap}. . . . X X . . . . ."),
        Rule::Freestyle,
    );
}

#[test]
fn an_own_open_four_comes_before_blocking_an_open_three() {
    for level in FROM_EASY {
        assert_plays(
            level,
            ". . . . O O O . . . .\n. . . . . . . . . . .\n. . . * X X X * . . .",
            Rule::Freestyle,
        );
    }
}

#[test]
fn easy_walks_into_a_fork_prepared_two_moves_ahead() {
    // O's four at `a` forces `b`, and then `c` is a double four. X's own twos distract easy.
    let game = board(
        ". . X O O O a b . . . . . . .
         . . . . . . . . . . . . . . .
         . . . . . . O . . . . . . . .
         . . . . . . O . . . . . . . .
         . . . . . . c . O O O X . . .
         . . . . . . X . . . . . . . .
         . . . . . . . . . . . . . . .
         . . . . . . . . . . . X . . .
         . . . . . . . . . . . X . . .
         . . . . . . . . . X X . . . .",
    )
    .game(Rule::Freestyle, Side::Black);
    let loses = |level| {
        let mut game = game.clone();
        game.play(moves(level, &game, 1)[0]).unwrap();
        tactics::vcf(&mut Position::new(&game), 1000).is_some()
    };
    assert!(loses(Level::Easy));
    assert!(!loses(Level::Master));
}

#[test]
fn medium_answers_a_threat_with_a_move_that_really_stops_it() {
    assert_plays(Level::Medium, ". . * O O * O * . . .", Rule::Freestyle);
    let drawing = board("* O O O * * . . . . .");
    for point in moves(Level::Medium, &drawing.game(Rule::Caro, Side::Black), 20) {
        let mut game = drawing.game(Rule::Caro, Side::Black);
        game.play(point).unwrap();
        assert_eq!(tactics::static_win(&Position::new(&game)), None, "{point}");
    }
    let mut answered = 0;
    for (mut game, _) in random_games(&[(9, 9)], 200) {
        let mut position = Position::new(&game);
        if tactics::static_win(&position).is_none() && !instant::defences(&mut position).is_empty()
        {
            let danger = Danger::of(&position);
            game.play(moves(Level::Medium, &game, 1)[0]).unwrap();
            let win = tactics::static_win(&Position::new(&game));
            assert!(
                win.is_none_or(|win| Some(win.plies + 1) > danger.plies()),
                "{game:?}"
            );
            answered += 1;
        }
    }
    assert!(answered > 30, "{answered}");
}

const FORK: &str = "\
    . . . . . X . . . . .
    . . . . . X . . . . .
    . . . X X * . . . . .";

#[test]
fn medium_plays_a_fork_and_takes_the_opponents() {
    assert_plays(Level::Medium, FORK, Rule::Freestyle);
    assert_plays(Level::Medium, &FORK.replace('X', "O"), Rule::Freestyle);
}

#[test]
fn the_one_move_levels_do_not_search() {
    let game = board(QUIET).game(Rule::Caro, Side::Black);
    for level in [Level::Beginner, Level::Easy, Level::Medium] {
        let report = think(level, &game, 0, Limits::default(), &mut ());
        assert_eq!((report.depth, report.nodes), (None, 0));
    }
}

#[test]
fn hard_stops_at_four_plies_and_expert_deepens_by_two() {
    let game = board(QUIET).game(Rule::Freestyle, Side::Black);
    for (level, depths) in [(Level::Hard, &[2, 4][..]), (Level::Expert, &[2, 4, 6])] {
        let mut passes = Passes::default();
        think(level, &game, 0, to_depth(7), &mut passes);
        assert_eq!(
            passes
                .reports
                .iter()
                .filter_map(|report| report.depth)
                .collect::<Vec<_>>(),
            depths
        );
    }
}

#[test]
fn hard_sees_ten_cells_and_expert_twelve() {
    for (game, _) in random_games(&[(15, 15)], 4) {
        let position = Position::new(&game);
        if Danger::of(&position) == Danger::None && game.stones().count() > 2 {
            let best = |count| scorer::best_of(&position, scorer::near(&position), count);
            assert_eq!(
                (HARD.candidates(&position), EXPERT.candidates(&position)),
                (best(10), best(12))
            );
            assert!(best(10).contains(&moves(Level::Hard, &game, 1)[0].into()));
        }
    }
}

#[test]
fn only_expert_keeps_to_parries_and_fours_against_an_open_three() {
    let drawing = board(". . . * O O O * . . .\n. . . . . . . . . . .\n. . O X X X * * . . .");
    let position = Position::new(&drawing.game(Rule::Freestyle, Side::Black));
    let mut considered = EXPERT.candidates(&position);
    considered.sort();
    assert_eq!(
        considered
            .iter()
            .map(|cell| cell.point())
            .collect::<Vec<_>>(),
        drawing.marked('*')
    );
    assert_eq!(HARD.candidates(&position).len(), HARD.width);
}

#[test]
fn expert_plays_an_unstoppable_four_without_a_search() {
    let game = board(". . . . X X X . . . .").game(Rule::Caro, Side::Black);
    let report = think(Level::Expert, &game, 0, Limits::default(), &mut ());
    assert_eq!((report.depth, report.score()), (None, Some(Score::Mate(3))));
}

#[test]
fn expert_throws_an_unfinished_pass_away() {
    let game = board(QUIET).game(Rule::Freestyle, Side::Black);
    let mut passes = Passes {
        stop_at: Some(20),
        ..Passes::default()
    };
    let report = think(Level::Expert, &game, 0, to_depth(20), &mut passes);
    let finished = passes.reports.last().unwrap();
    assert_eq!(
        (&report.lines, report.depth),
        (&finished.lines, finished.depth)
    );
    assert!(report.nodes > finished.nodes);
}

#[test]
fn a_win_against_only_some_replies_is_no_mate() {
    let game = board(FORK).game(Rule::Freestyle, Side::Black);
    let score = think(Level::Expert, &game, 0, to_depth(6), &mut ()).score();
    assert!(matches!(score, Some(Score::Estimate(1000..))), "{score:?}");
}

#[test]
fn the_managers_limits_outrank_the_caps() {
    let game = board(QUIET).game(Rule::Freestyle, Side::Black);
    let no_time = Limits {
        turn: Some(Duration::ZERO),
        ..Limits::default()
    };
    for level in Level::ALL {
        assert_eq!(think(level, &game, 0, no_time, &mut ()).nodes, 0, "{level}");
    }
}

#[test]
fn the_sliding_window_sees_every_line_and_follows_moves() {
    let value = |rows| {
        SpanEval::new(&Position::new(
            &board(rows).game(Rule::Freestyle, Side::Black),
        ))
        .evaluate(Side::Black)
    };
    assert!(value(". . . X X X . . . .") > value(". . O X X X . . . ."));
    assert!(value(". . . O O O . . . .") < 0);
    let mut random = Random::seed_from_u64(0);
    for (mut game, _) in random_games(&[(6, 9), (15, 15)], 4) {
        let position = Position::new(&game);
        let (mut windows, cell) = (SpanEval::new(&position), easy(&position, &mut random));
        windows.set(cell, Some(game.to_move()));
        game.play(cell.point()).unwrap();
        assert_eq!(
            windows.evaluate(Side::White),
            SpanEval::new(&Position::new(&game)).evaluate(Side::White)
        );
    }
}
