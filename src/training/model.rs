//! The network in training, with the state of its optimisers.

use anyhow::{Result, ensure};
use rand::SeedableRng;

use super::heads::{self, Heads};
use super::rows::FactoredRows;
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::engine::nnue::features::Variant;
use crate::engine::nnue::kernels::{InstructionSet, with_kernel};
use crate::rules::{Rule, Side};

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
    pub fn trained_rule(&self, rule: Rule) -> Rule {
        if self.rules.contains(&rule) {
            rule
        } else {
            self.rules[0]
        }
    }

    /// Follows the gradient, and clears it. The rates multiply the optimisers' own.
    pub fn step(&mut self, head_rate: f32, row_rate: f32) {
        self.heads.step(head_rate);
        with_kernel!(InstructionSet::detect(), |floats| self
            .rows
            .step(floats, row_rate));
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

    /// Between steps, this is all that a model of the same rules needs to resume exactly.
    pub fn save(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in self.heads.state().chain(self.rows.state()) {
            bytes.extend(part.iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }

    /// `has_one_output` is for a model that was saved before the value had three.
    pub fn restore(&mut self, bytes: &[u8], has_one_output: bool) -> Result<()> {
        let numbers = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        let mut numbers: Vec<_> = numbers.collect();
        if has_one_output {
            numbers = self.heads.widen_state(&numbers).unwrap_or_default();
        }
        let parts: Vec<_> = self.heads.state().chain(self.rows.state()).collect();
        let count: usize = parts.iter().map(|part| part.len()).sum();
        ensure!(numbers.len() == count, "it is for another network");
        for (index, number) in parts.into_iter().flatten().zip(numbers) {
            *index = number;
        }
        Ok(())
    }
}
