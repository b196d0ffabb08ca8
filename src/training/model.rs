//! The weights while they are being fitted.
//!
//! Most mixes are too rare to be learnt one by one. So each weight is its starting value plus a
//! sum of factors that it shares with its kin: one for each shape and each pair of shapes in its
//! mix, and one for the mix itself, each both for all phases and for its own.

use fxhash::FxHashMap;

use crate::eval::Weights;
use crate::eval::features::{POLICY_UNIT, Section, Table, VALUE_UNIT};
use crate::game::Rule;
use crate::pattern::{Mix, Rank, Shape};
use crate::search::ESTIMATE_SCALE;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// Added to a gradient's typical size, so that a factor seen once or twice hardly moves.
const DAMPING: f32 = 2e-4;

#[derive(Clone, Copy, Default)]
struct Factor {
    value: f32,
    gradient: f32,
    mean: f32,
    variance: f32,
    /// How far it moves in a step, before the schedule.
    pace: f32,
    decay: f32,
}

impl Factor {
    /// The fewer positions share a factor, the slower it moves and the sooner it fades.
    fn new(table: Table, kinship: &[u8], is_for_one_phase: bool) -> Self {
        let pace = match table {
            // A value sums over every empty cell, so the commoner a shape, the smaller its steps.
            Table::OwnValue | Table::OpposingValue => {
                match Shape::ALL[usize::from(kinship[0])].rank() {
                    Rank::One | Rank::OpenOne => 0.00005,
                    Rank::Two | Rank::OpenTwo => 0.0008,
                    Rank::Three | Rank::OpenThree => 0.0025,
                    _ => 0.005,
                }
            }
            _ => 0.04,
        };
        let (pace, decay) = if kinship.len() == 4 {
            (0.25 * pace, 0.3)
        } else {
            (pace, 0.02)
        };
        let (pace, decay) = if is_for_one_phase {
            (0.35 * pace, 2.0 * decay)
        } else {
            (pace, decay)
        };
        Self {
            pace,
            decay,
            ..Self::default()
        }
    }
}

pub(super) struct Model {
    rule: Rule,
    /// In natural logarithms of odds.
    pub weights: Vec<f32>,
    start: Vec<f32>,
    /// By weight: what one of those logarithms is in the engine's integers.
    units: Vec<f32>,
    factors: Vec<Factor>,
    /// Pairs of a weight and one of its factors.
    links: Vec<(u32, u32)>,
    steps: i32,
}

impl Model {
    /// `start` may be for another rule.
    pub fn new(rule: Rule, start: Option<&Weights>) -> Self {
        let count = crate::eval::features::weight_count(rule);
        let mut model = Self {
            rule,
            weights: Vec::new(),
            start: vec![0.0; count],
            units: vec![1.0; count],
            factors: Vec::new(),
            links: Vec::new(),
            steps: 0,
        };
        let mut known = FxHashMap::default();
        for section in Section::all(rule) {
            for table in Table::ALL {
                let first = section.start(table);
                let unit = match table {
                    Table::OwnValue | Table::OpposingValue | Table::Context => {
                        ESTIMATE_SCALE as f32 * VALUE_UNIT as f32
                    }
                    _ => POLICY_UNIT as f32,
                };
                model.units[first..][..table.length()].fill(unit);
                for (place, kinship) in kinships(table) {
                    let own = Some((section.colour, section.phase));
                    for scope in [None, own] {
                        let factor = *known
                            .entry((table as u8, scope, kinship.clone()))
                            .or_insert_with(|| {
                                model
                                    .factors
                                    .push(Factor::new(table, &kinship, scope.is_some()));
                                model.factors.len() as u32 - 1
                            });
                        model.links.push(((first + place) as u32, factor));
                    }
                }
            }
        }
        if let Some(start) = start {
            let numbers = start.list().iter().cycle().zip(&model.units);
            model.start = numbers
                .map(|(&weight, unit)| f32::from(weight) / unit)
                .collect();
        }
        model.weights = model.start.clone();
        model
    }

    /// One step of Adam with weight decay. `gradients` is by weight, and is left zeroed.
    pub fn step(&mut self, gradients: &mut [f32], rate: f32) {
        for &(weight, factor) in &self.links {
            self.factors[factor as usize].gradient += gradients[weight as usize];
        }
        gradients.fill(0.0);
        self.steps += 1;
        let [mean_bias, variance_bias] =
            [MOMENTUM, VARIANCE_MEMORY].map(|memory| 1.0 - memory.powi(self.steps));
        for factor in &mut self.factors {
            let gradient = std::mem::take(&mut factor.gradient);
            // The tiny terms keep unused factors out of the slow, denormal range.
            factor.mean += (1.0 - MOMENTUM) * (gradient + 1e-20 - factor.mean);
            factor.variance +=
                (1.0 - VARIANCE_MEMORY) * (gradient * gradient + 1e-20 - factor.variance);
            let direction =
                factor.mean / mean_bias / ((factor.variance / variance_bias).sqrt() + DAMPING);
            factor.value -= rate * factor.pace * (direction + factor.decay * factor.value);
        }
        self.weights.copy_from_slice(&self.start);
        for &(weight, factor) in &self.links {
            self.weights[weight as usize] += self.factors[factor as usize].value;
        }
        // The commonest weights count hundreds of times, so the others must allow for their rounding.
        for (weight, unit) in self.weights.iter_mut().zip(&self.units) {
            *weight = (*weight * unit).round() / unit;
        }
    }

    pub fn export(&self) -> Weights {
        let rounded = self
            .weights
            .iter()
            .zip(&self.units)
            .map(|(weight, unit)| (weight * unit).round() as i16);
        Weights::new(self.rule, rounded.collect())
    }
}

/// Each place in a table, once for each group of places that it belongs to.
fn kinships(table: Table) -> Vec<(usize, Vec<u8>)> {
    if table.length() != Mix::SPAN {
        return (0..table.length())
            .map(|place| (place, vec![place as u8]))
            .collect();
    }
    let mut kinships = Vec::new();
    // Four dead lines must stay worth nothing, since an occupied cell has them too.
    for (mix, shapes) in Mix::all().skip(1) {
        let live: Vec<_> = shapes
            .iter()
            .filter(|&&shape| shape != Shape::Dead)
            .map(|&shape| shape as u8)
            .collect();
        kinships.push((mix.index(), shapes.map(|shape| shape as u8).to_vec()));
        for (count, &shape) in live.iter().enumerate() {
            kinships.push((mix.index(), vec![shape]));
            kinships.extend(
                live[..count]
                    .iter()
                    .map(|&stronger| (mix.index(), vec![stronger, shape])),
            );
        }
    }
    kinships
}
