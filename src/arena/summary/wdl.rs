//! Counts of wins, draws and losses.

use serde::Serialize;

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Wdl {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Wdl {
    pub fn record(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    /// From the opponent's point of view.
    pub fn reversed(mut self) -> Self {
        (self.wins, self.losses) = (self.losses, self.wins);
        self
    }

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// The share of the points, or `None` before the first game.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / f64::from(self.games()))
    }
}
