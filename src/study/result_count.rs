//! How some games ended, from one side's point of view.

use serde::Serialize;

use crate::formats::tree::GameResult;
use crate::rules::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ResultCount {
    /// Those without a result count too.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl ResultCount {
    /// One game, as `side` sees it.
    pub fn of(result: Option<&GameResult>, side: Side) -> Self {
        let winner = result.and_then(GameResult::winner);
        Self {
            games: 1,
            wins: (winner == Some(side)).into(),
            draws: (result == Some(&GameResult::Draw)).into(),
            losses: (winner == Some(!side)).into(),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.wins = self.wins.saturating_add(other.wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.losses = self.losses.saturating_add(other.losses);
    }
}
