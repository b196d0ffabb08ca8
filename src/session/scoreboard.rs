//! Games won. Draws are not counted.

use serde::{Deserialize, Serialize};

use super::settings::PlaySettings;
use crate::rules::{Mark, Side};

/// A tab that has been left for more games than this may count its game again.
const MAX_LEDGER_GAMES: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scoreboard {
    /// The user's wins and losses against the computer.
    pub wins: u32,
    pub losses: u32,
    /// Each mark's wins in games between friends. Under Swap2, a player's mark is the one that they
    /// begin with.
    pub x_wins: u32,
    pub o_wins: u32,
}

/// One of the scoreboard's counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Column {
    Wins,
    Losses,
    X,
    O,
}

/// Where each of the latest games is counted. Browser tabs share a score, and several may hold the
/// same game, which must count once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// The number of the game on the board, and of the last that any tab began.
    pub game: u32,
    pub last_game: u32,
    counted: Vec<(u32, Column)>,
}

impl Column {
    /// Where a win counts for the player with this home side.
    pub fn of(home: Side, settings: PlaySettings) -> Self {
        match (settings.first_mark.of(home), settings.computer()) {
            (Mark::X, None) => Self::X,
            (Mark::O, None) => Self::O,
            (_, Some(computer)) if home == computer => Self::Losses,
            _ => Self::Wins,
        }
    }
}

impl Scoreboard {
    pub(super) fn count(&mut self, column: Column) -> &mut u32 {
        match column {
            Column::Wins => &mut self.wins,
            Column::Losses => &mut self.losses,
            Column::X => &mut self.x_wins,
            Column::O => &mut self.o_wins,
        }
    }

    /// Moves a game from one column to another. `None` is no column.
    pub(super) fn recount(&mut self, before: Option<Column>, now: Option<Column>) {
        for (column, change) in [(before, -1), (now, 1)] {
            if let Some(count) = column.map(|column| self.count(column)) {
                *count = count.saturating_add_signed(change);
            }
        }
    }
}

impl Ledger {
    /// Moves the game on the board from one column to another, and returns whether it did. The result
    /// that one tab has counted stands, whatever another tab makes of the same game.
    pub fn recount(&mut self, before: Option<Column>, now: Option<Column>) -> bool {
        let entry = self.counted.iter().find(|&&(game, _)| game == self.game);
        if entry.map(|&(_, column)| column) != before {
            return false;
        }
        self.counted.retain(|&(game, _)| game != self.game);
        self.counted.extend(now.map(|column| (self.game, column)));
        self.counted
            .drain(..self.counted.len().saturating_sub(MAX_LEDGER_GAMES));
        true
    }

    pub fn begin_game(&mut self) {
        self.last_game = self.last_game.wrapping_add(1);
        self.game = self.last_game;
    }

    pub fn forget_results(&mut self) {
        self.counted.clear();
    }
}
