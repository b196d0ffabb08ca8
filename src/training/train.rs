//! `fivestone train`: epochs over files of games. A snapshot after each lets a killed run go on.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fxhash::FxHashSet;

use super::backprop::Loss;
use super::games::{self, Game};
use super::model::Model;
use super::snapshot;
use super::trainer::{PeakRate, Stretch, Trainer, VALIDATION_SHARE};
use crate::engine::nnue::Weights;
use crate::files::Output;
use crate::rules::Rule;

pub(crate) struct Plan<'a> {
    pub files: &'a [PathBuf],
    /// If none, that of the first file.
    pub rules: &'a [Rule],
    /// If none, random weights.
    pub from: Option<&'a Weights>,
    pub epochs: usize,
    /// How much of a position's target comes from later play.
    pub td_lambda: f32,
}

/// What an epoch came to.
pub(crate) struct Epoch {
    /// From 1.
    pub number: usize,
    pub trained: Loss,
    pub validated: Loss,
}

/// Runs the epochs that are left, and tells `progress` of each.
pub(crate) fn train(plan: &Plan, output: &Output, mut progress: impl FnMut(Epoch)) -> Result<()> {
    let (hashes, games) = read_games(plan)?;
    let rules = match plan.rules {
        [] => &[games[0].0.rule],
        rules => rules,
    };
    let name = format!("{:016x}.snapshot", fingerprint(plan, rules, &hashes));
    let snapshot = output.path().with_added_extension(name);
    let (finished, model) = match snapshot.exists() {
        true => snapshot::read(&snapshot, |_| Model::new(rules, None, 0))?,
        false => (0, Model::new(rules, plan.from, 0)),
    };
    let plies = games.iter().map(|(_, game)| game.plies().len() as u64);
    let peak = match plan.from {
        Some(_) => PeakRate::new(1.0, Some(plies.sum())),
        None => PeakRate::new(0.0, None),
    };
    let mut trainer = Trainer::new(model, plan.td_lambda);
    for number in finished + 1..=plan.epochs {
        let draws = |epochs: usize| (epochs * games.len()) as u64;
        let fall = |epochs: usize| epochs as f64 / plan.epochs as f64;
        let stretch = Stretch {
            draws: draws(number - 1)..draws(number),
            peak,
            fall: fall(number - 1)..fall(number),
        };
        let trained = trainer.train(&games, stretch);
        if number < plan.epochs {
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
fn read_games(plan: &Plan) -> Result<(Vec<u64>, Vec<Game>)> {
    let (mut games, mut seen, mut first) = (Vec::new(), FxHashSet::default(), None);
    for path in plan.files {
        let (header, played) = games::read_to_learn(path)?;
        let rule = *first.get_or_insert(header.rule);
        ensure!(
            header.rule == rule || !plan.rules.is_empty(),
            "{} holds {} games, not {rule}: name the rule to fit with --rule",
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

/// A run never goes on from one with other games or settings.
fn fingerprint(plan: &Plan, rules: &[Rule], hashes: &[u64]) -> u64 {
    let codes = rules.iter().map(|rule| rule.code());
    let rules = codes.fold(0_u8, |sum, code| sum.rotate_left(1) ^ code);
    let games = fxhash::hash64(&(hashes, rules, plan.epochs, plan.td_lambda.to_bits()));
    fxhash::hash64(&(games, plan.from.map(Weights::checksum)))
}
