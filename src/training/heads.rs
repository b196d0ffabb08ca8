//! The heads in training, optimised by Shampoo with momentum and weight decay.

use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::shampoo::{Matrix, Shampoo};
use crate::engine::Random;
use crate::engine::nnue::features::{DISTANCES, Variant};
use crate::engine::nnue::network::{
    FEATURES, HEAD_UNIT, HIDDEN, Head, OneOutputHead, SECOND_LAYER, WIDTH,
};

const LEARNING_RATE: f32 = 0.005;
/// Rows that start at random can take a higher rate than this, but not the heads.
const MAX_RATE: f32 = 0.7;
/// How much of a head's step follows the gradient of all the heads.
const SHARED_GRADIENT: f32 = 0.5;
const WEIGHT_DECAY: f32 = 0.01;
const MOMENTUM: f32 = 0.9;
/// Random weights lie within this of zero.
const RANDOM_SPREAD: f32 = 0.2;
/// A hidden unit that has not fired in this many steps never will.
const MAX_IDLE_STEPS: u32 = 100;
/// The most that the sizes of one output's weights may add up to, so that its sum fits in 32 bits.
const MAX_COLUMN: f32 = 63.0;

/// Some of [`Head::parts`] that are optimised as one matrix: weights, and the biases after them.
struct ShampooBlock {
    parts: Range<usize>,
    outputs: usize,
}

const BLOCKS: [ShampooBlock; 5] = [
    ShampooBlock::new(0..2, HIDDEN),
    ShampooBlock::new(2..4, SECOND_LAYER),
    ShampooBlock::new(4..5, SECOND_LAYER),
    ShampooBlock::new(5..7, FEATURES),
    ShampooBlock::new(7..8, DISTANCES),
];

const VALUE_BLOCK: usize = 2;

impl ShampooBlock {
    const fn new(parts: Range<usize>, outputs: usize) -> Self {
        Self { parts, outputs }
    }

    fn read(&self, head: &mut Head<f32>) -> Matrix {
        let numbers = head.parts().map(|part| &*part)[self.parts.clone()].concat();
        Matrix::from_vec(self.outputs, numbers.len() / self.outputs, numbers)
    }

    fn write(&self, head: &mut Head<f32>, matrix: &Matrix) {
        let mut rest = matrix.as_slice();
        for part in &mut head.parts()[self.parts.clone()] {
            let numbers;
            (numbers, rest) = rest.split_at(part.len());
            part.copy_from_slice(numbers);
        }
    }
}

pub(super) struct TrainingHead {
    pub variant: Variant,
    pub weights: Head<f32>,
    pub gradient: Head<f32>,
    mean_gradient: Head<f32>,
}

pub(super) struct Heads {
    pub each: Vec<TrainingHead>,
    /// By block, for the gradient of all the heads together.
    preconditioners: [Shampoo; BLOCKS.len()],
    /// By hidden unit: the steps since it last fired in any head.
    idle_steps: [u32; HIDDEN],
    steps: u32,
}

impl Heads {
    pub fn new(heads: impl Iterator<Item = (Variant, Head<f32>)>) -> Self {
        let fitted = |(variant, weights)| TrainingHead {
            variant,
            weights,
            gradient: Head::zero(),
            mean_gradient: Head::zero(),
        };
        Self {
            each: heads.map(fitted).collect(),
            preconditioners: BLOCKS.map(|block| {
                let (outputs, inputs) = block.read(&mut Head::zero()).shape();
                Shampoo::new(outputs, inputs)
            }),
            idle_steps: [0; _],
            steps: 0,
        }
    }

    #[inline(always)]
    pub fn of(&mut self, variant: Variant) -> &mut TrainingHead {
        let head = self.each.iter_mut().find(|head| head.variant == variant);
        head.expect("a model is asked only for its own rules")
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Gives three outputs to each head that has one. Its value stays nearly as it was, and a
    /// level position starts as a draw one time in three.
    pub fn add_draw_outputs(&mut self) {
        for TrainingHead { weights, .. } in &mut self.each {
            if !weights.has_draw_output() {
                let scaled = |factor: f32| weights.value[0].map(|weight| factor * weight);
                weights.value = [scaled(0.75), [1.0 / HEAD_UNIT as f32; _], scaled(-0.75)];
            }
        }
    }

    /// Each head follows its own gradient and also that of all, so a rule with few games keeps
    /// up with the rows that it shares.
    pub fn step(&mut self, rate: f32) {
        let learning_rate = rate.min(MAX_RATE) * LEARNING_RATE;
        self.steps += 1;
        for (block, shampoo) in BLOCKS.iter().zip(&mut self.preconditioners) {
            let (mut gradients, mut means) = (Vec::new(), Vec::new());
            for head in &mut self.each {
                // The tiny term keeps idle weights out of the slow, denormal range.
                let gradient = block.read(&mut head.gradient).add_scalar(1e-12);
                let mean = block.read(&mut head.mean_gradient);
                means.push(mean * MOMENTUM + &gradient * (1.0 - MOMENTUM));
                gradients.push(gradient);
            }
            shampoo.observe(&gradients.iter().sum(), self.steps);
            let shared = means.iter().sum::<Matrix>() * SHARED_GRADIENT;
            for (head, mean) in self.each.iter_mut().zip(means) {
                block.write(&mut head.mean_gradient, &mean);
                let direction = shampoo.direction(&(mean * (1.0 - SHARED_GRADIENT) + &shared));
                let decayed = block.read(&mut head.weights) * (1.0 - learning_rate * WEIGHT_DECAY);
                block.write(&mut head.weights, &(decayed - direction * learning_rate));
            }
        }
        self.revive_dead_units();
        self.clear_gradient();
    }

    pub fn clear_gradient(&mut self) {
        for head in &mut self.each {
            head.gradient = Head::zero();
        }
    }

    /// A dead unit gets no gradient. It begins again, with no effect on the outputs until it learns one.
    fn revive_dead_units(&mut self) {
        for (unit, idle) in self.idle_steps.iter_mut().enumerate() {
            let has_fired = |head: &TrainingHead| head.gradient.second[unit] != [0.0; _];
            *idle = match self.each.iter().any(has_fired) {
                true => 0,
                false => *idle + 1,
            };
            if *idle < MAX_IDLE_STEPS {
                continue;
            }
            *idle = 0;
            for TrainingHead { weights, .. } in &mut self.each {
                // The same for all, since they share their gradient.
                let mut random =
                    Random::seed_from_u64(u64::from(self.steps) * HIDDEN as u64 + unit as u64);
                for input in &mut weights.hidden {
                    input[unit] = random.random_range(-RANDOM_SPREAD..RANDOM_SPREAD);
                }
                for biases in &mut weights.hidden_biases {
                    biases[unit] = 0.0;
                }
                (weights.second[unit], weights.query[unit]) = ([0.0; _], [0.0; _]);
            }
        }
    }

    /// All that a step changes. Integers are stored as the floats with the same bits.
    pub fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let counts = [&mut self.idle_steps, std::slice::from_mut(&mut self.steps)];
        let each = self.each.iter_mut();
        let heads = each.flat_map(|head| [&mut head.weights, &mut head.mean_gradient]);
        (heads.flat_map(Head::parts))
            .chain(self.preconditioners.iter_mut().flat_map(Shampoo::state))
            .chain(counts.map(bytemuck::cast_slice_mut))
    }

