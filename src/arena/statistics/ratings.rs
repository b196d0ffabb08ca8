//! Ratings for any number of players: the Bradley-Terry model, fitted by Newton's method.

use std::f64::consts::LN_10;

use super::{Estimate, Pentanomial};

/// Each pairing is credited with this much of a pair won and as much of a pair lost, one even
/// game in all, which keeps the rating of a player who never lost finite.
const PRIOR: f64 = 0.25;

type Matrix = Vec<Vec<f64>>;

/// Elo ratings that average zero, or `None` unless pairs of games connect all the players.
/// Each duel holds two players' indices and the first one's results.
pub(crate) fn ratings(
    players: usize,
    duels: &[([usize; 2], Pentanomial)],
) -> Option<Vec<Estimate>> {
    // In natural units: a lead of 1 means odds of e to 1.
    let mut strengths = vec![0.0; players];
    let mut fit = Fit::at(&strengths, duels)?;
    for _ in 0..200 {
        let steps: Vec<_> = fit
            .response
            .iter()
            .map(|row| dot(row, &fit.surplus))
            .collect();
        let longest = steps
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        if longest < 1e-9 {
            break;
        }
        // Far from the answer a full step can overshoot.
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        fit = Fit::at(&strengths, duels)?;
    }
    let rating = |(strength, response): (f64, &Vec<f64>)| {
        let variances = duels
            .iter()
            .zip(&fit.noise)
            .map(|(&([first, second], _), noise)| {
                noise * (response[first] - response[second]).powi(2)
            });
        let standard_error = variances.sum::<f64>().sqrt();
        Estimate::normal(strength, standard_error).map(|natural| natural * 400.0 / LN_10)
    };
    Some(
        strengths
            .into_iter()
            .zip(&fit.response)
            .map(rating)
            .collect(),
    )
}

/// How well some strengths explain the results.
struct Fit {
    /// How much more each player scored than expected.
    surplus: Vec<f64>,
    /// How far each player's strength moves for a point more to each player.
    response: Matrix,
    /// The variance of each duel's total.
    noise: Vec<f64>,
}

impl Fit {
    fn at(strengths: &[f64], duels: &[([usize; 2], Pentanomial)]) -> Option<Self> {
        let players = strengths.len();
        let mut surplus = vec![0.0; players];
        let mut noise = Vec::new();
        // Results fix only differences. A constant in every cell pins the average as well.
        let mut slopes = vec![vec![1.0; players]; players];
        for &([first, second], pairs) in duels {
            let prior = if pairs.count() > 0.0 { PRIOR } else { 0.0 };
            let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
            let moment = |power| {
                let term = |score: f64| (score - expected).powi(power);
                pairs.sum(term) + prior * (term(0.0) + term(1.0))
            };
            surplus[first] += moment(1);
            surplus[second] -= moment(1);
            // Few pairs may show no spread, so allow for one more won and one more lost.
            let unseen = expected.powi(2) + (1.0 - expected).powi(2);
            noise.push(moment(2) + prior / PRIOR * unseen);
            let slope = moment(0) * expected * (1.0 - expected);
            for (one, other) in [(first, second), (second, first)] {
                slopes[one][one] += slope;
                slopes[one][other] -= slope;
            }
        }
        let response = invert(slopes)?;
        Some(Self {
            surplus,
            response,
            noise,
        })
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Matrix) -> Option<Matrix> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            for (cell, pivot_cell) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * pivot_cell;
            }
        }
        matrix[index] = pivot_row;
    }
    Some(matrix)
}
