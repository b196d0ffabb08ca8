//! Bounds on the mean score that hold for any number of pairs, however lopsided (Gaffke's).
//!
//! The mean is taken to be that of the pairs under random, Dirichlet weights, after one more pair
//! is added that went as badly as can be. For results that are all 0 or 2 points, this is the
//! Clopper-Pearson interval; for many pairs it nears the normal one.

use std::f64::consts::SQRT_2;

use super::elo::{PAIR_SCORES, Pentanomial};

/// The exact sum takes about as many steps as the pairs times those unlike the commonest. Past
/// both of these the normal distribution is near enough.
const MAX_STEPS: f64 = 100_000.0;
const MIN_UNLIKE: f64 = 50.0;
const HALVINGS: i32 = 24;

/// What the mean score may be, on the gloomy view.
pub(super) struct LowerBelief(Pentanomial);

impl LowerBelief {
    pub fn of(mut pairs: Pentanomial) -> Self {
        pairs.0[0] = pairs.0[0].saturating_add(1);
        Self(pairs)
    }

    pub fn chance_below(&self, score: f64) -> f64 {
        let (pairs, count) = (self.0, self.0.count());
        let unlike = count - f64::from(pairs.0.into_iter().max().unwrap_or(0));
        if unlike <= MIN_UNLIKE || unlike * count <= MAX_STEPS {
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
        (1..=HALVINGS).fold(0.0, add_bit)
    }

    /// Dirichlet weights are exponential times. Give each pair a time in proportion to its distance
    /// from `score`, and run those above and those below as two relays: the mean is below `score`
    /// if the relay above ends first. Such times have no memory, so each leg is a fresh race.
    fn exact_chance_below(&self, score: f64) -> f64 {
        let legs = |sign: f64| {
            let cells = self.0.0.into_iter().zip(PAIR_SCORES);
            let gaps = cells.flat_map(|(count, own)| vec![sign * (own - score); count as usize]);
            gaps.filter(|&gap| gap > 0.0).collect::<Vec<_>>()
        };
        let below = legs(-1.0);
        // By the legs left below, less one.
        let mut chances = vec![1.0; below.len()];
        for above in legs(1.0) {
            let mut with_fewer = 0.0;
            for (chance, below) in chances.iter_mut().zip(&below) {
                let above_ends_first = below / (above + below);
                *chance = above_ends_first * *chance + (1.0 - above_ends_first) * with_fewer;
                with_fewer = *chance;
            }
        }
        chances.last().copied().unwrap_or(0.0)
    }
}
