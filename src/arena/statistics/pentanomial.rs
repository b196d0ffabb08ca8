//! The results of pairs of games, counted by the five scores that a pair can have.

use serde::{Deserialize, Serialize};

/// As shares of the pair's two points.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games earned 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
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

    pub(super) fn mean(self) -> f64 {
        self.sum(|score| score) / self.count()
    }

    pub(super) fn variance(self) -> f64 {
        let mean = self.mean();
        self.sum(|score| (score - mean).powi(2)) / self.count()
    }
}
