//! Gaffke's confidence bound on the mean score, which holds for few pairs and lopsided matches too.
//!
//! It adds one pair that scored nothing, and takes the distribution of the pairs' mean under random
//! Dirichlet weights. A quantile of that distribution is the lower bound. If every pair scores 0 or
//! 2 points, this is the Clopper-Pearson interval. For many pairs it nears the normal interval.

use std::f64::consts::SQRT_2;

use super::pentanomial::{PAIR_SCORES, Pentanomial};

/// Rare pairs are those without the commonest score. The exact sum takes about as many steps as
/// rare pairs times all pairs. Past both of these limits the normal distribution is near enough.
const MAX_EXACT_STEPS: f64 = 100_000.0;
const MIN_RARE_PAIRS: f64 = 50.0;
const BISECTION_STEPS: i32 = 24;

/// The pairs with the added loss.
pub(super) struct LowerBound(Pentanomial);

impl LowerBound {
    pub fn of(mut pairs: Pentanomial) -> Self {
        pairs.0[0] = pairs.0[0].saturating_add(1);
        Self(pairs)
    }

    pub fn chance_below(&self, score: f64) -> f64 {
        let (pairs, count) = (self.0, self.0.count());
        let rare_pairs = count - f64::from(pairs.0.into_iter().max().unwrap_or(0));
        if rare_pairs <= MIN_RARE_PAIRS || rare_pairs * count <= MAX_EXACT_STEPS {
            return self.exact_chance_below(score);
        }
        let deviation = (pairs.variance() / (count + 1.0)).sqrt();
        0.5 * libm::erfc((pairs.mean() - score) / deviation / SQRT_2)
    }

    pub fn quantile(&self, chance: f64) -> f64 {
        let add_bit = |low: f64, bit| {
            let middle = low + 0.5_f64.powi(bit);
            if self.chance_below(middle) <= chance {
                middle
            } else {
                low
            }
        };
        (1..=BISECTION_STEPS).fold(0.0, add_bit)
    }

    /// Dirichlet weights are independent exponential variables, up to a common factor. So the mean
    /// is below `score` if the weighted distances of the pairs above it sum to less than those of
    /// the pairs below it. Exponential variables have no memory, so the two sums can be compared a
    /// term at a time: the smaller term drops out, and what is left of the larger is as good as new.
    fn exact_chance_below(&self, score: f64) -> f64 {
        let distances = |sign: f64| {
            let cells = self.0.0.into_iter().zip(PAIR_SCORES);
            let gaps = cells.flat_map(|(count, own)| vec![sign * (own - score); count as usize]);
            gaps.filter(|&gap| gap > 0.0).collect::<Vec<_>>()
        };
        let below = distances(-1.0);
        // The chance against the first 1, 2, 3... terms of `below`.
        let mut chances = vec![1.0; below.len()];
        for above in distances(1.0) {
            let mut with_fewer = 0.0;
            for (chance, below) in chances.iter_mut().zip(&below) {
                let above_is_smaller = below / (above + below);
                *chance = above_is_smaller * *chance + (1.0 - above_is_smaller) * with_fewer;
                with_fewer = *chance;
            }
        }
        chances.last().copied().unwrap_or(0.0)
    }
}
