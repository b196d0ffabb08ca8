use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::backprop::{Backprop, POLICY_WEIGHT};
use super::games::PlayedGame;
use super::model::Model;
use super::rows::UNITS;
use super::samples::{Sample, SampleGame};
use super::*;
use crate::engine::Random;
use crate::engine::board::Position;
use crate::engine::nnue::Weights;
use crate::engine::nnue::features::Variant;
use crate::engine::nnue::network::{LANES, LINE_LANES, ROW};
use crate::engine::nnue::reference::Reference;
use crate::engine::search::{candidates, value};
use crate::engine::tactics::Danger;
use crate::rules::{Game, Point, Rule, Side, Size, parse_moves};

const MOVES: &str = "h8h7j8i8j9i7g6j7k7g7f7i6i9k8";

/// Teaches at the plies that `has_targets` picks.
fn samples(
    rule: Rule,
    size: Size,
    moves: &[Point],
    has_targets: impl Fn(usize) -> bool,
) -> SampleGame {
    let plies = moves.iter().enumerate().map(|(ply, &point)| Sample {
        played: point.into(),
        chance: has_targets(ply).then_some(0.25),
        has_policy_target: has_targets(ply),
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
    backprop.least_chance = 0.0;
    backprop.add_game(&mut model, game);
    (
        backprop.loss.value.sum + f64::from(POLICY_WEIGHT) * backprop.loss.policy.sum,
        model,
    )
}

/// The same loss by the reference, after `change` to the weights of each side.
fn plain_loss(weights: &Weights, game: &SampleGame, change: impl Fn(Side, &mut Reference)) -> f64 {
    let (mut position, mut loss) = (Position::new(&Game::new(game.size, game.rule)), 0.0);
    for sample in &game.plies {
        if let Some(chance) = sample.in_position(&mut position).chance {
            let mut reference = Reference::new(weights, Variant::of(game.rule, position.to_move()));
            change(position.to_move(), &mut reference);
            let (odds, scores) = reference.answers(&position);
            let rivals = candidates(&position, Danger::of(&position));
            let (mut total, mut played) = (0.0, 0.0);
            for (cell, score) in scores {
                if cell == sample.played {
                    played = score.exp();
                } else if rivals.contains(cell) && position.is_legal(cell) {
                    total += score.exp();
                }
            }
            loss += odds.exp().ln_1p() - f64::from(chance) * odds;
            loss += f64::from(POLICY_WEIGHT) * (total / played).ln_1p();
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
    for (place, slope) in steep.sample(random, 8) {
        let step = f64::from(slope.signum()) * random.random_range(0.5..1.0);
        rise += step * f64::from(slope);
        steps.push((place, step));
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
                for &(place, step) in steps.iter().filter(|_| Variant::of(rule, side) == variant) {
                    reference.head.parts()[part][place] += STEP * step;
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
    assert!(renju.rows()[to.mix_rows()] == caro.rows()[from.mix_rows()]);
    assert!(renju.head(to).numbers() == caro.head(from).numbers());
}

#[test]
fn a_target_blends_later_scores_but_never_doubts_a_proof() {
    let points = parse_moves("h8a1j10a15").unwrap();
    let scores = [0, 0, value::win_at(21), -200].map(|score| score as i16);
    let game = PlayedGame {
        number: 0,
        opening: 1,
        winner: Some(Side::White),
        moves: points.into_iter().zip(scores).collect(),
    };
    let header = Header {
        rule: Rule::Caro,
        size: Size::default(),
        nodes: 0,
        seed: 0,
        weights_checksum: 0,
    };
    let plies = SampleGame::new(header, &game, 0.5).plies;
    let percents = plies
        .iter()
        .map(|sample| sample.chance.map(|chance| (100.0 * chance).round()));
    assert_eq!(
        percents.collect::<Vec<_>>(),
        [None, Some(25.0), Some(100.0), Some(63.0)]
    );
}

#[test]
fn training_goes_on_exactly_after_a_kill_keeps_others_out_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let [games, whole, cut] = ["games", "whole", "cut"].map(|name| folder.path().join(name));
    let header = Header {
        rule: Rule::Caro,
        size: "9".parse().unwrap(),
        nodes: 100,
        seed: 0,
        weights_checksum: 0,
    };
    let weights: Arc<_> = Weights::embedded(Rule::Caro);
    selfplay(&games, header, &weights, 0..24, 1, |_| {}).unwrap();
    let plan = Plan {
        files: &[games],
        rules: &[],
        epochs: 3,
        td_lambda: 0.7,
    };
    let dataset = Dataset::read(&plan).unwrap();
    let run = |out, progress: &mut dyn FnMut(usize, _)| train(&dataset, None, out, progress);
    let second = || {
        train(&dataset, None, &whole, |_, _| {})
            .unwrap_err()
            .to_string()
    };
    run(&whole, &mut |_, _| {
        assert!(second().contains("another run"))
    })
    .unwrap();

    let killed = std::panic::catch_unwind(|| run(&cut, &mut |_, _| panic!("killed")));
    assert!(killed.is_err() && !cut.exists());
    let mut epochs = Vec::new();
    run(&cut, &mut |number, _| epochs.push(number)).unwrap();
    assert_eq!(epochs, [2, 3]);
    assert!(std::fs::read(&cut).unwrap() == std::fs::read(&whole).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_games_file_of_format_1_is_read_whole() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/selfplay-1.games"
    );
    let (header, games) = games::read(path.as_ref()).unwrap();
    assert_eq!(
        (header.rule, header.size, header.nodes, header.seed),
        (Rule::Caro, "19".parse().unwrap(), 300, 5)
    );
    let summary = |game: &PlayedGame| {
        (
            game.number,
            game.opening,
            game.winner,
            game.moves.len(),
            game.moves[usize::from(game.opening)],
        )
    };
    assert_eq!(
        games.iter().map(summary).collect::<Vec<_>>(),
        [
            (0, 19, Some(Side::Black), 27, (Point::new(10, 8), -163)),
            (1, 2, Some(Side::White), 48, (Point::new(13, 13), 118)),
            (2, 2, Some(Side::Black), 41, (Point::new(8, 4), 87))
        ]
    );
}
