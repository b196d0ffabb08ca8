use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::backprop::{Backprop, Loss, POLICY_WEIGHT};
use super::games::PlayedGame;
use super::network::Network;
use super::samples::{Sample, SampleGame};
use super::*;
use crate::engine::Random;
use crate::engine::board::Position;
use crate::engine::nnue::network::{POLICY_UNIT, VALUE_UNIT};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::search::{candidates, value};
use crate::engine::tactics::Danger;
use crate::files;
use crate::rules::{Game, Point, Rule, Side, Size, parse_moves};

const MOVES: &str = "h8h7j8i8j9i7g6j7k7g7f7i6i9k8";

/// Teaches at the plies that `has_targets` picks.
fn samples(rule: Rule, has_targets: impl Fn(usize) -> bool) -> SampleGame {
    let plies = parse_moves(MOVES)
        .unwrap()
        .into_iter()
        .enumerate()
        .map(|(ply, point)| Sample {
            played: point.into(),
            chance: has_targets(ply).then_some(0.25),
            has_policy_target: has_targets(ply),
        });
    SampleGame {
        rule,
        size: Size::default(),
        plies: plies.collect(),
    }
}

fn study(network: &Network, game: &SampleGame) -> (Loss, Network) {
    let mut backprop = Backprop::new(network.rule);
    backprop.add_game(network, game);
    (backprop.loss, backprop.gradient)
}

/// The rows, and then each part of each head.
fn parts(network: &mut Network) -> Vec<Vec<&mut f32>> {
    let rows = network.rows.iter_mut().flat_map(|row| &mut row.0).collect();
    let heads = network.heads.iter_mut().flat_map(|head| head.parts());
    [rows]
        .into_iter()
        .chain(heads.map(|part| part.iter_mut().collect()))
        .collect()
}

#[test]
fn the_gradient_of_every_part_agrees_with_finite_differences() {
    const STEP: f32 = 5e-4;
    let mut random = Random::seed_from_u64(1);
    for rule in [Rule::Caro, Rule::Renju] {
        let game = samples(rule, |ply| ply > 2 && ply != 6);
        let mut network = Network::import(rule, &Weights::embedded(rule));
        // Rounded rows often sum to exactly zero, where a rectifier has no slope.
        for lane in network.rows.iter_mut().flat_map(|row| &mut row.0) {
            *lane += 0.0013;
        }
        let (_, mut gradient) = study(&network, &game);
        for (part, slopes) in parts(&mut gradient).into_iter().enumerate() {
            let steep = slopes
                .iter()
                .enumerate()
                .filter(|(_, slope)| slope.abs() > 0.01);
            let chosen = steep.sample(&mut random, 6);
            assert!(!chosen.is_empty(), "part {part}");
            // All move together, and uphill, so that the change stands out from the rounding.
            let shifts: Vec<_> = chosen
                .iter()
                .map(|&(place, slope)| (place, slope.signum() * random.random_range(0.5..1.0)))
                .collect();
            let loss = |step: f32| {
                let mut network = network.clone();
                let weights = &mut parts(&mut network)[part];
                shifts
                    .iter()
                    .for_each(|&(place, shift)| *weights[place] += step * shift);
                let (loss, _) = study(&network, &game);
                loss.value.sum as f32 + POLICY_WEIGHT * loss.policy.sum as f32
            };
            let measured = (loss(STEP) - loss(-STEP)) / (2.0 * STEP);
            let expected: f32 = shifts
                .iter()
                .map(|&(place, shift)| *slopes[place] * shift)
                .sum();
            assert!(
                (measured - expected).abs() < 0.01 + 0.05 * expected,
                "{rule}, part {part}: {measured} for {expected}"
            );
        }
    }
}

#[test]
fn the_engine_in_integers_has_the_losses_of_the_trainer_in_floats() {
    for rule in Rule::ALL {
        let weights = Weights::embedded(rule);
        let network = Network::import(rule, &weights);
        assert!(network.export().encode() == weights.encode());
        let mut position = Position::new(&Game::new(Size::default(), rule));
        let mut evaluator = Evaluator::new(&weights, &position);
        for (ply, sample) in samples(rule, |_| true).plies.into_iter().enumerate() {
            let (loss, _) = study(&network, &samples(rule, |taught| taught == ply));
            let danger = Danger::of(&position);
            let odds = f64::from(evaluator.value(&position, danger)) / f64::from(VALUE_UNIT);
            assert!(
                (odds.exp().ln_1p() - 0.25 * odds - loss.value.sum).abs() < 0.02,
                "{rule} {ply}"
            );

            let mut cells = candidates(&position, danger);
            cells.insert(sample.played);
            let (mut total, mut played) = (0.0, 0.0);
            evaluator.score_moves(&position, danger, &cells, |cell, score| {
                let odds = (f64::from(score) / f64::from(POLICY_UNIT)).exp();
                total += odds * f64::from(position.is_legal(cell));
                played += odds * f64::from(cell == sample.played);
            });
            assert!(
                ((total / played).ln() - loss.policy.sum).abs() < 0.05,
                "{rule} {ply}"
            );
            position.make(sample.played);
        }
    }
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
fn a_run_goes_on_only_from_its_own_checkpoint_and_leaves_none_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (out, weights) = (
        folder.path().join("new.weights"),
        Weights::embedded(Rule::Caro),
    );
    let run = |fingerprint| Checkpoints {
        out: &out,
        fingerprint,
        epochs: 3,
    };
    let finished = |fingerprint| run(fingerprint).newest().unwrap().map(|(_, epoch)| epoch);
    for epoch in 1..=2 {
        run(7).save(&weights, epoch).unwrap();
        assert_eq!(
            (finished(7), finished(8), out.exists()),
            (Some(epoch), None, false)
        );
    }
    run(7).save(&weights, 3).unwrap();
    assert_eq!(
        files::read_weights(&out).unwrap().checksum(),
        weights.checksum()
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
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
