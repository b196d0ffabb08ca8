//! Fits a network to self-play games: the value to their scores and results, the policy to their moves.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fxhash::FxHashSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::backprop::{Backprop, Loss};
use super::games;
use super::model::Model;
use super::network::Network;
use super::samples::SampleGame;
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::rules::Rule;

/// A step is taken once the games since the last one have this many positions.
const BATCH: usize = 512;
/// One game in this many is kept out of the fit, to measure it by.
const VALIDATION_SHARE: usize = 20;
/// Steps in which the learning rate rises to its full size.
const WARM_UP: f32 = 50.0;

pub(crate) struct Plan<'a> {
    pub files: &'a [PathBuf],
    /// By default, that of the first file.
    pub rule: Option<Rule>,
    pub epochs: usize,
    /// How much of a position's target comes from the next one's; the rest is its own score.
    pub td_lambda: f32,
}

/// The games to learn from, and how.
pub(crate) struct Dataset {
    rule: Rule,
    epochs: usize,
    training: Vec<SampleGame>,
    validation: Vec<SampleGame>,
    /// Tells this dataset from any other.
    pub fingerprint: u64,
}

/// What an epoch came to.
pub(crate) struct Epoch {
    /// From 1.
    pub number: usize,
    pub trained: Loss,
    pub validated: Loss,
    pub weights: Weights,
}

impl Dataset {
    pub fn read(plan: &Plan) -> Result<Self> {
        let (mut games, mut seen, mut rule) = (Vec::new(), FxHashSet::default(), plan.rule);
        for path in plan.files {
            let (header, played) = games::read(path)?;
            let rule = *rule.get_or_insert(header.rule);
            ensure!(
                header.rule == rule || plan.rule.is_some(),
                "{} holds {} games, not {rule}: name the rule to fit with --rule",
                path.display(),
                header.rule
            );
            for game in played {
                let hash = fxhash::hash64(&game.moves);
                if seen.insert(hash) {
                    games.push((hash, SampleGame::new(header, &game, plan.td_lambda)));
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
        let rule = rule.unwrap_or(Rule::Freestyle);
        Ok(Self {
            rule,
            epochs: plan.epochs,
            training,
            validation,
            fingerprint: fxhash::hash64(&(
                hashes,
                rule.code(),
                plan.epochs,
                plan.td_lambda.to_bits(),
            )),
        })
    }

    /// Runs the epochs after the first `finished`, and hands each to `take`.
    pub fn train(
        &self,
        start: Option<&Weights>,
        finished: usize,
        mut take: impl FnMut(Epoch) -> Result<()>,
    ) -> Result<()> {
        let mut random = Random::seed_from_u64(finished as u64);
        let mut model = Model::new(self.rule, start, &mut random);
        let mut backprop = Backprop::new(self.rule);
        let mut order: Vec<_> = self.training.iter().collect();
        let mut steps = 0.0;
        for epoch in finished..self.epochs {
            order.shuffle(&mut random);
            let mut next_step = self.batch();
            for (place, game) in order.iter().enumerate() {
                backprop.add_game(&model.network, game);
                if backprop.loss.policy.count >= next_step || place + 1 == order.len() {
                    steps += 1.0;
                    let done =
                        (epoch as f32 + place as f32 / order.len() as f32) / self.epochs as f32;
                    model.step(&mut backprop.gradient, (steps / WARM_UP).min(1.0 - done));
                    next_step = backprop.loss.policy.count + self.batch();
                }
            }
            take(Epoch {
                number: epoch + 1,
                trained: std::mem::take(&mut backprop.loss),
                validated: self.validate(&model.network),
                weights: model.network.export(),
            })?;
        }
        Ok(())
    }

    /// Few games still get several steps an epoch.
    fn batch(&self) -> usize {
        BATCH.min(self.training.len())
    }

    fn validate(&self, network: &Network) -> Loss {
        let mut backprop = Backprop::new(self.rule);
        for game in &self.validation {
            backprop.add_game(network, game);
        }
        backprop.loss
    }
}
