use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::backprop::{Backprop, DRAW_WEIGHT, POLICY_WEIGHT};
use super::games::{Candidate, Chances, PlayedGame};
use super::model::Model;
use super::rows::UNITS;
use super::samples::{PolicyTarget, Sample, SampleGame, ValueTarget};
use super::*;
use crate::engine::Random;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::Weights;
use crate::engine::nnue::features::Variant;
use crate::engine::nnue::network::{LANES, LINE_LANES, ROW};
use crate::engine::nnue::reference::Reference;
use crate::engine::search::{candidates, value};
use crate::engine::tactics::Danger;
use crate::files::Outputs;
use crate::rules::{Game, Point, Rule, Side, Size, parse_moves};

const MOVES: &str = "h8h7j8i8j9i7g6j7k7g7f7i6i9k8";

/// Teaches at the plies that `has_targets` picks. The policy aims at the move played and the next.
fn samples(
    rule: Rule,
    size: Size,
    moves: &[Point],
    has_targets: impl Fn(usize) -> bool,
) -> SampleGame {
    let target = ValueTarget {
        score: 0.25,
        draw: 0.4,
    };
    let plies = moves.windows(2).enumerate().map(|(ply, pair)| Sample {
        played: pair[0].into(),
        value: has_targets(ply).then_some(target),
        policy: has_targets(ply).then(|| PolicyTarget {
            moves: vec![(pair[0].into(), 0.7), (pair[1].into(), 0.3)],
            scale: 0.8,
            weight: 1.0,
        }),
    });
    SampleGame {
        rule,
        size,
        plies: plies.collect(),
    }
}

/// So many stones, three steps apart, that the pool must shrink.
fn crowded_game() -> SampleGame {
    let (rule, size) = (Rule::Freestyle, Size::LARGEST);
    let moves: Vec<_> = size
        .points()
        .filter(|point| point.x % 3 == 0 && point.y % 3 == 0)
        .collect();
    let position = Position::new(&Game::from_moves(size, rule, &moves[..119]).unwrap());
    assert!(
        Reference::new(&Weights::embedded(rule), Variant::of(rule, Side::White)).shrinks(&position)
    );
    samples(rule, size, &moves, |ply| ply == 119)
}

/// The trainer's loss, and its model with the exact gradient.
fn study(weights: &Weights, game: &SampleGame) -> (f64, Model) {
    let (mut backprop, mut model) = (Backprop::new(), Model::new(&[game.rule], Some(weights), 0));
    backprop.min_chance = 0.0;
    backprop.add_game(&mut model, game);
    let Loss {
        value,
        draw,
        policy,
    } = backprop.loss;
    let rest = f64::from(DRAW_WEIGHT) * draw.sum + f64::from(POLICY_WEIGHT) * policy.sum;
    (value.sum + rest, model)
}

/// The same loss by the reference, after `change` to the weights of each side.
fn plain_loss(weights: &Weights, game: &SampleGame, change: impl Fn(Side, &mut Reference)) -> f64 {
    let (mut position, mut loss) = (Position::new(&Game::new(game.size, game.rule)), 0.0);
    for sample in &game.plies {
        if let (Some(value), Some(policy)) = sample.targets(&mut position) {
            let mut reference = Reference::new(weights, Variant::of(game.rule, position.to_move()));
            change(position.to_move(), &mut reference);
            let answers = reference.answers(&position);
            let rivals = candidates(&position, Danger::of(&position));
            let aim = |cell: Cell| {
                policy
                    .moves
                    .iter()
                    .find(|aim| aim.0 == cell)
                    .map(|aim| aim.1)
            };
            let (mut total, mut aimed) = (0.0, 0.0);
            for (cell, score) in answers.move_scores {
                let score = score * f64::from(policy.scale);
                if aim(cell).is_some() || (rivals.contains(cell) && position.is_legal(cell)) {
                    total += score.exp();
                    aimed += f64::from(aim(cell).unwrap_or(0.0)) * score;
                }
            }
            let entropy = |target: f32, odds: f64| odds.exp().ln_1p() - f64::from(target) * odds;
            let draw_odds = (answers.draw_chance / (1.0 - answers.draw_chance)).ln();
            loss += entropy(value.score, answers.log_odds);
            loss += f64::from(DRAW_WEIGHT) * entropy(value.draw, draw_odds);
            loss += f64::from(POLICY_WEIGHT) * (total.ln() - aimed);
        }
        position.make(sample.played);
    }
    loss
}

