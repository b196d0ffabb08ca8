//! Score, Elo and likelihood of superiority between two players.

use std::f64::consts::LN_10;

use serde::{Deserialize, Serialize};

use super::bound::LowerBelief;

/// Standard deviations to each side that hold 95% of a normal distribution.
const DEVIATIONS: f64 = 1.959_963_984_540_054;
/// The chance that an interval may miss on each side.
const TAIL: f64 = 0.025;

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
        let [own, other] = self.beliefs()?;
        Some(Estimate {
            value: self.mean(),
            low: own.quantile(TAIL),
            high: 1.0 - other.quantile(TAIL),
        })
    }

    pub fn elo(self) -> Option<Estimate> {
        Some(self.score()?.map(elo_of_score))
    }

    /// The lead in units of the results' spread, which compares across books and rules.
    pub fn normalised_elo(self) -> Option<Estimate> {
        let game_deviation = Some((2.0 * self.variance()).sqrt()).filter(|&it| it > 0.0)?;
        Some(
            self.score()?
                .map(|score| (score - 0.5) / game_deviation * 800.0 / LN_10),
        )
    }

    /// The likelihood that the first player is the stronger.
    pub fn superiority(self) -> Option<f64> {
        let [own, other] = self.beliefs()?.map(|belief| belief.chance_below(0.5));
        Some(0.5 + (other - own) / 2.0)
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

    pub(super) fn mean(self) -> f64 {
        self.sum(|score| score) / self.count()
    }

    pub(super) fn variance(self) -> f64 {
        let mean = self.mean();
        self.sum(|score| (score - mean).powi(2)) / self.count()
    }

    /// About each player's score.
    fn beliefs(self) -> Option<[LowerBelief; 2]> {
        let mut other = self;
        other.0.reverse();
        (self.count() > 0.0).then(|| [self, other].map(LowerBelief::of))
    }
}

pub(super) fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
