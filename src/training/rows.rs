//! The rows in training: each is a sum of factors, rounded as the engine will have it.
//!
//! That is quantisation-aware training. The commonest rows count a hundred times in the pool, so
//! the rest must learn to allow for their rounding. A batch touches few of the rows, so only those
//! are summed, and only their factors move.

use fxhash::FxHashMap;
use rand::RngExt;

use super::factorizer::{self, FactorKey};
use super::vectors::{Floats, nearest};
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::engine::nnue::features::{FIRST_COMBO_ROW, ROW_SPAN, Variant};
use crate::engine::nnue::kernels::{Aligned, InstructionSet, with_kernel};
use crate::engine::nnue::network::{LANES, LINE_LANES, LINE_UNIT, ROW, ROW_UNIT};
use crate::engine::nnue::rows::{Row, RowTable};
use crate::rules::Rule;

pub(super) type FloatRow = [f32; ROW];

/// What 1.0 is in each lane of a row.
pub(super) const UNITS: FloatRow = {
    let mut units = [LINE_UNIT as f32; ROW];
    *units.first_chunk_mut().unwrap() = [ROW_UNIT as f32; LANES];
    units
};

/// A combo has no direction, so the last part of its row is unused.
pub(super) const COMBO_LANES: usize = ROW - LINE_LANES;

// These two are for the cell vector's half of a row, and for the line vectors'.
const LEARNING_RATES: [f32; 2] = [0.0015, 0.003];
/// Added to a factor's typical gradient, so that one seen once or twice hardly moves.
const DAMPING: [f32; 2] = [0.01, 0.003];
const WEIGHT_DECAY: f32 = 0.05;
const VARIANCE_MEMORY: f32 = 0.99;

/// Gradients for those rows or factors that a batch has touched.
pub(super) struct SparseGradient {
    /// By row or factor: its index in the lists, counted from 1, or else 0.
    places: Vec<u32>,
    touched: Vec<u32>,
    gradients: Vec<Aligned<FloatRow>>,
}

impl SparseGradient {
    fn new(count: usize) -> Self {
        Self {
            places: vec![0; count],
            touched: Vec::new(),
            gradients: Vec::new(),
        }
    }

    /// Returns true the first time that `index` is touched.
    #[inline(always)]
    fn touch(&mut self, index: usize) -> bool {
        let is_new = self.places[index] == 0;
        if is_new {
            self.touched.push(index as u32);
            self.gradients.push(Aligned([0.0; _]));
            self.places[index] = self.touched.len() as u32;
        }
        is_new
    }

    /// `index` must have been touched.
    #[inline(always)]
    pub fn of(&mut self, index: usize) -> &mut FloatRow {
        &mut self.gradients[self.places[index] as usize - 1].0
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &FloatRow)> {
        let touched = self.touched.iter().zip(&self.gradients);
        touched.map(|(&index, gradient)| (index as usize, &gradient.0))
    }

    pub fn clear(&mut self) {
        for index in self.touched.drain(..) {
            self.places[index as usize] = 0;
        }
        self.gradients.clear();
    }
}

pub(super) struct FactoredRows {
    /// Up to date only for the rows that have been touched since the last step.
    pub table: RowTable,
    pub gradient: SparseGradient,
    /// By row: its factors.
    row_factors: Vec<Box<[u32]>>,
    factors: Vec<Aligned<FloatRow>>,
    /// By factor: the mean square of its gradient in either half, and the steps that had one.
    statistics: Vec<[f32; 3]>,
    factor_gradient: SparseGradient,
}

