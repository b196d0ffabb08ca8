//! Ratings for any number of players: the Bradley-Terry model, fitted by Newton's method.

use std::f64::consts::LN_10;

use nalgebra::{DMatrix, DVector};

use super::elo::Estimate;
use super::pentanomial::Pentanomial;

/// Each pairing is credited with this much of a pair won and as much of a pair lost, one even
/// game in all, which keeps the rating of a player who never lost finite.
const PRIOR: f64 = 0.25;
/// A smaller pivot means a singular matrix, which rounding may keep from an exact zero.
const MIN_PIVOT: f64 = 1e-7;

/// Each player's Elo lead over the player `anchor`, or else over the average. The intervals are
/// those of that lead. `None` unless pairs of games connect all the players.
/// Each pairing holds two players' indices and the first one's results.
pub(crate) fn ratings(
    players: usize,
    pairings: &[([usize; 2], Pentanomial)],
    anchor: Option<usize>,
) -> Option<Vec<Estimate>> {
    // In natural units: a lead of 1 means odds of e to 1.
    let mut strengths = DVector::zeros(players);
    let mut fit = Fit::at(&strengths, pairings)?;
    for _ in 0..200 {
        let step = &fit.inverse_information * &fit.gradient;
        if step.amax() < 1e-9 {
            break;
        }
        // Far from the answer a full step can overshoot.
        strengths += &step / step.amax().max(1.0);
        fit = Fit::at(&strengths, pairings)?;
    }
    let rating = |player: usize| {
        let mut lead = strengths[player];
        let mut row = fit.inverse_information.row(player).into_owned();
        if let Some(anchor) = anchor {
            lead -= strengths[anchor];
            row -= fit.inverse_information.row(anchor);
        }
        let variances = (pairings.iter().zip(&fit.variances))
            .map(|(&([first, second], _), variance)| variance * (row[first] - row[second]).powi(2));
        let standard_error = variances.sum::<f64>().sqrt();
        Estimate::normal(lead, standard_error).map(|natural| natural * 400.0 / LN_10)
    };
    Some((0..players).map(rating).collect())
}

/// The derivatives of the log-likelihood at some strengths.
struct Fit {
    /// How much more each player scored than expected.
    gradient: DVector<f64>,
    /// How far each player's strength moves for a point more to each player.
    inverse_information: DMatrix<f64>,
    /// Of each pairing's total score.
    variances: Vec<f64>,
}

impl Fit {
    fn at(strengths: &DVector<f64>, pairings: &[([usize; 2], Pentanomial)]) -> Option<Self> {
        let players = strengths.len();
        let mut gradient = DVector::zeros(players);
        let mut variances = Vec::new();
        // Results fix only differences. A constant in every cell pins the average as well.
        let mut information = DMatrix::repeat(players, players, 1.0);
        for &([first, second], pairs) in pairings {
            let prior = if pairs.count() > 0.0 { PRIOR } else { 0.0 };
            let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
            let moment = |power| {
                let term = |score: f64| (score - expected).powi(power);
                pairs.sum(term) + prior * (term(0.0) + term(1.0))
            };
            gradient[first] += moment(1);
            gradient[second] -= moment(1);
            // Few pairs may show no spread, so allow for one more won and one more lost.
            let unseen = expected.powi(2) + (1.0 - expected).powi(2);
            variances.push(moment(2) + prior / PRIOR * unseen);
            let slope = moment(0) * expected * (1.0 - expected);
            for (one, other) in [(first, second), (second, first)] {
                information[(one, one)] += slope;
                information[(one, other)] -= slope;
            }
        }
        let factors = information.cholesky()?;
        let smallest_pivot = factors.l_dirty().diagonal().min().powi(2);
        (smallest_pivot >= MIN_PIVOT).then(|| Self {
            gradient,
            inverse_information: factors.inverse(),
            variances,
        })
    }
}
