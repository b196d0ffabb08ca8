//! The network while it is being fitted, and the steps that fit it.

use fxhash::FxHashMap;
use rand::RngExt;

use super::factorizer::{self, FactorKey, Part};
use super::network::{Network, Row};
use super::vectors::Floats;
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::engine::nnue::kernels::{Aligned, Portable, Processor, with_kernel};
use crate::engine::nnue::network::{Head, LANES, ROW_UNIT};
use crate::rules::Rule;

const HEAD_LEARNING_RATE: f32 = 0.004;
const HEAD_DECAY: f32 = 0.05;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;

const ROW_LEARNING_RATE: f32 = 0.005;
/// Rows that were learnt before need only be adjusted.
const FINE_TUNING_ROW_LEARNING_RATE: f32 = 0.0025;
const ROW_DECAY: f32 = 0.05;
/// Added to a factor's typical gradient, so that one seen once or twice hardly moves.
const DAMPING: f32 = 0.01;

#[repr(align(32))]
struct Factor {
    value: Row,
    gradient: Row,
    /// The mean square of its gradient, in the steps that had one.
    variance: f32,
    /// How many those were.
    steps: f32,
    is_touched: bool,
}

/// A row that is learnt.
struct Sum {
    row: usize,
    start: Row,
    factors: Vec<u32>,
}

pub(super) struct Model {
    pub network: Network,
    sums: Vec<Sum>,
    factors: Vec<Factor>,
    /// By colour: Adam's mean gradient and mean square.
    moments: Vec<[Head<f32>; 2]>,
    steps: i32,
    row_learning_rate: f32,
}

impl Model {
    /// `start` may be for another rule.
    pub fn new(rule: Rule, start: Option<&Weights>, random: &mut Random) -> Self {
        let network = match start {
            Some(weights) => Network::import(rule, weights),
            None => with_random_heads(Network::zero(rule), random),
        };
        let (mut factors, mut known) = (Vec::new(), FxHashMap::default());
        let mut find = |key: FactorKey| {
            // Random values break the symmetry of the lanes. Only common factors get them: a rare
            // one would never unlearn its own.
            let is_common = match &key {
                FactorKey::Window(part, ..) => *part == Part::Within(2),
                FactorKey::Shapes(.., shapes) => shapes.len() == 1,
                FactorKey::Itself(_) => false,
            };
            *known.entry(key).or_insert_with(|| {
                let mut factor = Factor {
                    value: [0.0; _],
                    gradient: [0.0; _],
                    variance: 0.0,
                    steps: 0.0,
                    is_touched: false,
                };
                if is_common && start.is_none() {
                    factor.value.fill_with(|| random.random_range(-0.1..0.1));
                }
                factors.push(factor);
                factors.len() as u32 - 1
            })
        };
        let sums = factorizer::rows(rule).map(|(row, keys)| Sum {
            row,
            start: network.rows[row].0,
            factors: keys.into_iter().map(&mut find).collect(),
        });
        let mut model = Self {
            sums: sums.collect(),
            factors,
            moments: vec![[Head::zero(), Head::zero()]; network.heads.len()],
            network,
            steps: 0,
            row_learning_rate: start.map_or(ROW_LEARNING_RATE, |_| FINE_TUNING_ROW_LEARNING_RATE),
        };
        model.sum_rows(Portable);
        model
    }

    /// `gradient` is left zeroed. `rate` is 1 at the full learning rate.
    pub fn step(&mut self, gradient: &mut Network, rate: f32) {
        self.steps += 1;
        with_kernel!(Processor::detect(), |floats| {
            self.step_heads(gradient, rate * HEAD_LEARNING_RATE);
            self.step_factors(floats, gradient, rate * self.row_learning_rate);
            self.sum_rows(floats);
        });
        gradient.rows.fill(Aligned([0.0; _]));
    }

    /// Adam with weight decay.
    #[inline(always)]
    fn step_heads(&mut self, gradient: &mut Network, learning_rate: f32) {
        let [mean_share, variance_share] =
            [MOMENTUM, VARIANCE_MEMORY].map(|memory| 1.0 - memory.powi(self.steps));
        let heads = self.network.heads.iter_mut().zip(&mut gradient.heads);
        for ((head, by_head), [means, variances]) in heads.zip(&mut self.moments) {
            let moments = means.parts().into_iter().zip(variances.parts());
            for ((weights, gradients), (means, variances)) in
                head.parts().into_iter().zip(by_head.parts()).zip(moments)
            {
                for ((weight, gradient), (mean, variance)) in weights
                    .iter_mut()
                    .zip(gradients)
                    .zip(means.iter_mut().zip(variances))
                {
                    // The tiny term keeps idle weights out of the slow, denormal range.
                    let gradient = std::mem::take(gradient) + 1e-15;
                    *mean += (1.0 - MOMENTUM) * (gradient - *mean);
                    *variance += (1.0 - VARIANCE_MEMORY) * (gradient * gradient - *variance);
                    let direction =
                        *mean / mean_share / ((*variance / variance_share).sqrt() + 1e-3);
                    *weight -= learning_rate * (direction + HEAD_DECAY * *weight);
                }
            }
        }
    }

    /// RMSProp with one variance for each factor. Those without a gradient stand still.
    #[inline(always)]
    fn step_factors(&mut self, floats: impl Floats, gradient: &Network, learning_rate: f32) {
        for sum in &self.sums {
            let by_row = &gradient.rows[sum.row].0;
            if floats.dot(by_row, by_row) > 0.0 {
                for &factor in &sum.factors {
                    let factor = &mut self.factors[factor as usize];
                    floats.add(&mut factor.gradient, by_row);
                    factor.is_touched = true;
                }
            }
        }
        for factor in &mut self.factors {
            if !std::mem::take(&mut factor.is_touched) {
                continue;
            }
            let gradient = std::mem::replace(&mut factor.gradient, [0.0; _]);
            factor.steps += 1.0;
            let square = floats.dot(&gradient, &gradient) / LANES as f32;
            factor.variance +=
                factor.steps.recip().max(1.0 - VARIANCE_MEMORY) * (square - factor.variance);
            let scale = (factor.variance.sqrt() + DAMPING).recip();
            let old = factor.value;
            floats.add_scaled(&mut factor.value, -learning_rate * ROW_DECAY, &old);
            floats.add_scaled(&mut factor.value, -learning_rate * scale, &gradient);
        }
    }

    /// Quantisation-aware training. Rounded as the engine will have them: the commonest rows count a hundred times in the pool,
    /// so the rest must learn to allow for their rounding.
    #[inline(always)]
    fn sum_rows(&mut self, floats: impl Floats) {
        const UNIT: f32 = ROW_UNIT as f32;
        for sum in &self.sums {
            let mut row = sum.start;
            for &factor in &sum.factors {
                floats.add(&mut row, &self.factors[factor as usize].value);
            }
            for lane in &mut row {
                *lane = (*lane * UNIT).round_ties_even().clamp(-127.0, 127.0) / UNIT;
            }
            self.network.rows[sum.row].0 = row;
        }
    }
}

fn with_random_heads(mut network: Network, random: &mut Random) -> Network {
    for head in &mut network.heads {
        let matrices = [
            head.hidden.as_flattened_mut(),
            head.narrow.as_flattened_mut(),
            &mut head.value,
            head.query.as_flattened_mut(),
        ];
        for matrix in matrices {
            matrix.fill_with(|| random.random_range(-0.2..0.2));
        }
    }
    network
}