impl FactoredRows {
    /// `start` has the weights to begin from, and for each variant the one in them that it copies.
    pub fn new(
        rules: &[Rule],
        start: Option<(&Weights, [Variant; Variant::COUNT])>,
        random: &mut Random,
    ) -> Self {
        let first_random_lane = match start {
            None => 0,
            // Weights of version 2 have no line vectors.
            Some((weights, _)) if weights.rows().iter().all(|row| row[LANES..] == [0; LANES]) => {
                LANES
            }
            Some(_) => ROW,
        };
        let (mut factors, mut known) = (Vec::new(), FxHashMap::default());
        let mut row_factors = vec![Box::default(); ROW_SPAN];
        for (row, keys) in factorizer::rows(rules) {
            let mut new_factor = |key: &FactorKey| {
                let mut factor = [0.0; ROW];
                if let (FactorKey::Itself(_), Some((weights, sources))) = (key, start) {
                    let stored = weights.rows()[source_row(row, sources)];
                    factor = std::array::from_fn(|lane| f32::from(stored[lane]) / UNITS[lane]);
                }
                // Random values break the symmetry of the lanes. A rare factor would never
                // unlearn its own.
                if key.is_common() {
                    let lanes = if row < FIRST_COMBO_ROW {
                        ROW
                    } else {
                        COMBO_LANES
                    };
                    for (lane, weight) in factor[..lanes]
                        .iter_mut()
                        .enumerate()
                        .skip(first_random_lane)
                    {
                        let spread = if lane < LANES { 0.1 } else { 0.15 };
                        *weight = random.random_range(-spread..spread);
                    }
                }
                factors.push(Aligned(factor));
                factors.len() as u32 - 1
            };
            let find = |key| *known.entry(key).or_insert_with_key(&mut new_factor);
            row_factors[row] = keys.into_iter().map(find).collect();
        }
        Self {
            table: RowTable::zero(),
            gradient: SparseGradient::new(ROW_SPAN),
            row_factors,
            statistics: vec![[0.0; _]; factors.len()],
            factor_gradient: SparseGradient::new(factors.len()),
            factors,
        }
    }

    /// Brings a row up to date in the table, and makes it ready to take a gradient.
    #[inline(always)]
    pub fn touch(&mut self, floats: impl Floats, row: usize) {
        if self.gradient.touch(row) {
            self.table[row] = self.sum(floats, row);
        }
    }

    #[inline(always)]
    fn sum(&self, floats: impl Floats, row: usize) -> Row {
        let mut sum = [0.0; ROW];
        for &factor in &self.row_factors[row] {
            floats.add_all(&mut sum, &self.factors[factor as usize].0);
        }
        let mut rounded = [0; ROW];
        for lane in 0..ROW {
            rounded[lane] = nearest(sum[lane] * UNITS[lane], 127.0) as i8;
        }
        rounded
    }

    pub fn export(&self) -> RowTable {
        let mut table = RowTable::zero();
        with_kernel!(InstructionSet::detect(), |floats| {
            for row in (0..ROW_SPAN).filter(|&row| !self.row_factors[row].is_empty()) {
                table[row] = self.sum(floats, row);
            }
        });
        table
    }

    /// RMSProp, with one variance for each half of a factor.
    #[inline(always)]
    pub fn step(&mut self, floats: impl Floats, rate: f32) {
        for (row, gradient) in self.gradient.iter() {
            for &factor in &self.row_factors[row] {
                self.factor_gradient.touch(factor as usize);
                floats.add_all(self.factor_gradient.of(factor as usize), gradient);
            }
        }
        for (factor, gradient) in self.factor_gradient.iter() {
            let [variances @ .., steps] = &mut self.statistics[factor];
            *steps += 1.0;
            let new_share = steps.recip().max(1.0 - VARIANCE_MEMORY);
            let halves = self.factors[factor].0.as_chunks_mut::<LANES>().0;
            for half in 0..2 {
                let (value, gradient) = (&mut halves[half], &gradient.as_chunks().0[half]);
                // The tiny term keeps idle factors out of the slow, denormal range.
                let square = floats.dot_floats(gradient, gradient) / LANES as f32 + 1e-20;
                variances[half] += new_share * (square - variances[half]);
                let (old, learning_rate) = (*value, rate * LEARNING_RATES[half]);
                let scale = learning_rate / (variances[half].sqrt() + DAMPING[half]);
                floats.add_scaled(value, -learning_rate * WEIGHT_DECAY, &old);
                floats.add_scaled(value, -scale, gradient);
            }
        }
        self.gradient.clear();
        self.factor_gradient.clear();
    }

    /// All that a step changes.
    pub fn state(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let factors = self.factors.iter_mut().map(|factor| &mut factor.0[..]);
        factors.chain([self.statistics.as_flattened_mut()])
    }
}

/// The same window, or the same combo in its variant's source.
fn source_row(row: usize, sources: [Variant; Variant::COUNT]) -> usize {
    let Some(offset) = row.checked_sub(FIRST_COMBO_ROW) else {
        return row;
    };
    let length = sources[0].combo_rows().len();
    sources[offset / length].combo_rows().start + offset % length
}
