//! Score, Elo and likelihood of superiority between two players.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

/// Standard deviations to each side that hold 95% of a normal distribution.
const DEVIATIONS: f64 = 1.959_963_984_540_054;

/// The five scores that a pair of games can have, as shares of its two points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A value and its 95% interval. JSON shows an infinite one as `null`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(super) fn normal(value: f64, standard_error: f64) -> Self {
        let margin = DEVIATIONS * standard_error;
        Self {
            value,
            low: value - margin,
            high: value + margin,
        }
    }

    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(function);
        Self { value, low, high }
    }
}

/// How many pairs of games earned 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    /// The share of the points, or `None` before the first pair.
    pub fn score(self) -> Option<Estimate> {
        let (mean, standard_error) = self.mean_and_error()?;
        if standard_error > 0.0 {
            return Some(Estimate::normal(mean, standard_error).map(|score| score.clamp(0.0, 1.0)));
        }
        // Pairs that all ended alike show no spread. Allow for the largest share of other
        // endings that would have gone unseen one time in twenty.
        let unseen = 1.0 - 0.05_f64.powf(1.0 / self.count());
        Some(Estimate {
            value: mean,
            low: mean - unseen * mean,
            high: mean + unseen * (1.0 - mean),
        })
    }

    pub fn elo(self) -> Option<Estimate> {
        Some(self.score()?.map(elo_of_score))
    }

    /// The likelihood that the first player is the stronger.
    pub fn superiority(self) -> Option<f64> {
        let (mean, standard_error) = self.mean_and_error()?;
        let lead = mean - 0.5;
        Some(if lead == 0.0 {
            0.5
        } else if standard_error > 0.0 {
            0.5 * libm::erfc(-lead / standard_error / SQRT_2)
        } else {
            // Without a spread, this is a coin that fell the same way every time.
            0.5 + (0.5 - 0.5_f64.powf(self.count() + 1.0)).copysign(lead)
        })
    }

    pub(super) fn count(self) -> f64 {
        self.sum(|_| 1.0)
    }

    /// The sum over all pairs of a `function` of their score.
    pub(super) fn sum(self, function: impl Fn(f64) -> f64) -> f64 {
        let cells = self.0.into_iter().zip(PAIR_SCORES);
        cells
            .map(|(count, score)| f64::from(count) * function(score))
            .sum()
    }

    fn mean_and_error(self) -> Option<(f64, f64)> {
        let count = self.count();
        let mean = self.sum(|score| score) / count;
        let variance = self.sum(|score| (score - mean).powi(2)) / count;
        (count > 0.0).then(|| (mean, (variance / count).sqrt()))
    }
}

pub(super) fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
