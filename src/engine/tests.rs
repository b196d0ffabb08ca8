//! A search has a whole answer wherever it is stopped.

use fxhash::FxHashSet;
use rand::RngExt;

use super::*;
use crate::engine::scatter::scatter;
use crate::engine::search::StopWhen;
use crate::rules::fixtures::random_games;
use crate::rules::{Size, parse_moves};

fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(Size::default(), rule, &parse_moves(moves).unwrap()).unwrap()
}

#[track_caller]
fn assert_whole(report: &Report, game: &Game) {
    let scores: Option<Vec<_>> = report.lines.iter().map(|line| line.score).collect();
    let is_sorted = scores.is_some_and(|scores| scores.iter().rev().is_sorted());
    let firsts: FxHashSet<_> = report.lines.iter().map(|line| line.moves[0]).collect();
    assert!(is_sorted, "{report:?}\n{game}");
    assert_eq!(firsts.len(), report.lines.len(), "{report:?}\n{game}");
    assert!(firsts.iter().all(|&point| game.check(point).is_ok()));
}

#[test]
fn master_has_a_score_and_sorted_lines_wherever_it_is_stopped() {
    let mut engine = Engine::new();
    // How many positions were lost, level and won.
    let mut kinds = [0; 3];
    for (crowded, mut random) in random_games(&[(15, 15), (9, 11)], 12) {
        let empty = Game::new(crowded.size(), crowded.rule());
        let stones = random.random_range(2..9);
        let opening = scatter(empty, crowded.size().centre(), 3, stones, &mut random);
        for game in opening.into_iter().chain([crowded]) {
            engine.set_lines(1);
            let score = engine
                .search(&game, &Limits::of_nodes(2000), &mut ())
                .unwrap()
                .score();
            let chance = score.winning_chance();
            kinds[usize::from(chance > 0.1) + usize::from(chance > 0.9)] += 1;
            for lines in [1, 1, 1, 2, 4, 9] {
                let magnitude = random.random_range(0..14);
                let limit = random.random_range(0..1 << magnitude);
                if random.random_bool(0.7) {
                    engine.clear();
                }
                engine.set_lines(lines);
                let inspect = |report: &Report| assert_whole(report, &game);
                let observer = &mut StopWhen(|| false).on_progress(inspect);
                let report = engine.think(&game, &Limits::of_nodes(limit), observer);
                let report = report.unwrap();
                assert_whole(&report, &game);
                assert_eq!(report.lines.len(), lines.min(game.legal_moves().count()));
                assert!(report.nodes <= limit, "{limit} {report:?}\n{game}");
            }
        }
    }
    assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
}

#[test]
fn swap2_gives_a_lost_side_away_and_keeps_a_won_one_wherever_it_is_stopped() {
    let (lost, won) = ("g8 a15 h9", "a1 h8 o1 i8 a15");
    let mut random = Random::seed_from_u64(0);
    for rule in Rule::ALL {
        let cuts = [(); 8].map(|()| (Level::Master, random.random_range(0..20_000)));
        let glances = Level::ALL.map(|level| (level, 0));
        for (level, limit) in cuts.into_iter().chain(glances) {
            let swaps = |moves| {
                let mut engine = Engine::new();
                engine.set_level(level);
                let choice = engine.swap2(&game(rule, moves), &Limits::of_nodes(limit), &mut ());
                matches!(choice.unwrap(), Swap2::Swap)
            };
            assert!(swaps(lost) && !swaps(won), "{rule} {level} {limit}");
        }
    }
}

#[test]
fn a_survey_that_is_stopped_scores_a_move_that_holds_and_lists_those_it_left() {
    let four = game(Rule::Freestyle, "b3 a3 c3 o15 d3 m13 e3");
    let report = Engine::new().defences(&four, &Limits::default(), &mut StopWhen(|| true));
    assert_eq!(report.unwrap().best_move(), Point::new(5, 2));

    let quiet = game(Rule::Caro, "h8 i9 j7");
    for limit in [0, 1, 700, 5000] {
        let report = Engine::new().defences(&quiet, &Limits::of_nodes(limit), &mut ());
        let report = report.unwrap();
        let listed = report.lines.len() + report.losing_moves.len() + report.unexamined.len();
        assert_eq!(listed, quiet.legal_moves().count());
        assert_whole(&report.into(), &quiet);
        let pair = Engine::new().balance(&quiet, 0, true, &Limits::of_nodes(limit), &mut ());
        assert!(pair.unwrap().lines[0].moves.len() >= 2);
    }
}

#[test]
fn given_weights_never_give_way_to_the_built_in_ones() {
    let mut engine = Engine::new();
    engine.set_weights(Weights::embedded(Rule::Caro));
    let [caro, renju] = [Rule::Caro, Rule::Renju].map(|rule| game(rule, "h8"));
    let (limits, refusal) = (
        &Limits::of_nodes(100),
        Err(MoveError::NoWeights(Rule::Renju)),
    );
    assert!(engine.think(&caro, limits, &mut ()).is_ok());
    assert_eq!(engine.think(&renju, limits, &mut ()).map(drop), refusal);
    assert_eq!(engine.defences(&renju, limits, &mut ()).map(drop), refusal);

    engine.set_level(Level::Hard);
    assert!(engine.think(&renju, limits, &mut ()).is_ok());
    engine.set_weights(Weights::embedded(Rule::Renju));
    for game in [caro, renju] {
        assert!(engine.search(&game, limits, &mut ()).is_ok());
    }
}
