//! The heads while they are fitted, by Adam with weight decay.

use rand::RngExt;

use crate::engine::Random;
use crate::engine::nnue::features::Variant;
use crate::engine::nnue::network::{HEAD_UNIT, Head, WIDTH};

const LEARNING_RATE: f32 = 0.0015;
/// How much of a head's step follows the gradient of all the heads.
const SHARED: f32 = 0.5;
const DECAY: f32 = 0.05;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
/// The most that the sizes of one output's weights may add up to, so that its sum fits in 32 bits.
const LARGEST_COLUMN: f32 = 63.0;

pub(super) struct FittedHead {
    pub variant: Variant,
    pub weights: Head<f32>,
    pub gradient: Head<f32>,
    mean_gradient: Head<f32>,
}

pub(super) struct Heads {
    pub each: Vec<FittedHead>,
    /// Of the gradient of all the heads together.
    mean_square: Head<f32>,
    steps: f32,
}

impl Heads {
    pub fn new(heads: impl Iterator<Item = (Variant, Head<f32>)>) -> Self {
        let fitted = |(variant, weights)| FittedHead {
            variant,
            weights,
            gradient: Head::zero(),
            mean_gradient: Head::zero(),
        };
        Self {
            each: heads.map(fitted).collect(),
            mean_square: Head::zero(),
            steps: 0.0,
        }
    }

    #[inline(always)]
    pub fn of(&mut self, variant: Variant) -> &mut FittedHead {
        let head = self.each.iter_mut().find(|head| head.variant == variant);
        head.expect("a model is asked only for its own rules")
    }

    /// Each head follows its own gradient and also that of all, so a rule with few games keeps
    /// up with the rows that it shares.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        let learning_rate = rate * LEARNING_RATE;
        self.steps += 1.0;
        let [mean_share, variance_share] =
            [MOMENTUM, VARIANCE_MEMORY].map(|memory| 1.0 - libm::powf(memory, self.steps));
        for (part, mean_squares) in self.mean_square.parts().into_iter().enumerate() {
            let mut totals = vec![[0.0; 2]; mean_squares.len()];
            for head in &mut self.each {
                let gradients = head.gradient.part(part).iter_mut();
                for ((gradient, mean), total) in gradients
                    .zip(head.mean_gradient.part(part))
                    .zip(&mut totals)
                {
                    // The tiny term keeps idle weights out of the slow, denormal range.
                    let gradient = std::mem::take(gradient) + 1e-15;
                    *mean += (1.0 - MOMENTUM) * (gradient - *mean);
                    *total = [total[0] + gradient, total[1] + *mean];
                }
            }
            for (mean_square, [gradient, _]) in mean_squares.iter_mut().zip(&totals) {
                *mean_square += (1.0 - VARIANCE_MEMORY) * (gradient * gradient - *mean_square);
            }
            let scale =
                |square: &f32| (mean_share * ((square / variance_share).sqrt() + 1e-3)).recip();
            let scales: Vec<_> = mean_squares.iter().map(scale).collect();
            for head in &mut self.each {
                let own = head
                    .weights
                    .part(part)
                    .iter_mut()
                    .zip(head.mean_gradient.part(part));
                for ((weight, mean), ([_, total], scale)) in own.zip(totals.iter().zip(&scales)) {
                    let direction = scale * (SHARED * total + (1.0 - SHARED) * *mean);
                    *weight -= learning_rate * (direction + DECAY * *weight);
                }
            }
        }
    }

    /// All that a step changes.
    pub fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let each = self.each.iter_mut();
        let heads = each.flat_map(|head| [&mut head.weights, &mut head.mean_gradient]);
        let heads = heads.chain([&mut self.mean_square]).flat_map(Head::parts);
        heads.chain([std::slice::from_mut(&mut self.steps)])
    }
}

pub(super) fn random(random: &mut Random) -> Head<f32> {
    let mut head: Head<f32> = Head::zero();
    let matrices = [
        head.hidden.as_flattened_mut(),
        head.narrow.as_flattened_mut(),
        &mut head.value,
        head.query.as_flattened_mut(),
    ];
    for matrix in matrices {
        matrix.fill_with(|| random.random_range(-0.2..0.2));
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
    bound(&mut head.narrow);
    bound(head.value.as_chunks_mut::<1>().0);
    bound(&mut head.query);
    let numbers = head.numbers().into_iter();
    Head::from_numbers(numbers.map(|weight| (weight * HEAD_UNIT as f32).round() as i16))
}

/// Weight decay keeps a column far below the limit; this makes sure.
fn bound<const OUTPUTS: usize>(matrix: &mut [[f32; OUTPUTS]]) {
    for output in 0..OUTPUTS {
        let total: f32 = matrix.iter().map(|weights| weights[output].abs()).sum();
        for weights in &mut *matrix {
            weights[output] /= (total / LARGEST_COLUMN).max(1.0);
        }
    }
}
