//! Score, Elo and likelihood of superiority between two players.

use std::f64::consts::LN_10;

use serde::{Deserialize, Serialize};

use super::gaffke::LowerBound;
use super::pentanomial::Pentanomial;

/// Standard deviations to each side that hold 95% of a normal distribution.
pub(super) const DEVIATIONS_FOR_95: f64 = 1.959_963_984_540_054;
/// The chance that an interval may miss on each side.
const TAIL: f64 = 0.025;

/// A value and its 95% interval. JSON shows an infinite one as `null`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(super) fn normal(value: f64, standard_error: f64) -> Self {
        let margin = DEVIATIONS_FOR_95 * standard_error;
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

impl Pentanomial {
    /// The share of the points, or `None` before the first pair.
    pub fn score(self) -> Option<Estimate> {
        let [own, other] = self.lower_bounds()?;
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

    /// The likelihood of superiority (LOS): that the first player is the stronger.
    pub fn superiority(self) -> Option<f64> {
        let [own, other] = self.lower_bounds()?.map(|bound| bound.chance_below(0.5));
        Some(0.5 + (other - own) / 2.0)
    }

    /// Of the first player's score and of the second's.
    fn lower_bounds(self) -> Option<[LowerBound; 2]> {
        let mut other = self;
        other.0.reverse();
        (self.count() > 0.0).then(|| [self, other].map(LowerBound::of))
    }
}

pub(super) fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

pub(super) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
