//! The network while it is fitted, with all that its optimisers remember.

use anyhow::{Result, ensure};
use rand::SeedableRng;

use super::heads::{self, Heads};
use super::rows::FactoredRows;
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::engine::nnue::features::Variant;
use crate::engine::nnue::kernels::{Processor, with_kernel};
use crate::rules::{Rule, Side};

/// The highest rates for [`Model::step`]: random weights have further to go than trained ones.
pub(super) const NOVICE_RATE: f32 = 3.0;
pub(super) const VETERAN_RATE: f32 = 0.4;
/// The plies that trained weights are taken to have learnt from.
pub(super) const VETERAN_PLIES: f64 = 30e6;

pub(super) struct Model {
    rules: Vec<Rule>,
    pub rows: FactoredRows,
    pub heads: Heads,
}

impl Model {
    /// A rule that `start` lacks begins as its first.
    pub fn new(rules: &[Rule], start: Option<&Weights>, seed: u64) -> Self {
        let random = &mut Random::seed_from_u64(seed);
        let start = start.map(|weights| {
            let mut sources = [Variant::of(weights.rules()[0], Side::Black); _];
            for variant in Variant::all(weights.rules()) {
                sources[variant.index()] = variant;
            }
            (weights, sources)
        });
        // The same for all, since they share the rows.
        let random_head = heads::random(random);
        let heads = Variant::all(rules).map(|variant| match start {
            Some((weights, sources)) => (
                variant,
                heads::import(weights.head(sources[variant.index()])),
            ),
            None => (variant, random_head.clone()),
        });
        Self {
            rules: rules.to_vec(),
            heads: Heads::new(heads),
            rows: FactoredRows::new(rules, start, random),
        }
    }

    /// The rule that learns from a game of `rule`: itself, or else the first.
    pub fn learner_of(&self, rule: Rule) -> Rule {
        if self.rules.contains(&rule) {
            rule
        } else {
            self.rules[0]
        }
    }

    /// Follows the gradient, and clears it. `rate` is 1 at the full learning rate, and the rows get
    /// `row_share` of it.
    pub fn step(&mut self, rate: f32, row_share: f32) {
        self.heads.step(rate);
        let rate = rate * row_share;
        with_kernel!(Processor::detect(), |floats| self.rows.step(floats, rate));
    }

    pub fn clear_gradient(&mut self) {
        self.rows.gradient.clear();
        self.heads.clear_gradient();
    }

    pub fn export(&self) -> Weights {
        let heads = self
            .heads
            .each
            .iter()
            .map(|head| heads::export(&head.weights));
        Weights::new(&self.rules, self.rows.export(), heads)
    }

    /// Between steps, this is all that a model of the same rules needs to go on alike.
    pub fn save(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in self.heads.state().chain(self.rows.state()) {
            bytes.extend(part.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let parts: Vec<_> = self.heads.state().chain(self.rows.state()).collect();
        let count: usize = parts.iter().map(|part| part.len()).sum();
        ensure!(bytes.len() == 4 * count, "it is for another network");
        for (number, &bytes) in parts.into_iter().flatten().zip(bytes.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        Ok(())
    }
}
