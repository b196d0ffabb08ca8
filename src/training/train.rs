//! `fivestone train`: epochs over files of games. A snapshot after each lets a killed run go on.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fxhash::FxHashSet;

use super::backprop::Loss;
use super::games::{self, TrainingGame};
use super::model::Model;
use super::snapshot;
use super::trainer::{PeakRate, TrainSteps, Trainer, VALIDATION_SHARE};
use crate::engine::nnue::Weights;
use crate::files::Output;
use crate::rules::Rule;

pub(crate) struct TrainOptions<'a> {
    pub files: &'a [PathBuf],
    /// If none, that of the first file.
    pub rules: &'a [Rule],
    /// If none, random weights.
    pub from: Option<&'a Weights>,
    pub epochs: usize,
    /// How much of a position's target comes from later play.
    pub td_lambda: f32,
}

/// The losses of an epoch.
pub(crate) struct Epoch {
    /// From 1.
    pub number: usize,
    pub trained: Loss,
    pub validated: Loss,
}

/// Runs the epochs that are left, and tells `progress` of each.
pub(crate) fn train(
    options: &TrainOptions,
    output: &Output,
    mut progress: impl FnMut(Epoch),
) -> Result<()> {
    let (hashes, games) = read_games(options)?;
    let rules = match options.rules {
        [] => &[games[0].0.rule],
        rules => rules,
    };
    let name = format!("{:016x}.snapshot", fingerprint(options, rules, &hashes));
    let snapshot = output.path().with_added_extension(name);
    let (finished, model) = match snapshot.exists() {
        true => snapshot::read(&snapshot, |_| Model::new(rules, None, 0))?,
        false => (0, Model::new(rules, options.from, 0)),
    };
    let plies = games.iter().map(|(_, game)| game.plies().len() as u64);
    let peak = match options.from {
        Some(_) => PeakRate::new(1.0, Some(plies.sum())),
        None => PeakRate::new(0.0, None),
    };
    let mut trainer = Trainer::new(model, options.td_lambda);
    for number in finished + 1..=options.epochs {
        let samples = |epochs: usize| (epochs * games.len()) as u64;
        let decay = |epochs: usize| epochs as f64 / options.epochs as f64;
        let steps = TrainSteps {
            samples: samples(number - 1)..samples(number),
            peak,
            decay: decay(number - 1)..decay(number),
        };
        let trained = trainer.train(&games, steps);
        if number < options.epochs {
            snapshot::write(&snapshot, &number, &mut trainer.model)?;
        } else {
            output.write(trainer.model.export().encode())?;
            fs::remove_file(&snapshot).ok();
        }
        let validated = trainer.validate(&games);
        progress(Epoch {
            number,
            trained,
            validated,
        });
    }
    Ok(())
}

/// Each game once, numbered in the order of their hashes.
fn read_games(options: &TrainOptions) -> Result<(Vec<u64>, Vec<TrainingGame>)> {
    let (mut games, mut seen, mut first) = (Vec::new(), FxHashSet::default(), None);
    for path in options.files {
        let (header, played) = games::read_to_learn(path)?;
        let rule = *first.get_or_insert(header.rule);
        ensure!(
            header.rule == rule || !options.rules.is_empty(),
            "{} holds {} games, not {rule}: name the rule to train with --rule",
            path.display(),
            header.rule
        );
        let fresh = played
            .into_iter()
            .filter(|game| seen.insert(game.content_hash()));
        games.extend(fresh.map(|game| (game.hash(), (header, game))));
    }
    ensure!(
        games.len() as u64 >= VALIDATION_SHARE,
        "training needs at least {VALIDATION_SHARE} different games, and the files hold {}",
        games.len()
    );
    games.sort_by_key(|&(hash, _)| hash);
    for (number, (_, (_, game))) in (0..).zip(&mut games) {
        game.number = number;
    }
    Ok(games.into_iter().unzip())
}

/// Names the snapshot, so that a run resumes only with the same games and settings.
fn fingerprint(options: &TrainOptions, rules: &[Rule], hashes: &[u64]) -> u64 {
    let codes = rules.iter().map(|rule| rule.code());
    let rules = codes.fold(0_u8, |sum, code| sum.rotate_left(1) ^ code);
    let games = fxhash::hash64(&(hashes, rules, options.epochs, options.td_lambda.to_bits()));
    fxhash::hash64(&(games, options.from.map(Weights::checksum)))
}