    /// Converts saved numbers that begin with the [`Self::state`] of heads with one value output.
    /// The value's preconditioner starts afresh. `None` if there are too few numbers.
    pub fn widen_state(&mut self, mut old: &[f32]) -> Option<Vec<f32>> {
        let mut new = Vec::new();
        for _weights_or_mean_gradient in 0..2 * self.each.len() {
            let numbers = old.split_off(..OneOutputHead::<f32>::LENGTH)?;
            let head = OneOutputHead::from_numbers(numbers.iter().copied());
            new.extend(head.widened().numbers());
        }
        for (block, shampoo) in self.preconditioners.iter_mut().enumerate() {
            let fresh = shampoo.state().map(|part| &*part).concat();
            if block == VALUE_BLOCK {
                let lengths = Shampoo::new(1, SECOND_LAYER).state().map(|part| part.len());
                old.split_off(..lengths.iter().sum())?;
                new.extend(fresh);
            } else {
                new.extend(old.split_off(..fresh.len())?);
            }
        }
        new.extend(old);
        Some(new)
    }
}

pub(super) fn random(random: &mut Random) -> Head<f32> {
    let mut head: Head<f32> = Head::zero();
    let matrices = [
        head.hidden.as_flattened_mut(),
        head.second.as_flattened_mut(),
        head.value.as_flattened_mut(),
        head.query.as_flattened_mut(),
    ];
    for matrix in matrices {
        matrix.fill_with(|| random.random_range(-RANDOM_SPREAD..RANDOM_SPREAD));
    }
    // Noise from the pair products would teach the line vectors to be zero.
    head.hidden[WIDTH..].fill([0.0; _]);
    for query in &mut head.query {
        query[WIDTH..].fill(0.0);
    }
    head
}

pub(super) fn import(head: &Head<i16>) -> Head<f32> {
    let numbers = head.numbers().into_iter();
    Head::from_numbers(numbers.map(|weight| f32::from(weight) / HEAD_UNIT as f32))
}

pub(super) fn export(head: &Head<f32>) -> Head<i16> {
    let mut head = head.clone();
    bound(&mut head.hidden);
    bound(&mut head.second);
    for output in &mut head.value {
        bound(output.as_chunks_mut::<1>().0);
    }
    bound(&mut head.query);
    let numbers = head.numbers().into_iter();
    Head::from_numbers(numbers.map(|weight| (weight * HEAD_UNIT as f32).round() as i16))
}

/// Weight decay keeps a column far below the limit; this makes sure.
fn bound<const OUTPUTS: usize>(matrix: &mut [[f32; OUTPUTS]]) {
    for output in 0..OUTPUTS {
        let total: f32 = matrix.iter().map(|weights| weights[output].abs()).sum();
        for weights in &mut *matrix {
            weights[output] /= (total / MAX_COLUMN).max(1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, Side};

    #[test]
    fn a_unit_that_fires_in_no_head_begins_again_without_an_effect() {
        let start = random(&mut Random::seed_from_u64(1));
        let variants = Side::BOTH.map(|side| Variant::of(Rule::Renju, side));
        let mut heads = Heads::new(variants.map(|variant| (variant, start.clone())).into_iter());
        for _ in 0..MAX_IDLE_STEPS {
            assert!(heads.each[0].weights.numbers() == start.numbers());
            heads.each[1].gradient.second[1..].fill([1.0; _]);
            heads.step(0.0);
        }
        let (head, other) = (&heads.each[0].weights, &heads.each[1].weights);
        assert!(head.numbers() == other.numbers());
        assert_eq!((head.second[0], head.query[0]), ([0.0; _], [0.0; _]));
        assert!(head.second[1..] == start.second[1..] && head.query[1..] == start.query[1..]);
        for (new, old) in head.hidden.iter().zip(&start.hidden) {
            assert!(new[0] != old[0] && new[1..] == old[1..]);
        }
    }
}
