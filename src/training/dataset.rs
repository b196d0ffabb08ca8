//! Fits a network to self-play games: the value to their scores and results, the policy to their moves.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fxhash::FxHashSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::backprop::{Backprop, Loss};
use super::games::{self, Header, PlayedGame};
use super::model::{Model, NOVICE_RATE, VETERAN_PLIES, VETERAN_RATE};
use super::samples::SampleGame;
use crate::engine::Random;
use crate::rules::Rule;

/// A step is taken once the games since the last one have this many positions.
pub(super) const BATCH: usize = 1024;
/// One game in this many is kept out of the fit, to measure it by.
const VALIDATION_SHARE: usize = 20;
/// Steps in which the learning rate rises to its full size.
pub(super) const WARM_UP: f32 = 50.0;

pub(crate) struct Plan<'a> {
    pub files: &'a [PathBuf],
    /// If none, that of the first file.
    pub rules: &'a [Rule],
    pub epochs: usize,
    /// How much of a position's target comes from the next one's; the rest is its own score.
    pub td_lambda: f32,
}

/// The games to learn from, and how.
pub(crate) struct Dataset {
    pub rules: Vec<Rule>,
    pub epochs: usize,
    td_lambda: f32,
    training: Vec<(Header, PlayedGame)>,
    validation: Vec<(Header, PlayedGame)>,
    /// Tells this dataset from any other.
    pub fingerprint: u64,
}

/// What an epoch came to.
pub(crate) struct Epoch {
    pub trained: Loss,
    pub validated: Loss,
}

impl Dataset {
    pub fn read(plan: &Plan) -> Result<Self> {
        let (mut games, mut seen, mut first) = (Vec::new(), FxHashSet::default(), None);
        for path in plan.files {
            let (header, played) = games::read(path)?;
            let rule = *first.get_or_insert(header.rule);
            ensure!(
                header.rule == rule || !plan.rules.is_empty(),
                "{} holds {} games, not {rule}: name the rule to fit with --rule",
                path.display(),
                header.rule
            );
            for game in played {
                let hash = fxhash::hash64(&game.moves);
                if seen.insert(hash) {
                    games.push((hash, (header, game)));
                }
            }
        }
        ensure!(
            games.len() >= VALIDATION_SHARE,
            "there are {} games, and training needs at least {VALIDATION_SHARE}",
            games.len()
        );
        // By hash, so that nearly the same games are kept out as the files grow.
        games.sort_by_key(|&(hash, _)| hash);
        let (hashes, mut training): (Vec<_>, Vec<_>) = games.into_iter().unzip();
        let validation = training.split_off(training.len() - training.len() / VALIDATION_SHARE);
        let mut rules = plan.rules.to_vec();
        rules.extend(first.filter(|_| rules.is_empty()));
        let (epochs, td_lambda) = (plan.epochs, plan.td_lambda);
        let code = rules
            .iter()
            .fold(0_u8, |sum, rule| sum.rotate_left(1) ^ rule.code());
        Ok(Self {
            rules,
            epochs,
            td_lambda,
            training,
            validation,
            fingerprint: fxhash::hash64(&(hashes, code, epochs, td_lambda.to_bits())),
        })
    }

    /// Runs the epoch of this `number`, from 1. A veteran began from trained weights.
    pub(super) fn train(&self, model: &mut Model, number: usize, is_veteran: bool) -> Epoch {
        let plies = self.training.iter().map(|(_, game)| game.moves.len());
        let (peak, row_share) = match is_veteran {
            true => (VETERAN_RATE, veteran_row_share(plies.sum())),
            false => (NOVICE_RATE, 1.0),
        };
        let mut backprop = Backprop::new();
        let mut order: Vec<_> = self.training.iter().collect();
        order.shuffle(&mut Random::seed_from_u64(number as u64));
        // Few games still get several steps an epoch.
        let batch = BATCH.min(order.len());
        let (mut steps, mut positions) = (0.0, 0);
        for (place, (header, game)) in order.iter().enumerate() {
            positions += backprop.add_game(model, &SampleGame::new(*header, game, self.td_lambda));
            if positions >= batch || place + 1 == order.len() {
                (steps, positions) = (steps + 1.0, 0);
                let done = (number - 1) as f32 + place as f32 / order.len() as f32;
                let warmth = if number == 1 { steps / WARM_UP } else { 1.0 };
                let rate = peak * warmth.min(1.0 - done / self.epochs as f32);
                model.step(rate, row_share);
            }
        }
        let trained = std::mem::take(&mut backprop.loss);
        for (header, game) in &self.validation {
            backprop.add_game(model, &SampleGame::new(*header, game, self.td_lambda));
        }
        model.clear_gradient();
        Epoch {
            trained,
            validated: backprop.loss,
        }
    }
}

/// At the full rate, trained rows trade what they knew for a few games learnt by heart. The heads
/// are too small for that.
fn veteran_row_share(plies: usize) -> f32 {
    (plies as f64 / VETERAN_PLIES).clamp(0.25, 1.0) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trained_rows_learn_slowly_from_few_games() {
        let plies = [0, 6_000_000, 15_000_000, 90_000_000];
        assert_eq!(plies.map(veteran_row_share), [0.25, 0.25, 0.5, 1.0]);
    }
}
