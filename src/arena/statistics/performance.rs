//! A performance rating: the Elo that best explains one player's games against rated opponents.
//!
//! Only wins and losses count. On a small board or in a short game even unequal players draw, so
//! draws would pass for evidence that they are equal.

use super::elo::{DEVIATIONS_FOR_95, Estimate, score_of_elo};

/// No estimate or bound lies further than this from the first guess.
const REACH: f64 = 3000.0;

pub(crate) struct Performance {
    first_guess: f64,
    /// The opponent's rating in each game.
    opponents: Vec<f64>,
    wins: usize,
}

impl Performance {
    pub fn new(first_guess: f64) -> Self {
        Self {
            first_guess,
            opponents: Vec::new(),
            wins: 0,
        }
    }

    pub fn add(&mut self, opponent: f64, has_won: bool) {
        self.opponents.push(opponent);
        self.wins += usize::from(has_won);
    }

    /// The most likely rating. Half a win and half a loss against the first guess keep it finite.
    pub fn value(&self) -> f64 {
        self.solve(|elo| self.surplus(elo) + 0.5 - score_of_elo(elo - self.first_guess))
    }

    /// The interval holds the ratings that a score test does not reject. Without both a win and a
    /// loss it would have only one end.
    pub fn estimate(&self) -> Option<Estimate> {
        let bound = |deviations| self.solve(|elo| self.deviations_above(elo) - deviations);
        (1..self.opponents.len())
            .contains(&self.wins)
            .then(|| Estimate {
                value: self.value(),
                low: bound(DEVIATIONS_FOR_95),
                high: bound(-DEVIATIONS_FOR_95),
            })
    }

    /// By how many standard deviations the wins exceed those that a player of `elo` expects.
    pub fn deviations_above(&self, elo: f64) -> f64 {
        let variance: f64 = self.expected(elo).map(|score| score * (1.0 - score)).sum();
        self.surplus(elo) / variance.sqrt().max(f64::MIN_POSITIVE)
    }

    fn surplus(&self, elo: f64) -> f64 {
        self.wins as f64 - self.expected(elo).sum::<f64>()
    }

    fn expected(&self, elo: f64) -> impl Iterator<Item = f64> {
        (self.opponents.iter()).map(move |opponent| score_of_elo(elo - opponent))
    }

    /// Where a function that falls with the rating crosses zero, by bisection.
    fn solve(&self, function: impl Fn(f64) -> f64) -> f64 {
        let (mut elo, mut step) = (self.first_guess, REACH);
        while step > 0.001 {
            step /= 2.0;
            elo += step.copysign(function(elo));
        }
        elo
    }
}