/// Some of the steepest slopes, each with a random step uphill, and the rise that they predict.
fn uphill<Place: Copy>(slopes: Vec<(Place, f32)>, random: &mut Random) -> (Vec<(Place, f64)>, f64) {
    let steepest = slopes
        .iter()
        .fold(0.0, |steepest, (_, slope)| slope.abs().max(steepest));
    let steep = slopes
        .into_iter()
        .filter(|(_, slope)| slope.abs() > steepest / 10.0);
    let (mut steps, mut rise) = (Vec::new(), 0.0);
    for (index, slope) in steep.sample(random, 8) {
        let step = f64::from(slope.signum()) * random.random_range(0.5..1.0);
        rise += step * f64::from(slope);
        steps.push((index, step));
    }
    (steps, rise)
}

#[test]
fn the_trainer_has_the_loss_and_the_gradient_of_the_plain_network() {
    const STEP: f64 = 1e-6;
    let random = &mut Random::seed_from_u64(1);
    let moves = parse_moves(MOVES).unwrap();
    let ordinary = |rule| samples(rule, Size::default(), &moves, |ply| ply > 2 && ply != 6);
    for game in [ordinary(Rule::Caro), ordinary(Rule::Renju), crowded_game()] {
        let (rule, weights) = (game.rule, Weights::embedded(game.rule));
        let (loss, mut model) = study(&weights, &game);
        let plain = plain_loss(&weights, &game, |_, _| {});
        assert!((loss - plain).abs() < 0.03, "{rule}: {loss} for {plain}");
        let check = |name: String, expected: f64, change: &dyn Fn(Side, &mut Reference)| {
            let measured = (plain_loss(&weights, &game, change) - plain) / STEP;
            assert!(
                (measured / expected - 1.0).abs() < 0.1,
                "{rule}, {name}: {measured} for {expected}"
            );
        };
        for lanes in [0..LANES, LANES..LANES + LINE_LANES, LANES + LINE_LANES..ROW] {
            let rows = model
                .rows
                .gradient
                .iter()
                .filter(|&(row, _)| weights.rows()[row] != [0; _]);
            let slopes = rows.flat_map(|(row, slopes)| {
                lanes.clone().map(move |lane| ((row, lane), slopes[lane]))
            });
            let (steps, rise) = uphill(slopes.collect(), random);
            check(format!("lanes {lanes:?}"), rise, &|_, reference| {
                let nudge = |&((row, lane), step): &((usize, usize), f64)| {
                    (row, lane, STEP * step * f64::from(UNITS[lane]))
                };
                reference.nudges = steps.iter().map(nudge).collect();
            });
        }
        let variant = Variant::of(rule, Side::White);
        for (part, slopes) in model
            .heads
            .of(variant)
            .gradient
            .parts()
            .into_iter()
            .enumerate()
        {
            let (steps, rise) = uphill(slopes.iter().copied().enumerate().collect(), random);
            check(format!("part {part}"), rise, &|side, reference| {
                for &(index, step) in steps.iter().filter(|_| Variant::of(rule, side) == variant) {
                    reference.head.parts()[part][index] += STEP * step;
                }
            });
        }
    }
}

#[test]
fn a_model_starts_as_its_weights_and_a_rule_that_they_lack_as_their_first() {
    let all = Weights::built_in(&Rule::ALL);
    assert!(Model::new(all.rules(), Some(&all), 0).export().encode() == all.encode());
    let caro = Weights::embedded(Rule::Caro);
    let renju = Model::new(&[Rule::Renju], Some(&caro), 0).export();
    let [from, to] = [Rule::Caro, Rule::Renju].map(|rule| Variant::of(rule, Side::White));
    assert!(renju.rows()[to.combo_rows()] == caro.rows()[from.combo_rows()]);
    assert!(renju.head(to).numbers() == caro.head(from).numbers());
}

