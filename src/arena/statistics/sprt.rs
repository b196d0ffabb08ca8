//! The generalised sequential probability ratio test (SPRT), on pairs of games and logistic Elo.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::elo::score_of_elo;
use super::pentanomial::{PAIR_SCORES, Pentanomial};

/// A test of "`elo0` stronger" against "`elo1` stronger". As text it is `0,20` or `0,20,0.05,0.1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing at `elo0`.
    pub alpha: f64,
    /// The chance of failing at `elo1`.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Passed,
    Failed,
    Undecided,
}

impl Sprt {
    /// The log-likelihood ratios at which the test fails and passes.
    pub fn bounds(self) -> [f64; 2] {
        let Self { alpha, beta, .. } = self;
        [beta / (1.0 - alpha), (1.0 - beta) / alpha].map(f64::ln)
    }

    pub fn log_likelihood_ratio(self, pairs: Pentanomial) -> f64 {
        if pairs.count() == 0.0 {
            return 0.0;
        }
        // A score that no pair has had yet must still count as possible.
        let counts = pairs.0.map(|count| f64::from(count).max(1e-3));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    pub fn verdict(self, pairs: Pentanomial) -> Verdict {
        let [lower, upper] = self.bounds();
        match self.log_likelihood_ratio(pairs) {
            ratio if ratio >= upper => Verdict::Passed,
            ratio if ratio <= lower => Verdict::Failed,
            _ => Verdict::Undecided,
        }
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution that is worth `elo`.
///
/// That distribution divides each observed frequency by `1 + multiplier * (score - mean)`.
/// Bisection finds the Lagrange multiplier that gives it the right mean.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = score_of_elo(elo);
    let cells = || {
        counts
            .into_iter()
            .zip(PAIR_SCORES.map(|score| score - mean))
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let multiplier = f64::midpoint(low, high);
        let excess: f64 = cells()
            .map(|(count, gap)| count * gap / (1.0 + multiplier * gap))
            .sum();
        if excess > 0.0 {
            low = multiplier;
        } else {
            high = multiplier;
        }
    }
    let multiplier = f64::midpoint(low, high);
    cells()
        .map(|(count, gap)| -count * (multiplier * gap).ln_1p())
        .sum()
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => bail!("write it as ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA"),
        };
        ensure!(
            -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0,
            "ELO0 must be below ELO1, and both from -1000 to 1000"
        );
        ensure!(
            [alpha, beta]
                .iter()
                .all(|&chance| 0.0 < chance && chance < 0.5),
            "ALPHA and BETA must lie between 0 and 0.5"
        );
        Ok(Self {
            elo0,
            elo1,
            alpha,
            beta,
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