fn header(size: &str, nodes: u64) -> GamesHeader {
    GamesHeader {
        rule: Rule::Caro,
        size: size.parse().unwrap(),
        nodes,
        seed: 0,
        weights_checksum: 0,
    }
}

#[test]
fn a_target_blends_later_play_but_never_doubts_a_proof() {
    let mut game = PlayedGame::default();
    game.add_unsearched(Point::new(7, 7));
    for (x, score, draw) in [
        (0, 0, Some(0.6)),
        (2, value::win_at(21), Some(0.0)),
        (4, -200, None),
    ] {
        let best = Candidate {
            point: Point::new(x, 0),
            score: score as i16,
        };
        game.add(best.point, 100, Chances::new(score, draw), &[best]);
    }
    let plies = SampleGame::new(&(header("15", 100), game), 0.5).plies;
    let percents = |target: ValueTarget| [target.score, target.draw].map(|it| (100.0 * it).round());
    assert_eq!(
        plies
            .iter()
            .map(|sample| sample.value.map(percents))
            .collect::<Vec<_>>(),
        [
            None,
            Some([25.0, 80.0]),
            Some([100.0, 0.0]),
            Some([38.0, 100.0])
        ]
    );
}

#[test]
fn the_policy_aims_at_each_candidate_by_its_score_unless_all_lose() {
    let percents = |scores: [i16; 3]| {
        let candidate = |(x, score)| Candidate {
            point: Point::new(x, 0),
            score,
        };
        let candidates: Vec<_> = (0..).zip(scores).map(candidate).collect();
        let mut game = PlayedGame::default();
        game.add(candidates[0].point, 100, Chances::default(), &candidates);
        let policy = &SampleGame::new(&(header("15", 100), game), 0.5).plies[0].policy;
        policy
            .iter()
            .flat_map(|policy| &policy.moves)
            .map(|(_, chance)| (100.0 * chance).round())
            .collect::<Vec<_>>()
    };
    assert_eq!(percents([10, 10, -29_990]), [50.0, 50.0, 0.0]);
    assert_eq!(percents([40, 10, -500]), [73.0, 27.0, 0.0]);
    assert!(percents([-700, -800, -900]).is_empty());
}

#[test]
fn self_play_records_each_search_with_its_chance_of_a_draw() {
    let weights = Weights::embedded(Rule::Caro);
    let game = |number| selfplay::play_itself(header("12", 400), number, &weights).unwrap();
    let games: Vec<_> = (0..6).map(game).collect();
    let searches = games.iter().flat_map(PlayedGame::searches);
    let searched: Vec<_> = searches.filter(|(ply, _)| ply.nodes > 0).collect();
    for (ply, best) in &searched {
        assert!(ply.nodes <= 400 && best[0].point == ply.played);
    }
    assert!(
        searched
            .iter()
            .any(|(ply, _)| ply.chances.draw() > Some(0.0))
    );
}

#[test]
fn training_goes_on_exactly_after_a_kill_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let [games, whole, cut] = ["games", "whole", "cut"].map(|name| folder.path().join(name));
    let claim = |path| Outputs::new(false, None::<&str>).file(path).unwrap();
    let weights: Arc<_> = Weights::embedded(Rule::Caro);
    selfplay(&claim(&games), header("9", 100), &weights, 0..24, 1, |_| {}).unwrap();
    let options = TrainOptions {
        files: std::slice::from_ref(&games),
        rules: &[],
        from: None,
        epochs: 3,
        td_lambda: 0.7,
    };
    train(&options, &claim(&whole), |_| {}).unwrap();

    let killed = std::panic::catch_unwind(|| train(&options, &claim(&cut), |_| panic!("killed")));
    assert!(killed.is_err() && !cut.exists());
    let mut epochs = Vec::new();
    train(&options, &claim(&cut), |epoch| epochs.push(epoch.number)).unwrap();
    assert_eq!(epochs, [2, 3]);
    assert!(std::fs::read(&cut).unwrap() == std::fs::read(&whole).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
