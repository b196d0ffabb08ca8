//! Games won. Draws are not counted.

use serde::{Deserialize, Serialize};

use super::settings::PlaySettings;
use crate::rules::Mark;
use crate::rules::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scoreboard {
    /// The user's wins and losses against the computer.
    pub wins: u32,
    pub losses: u32,
    /// Each mark's wins in games between friends.
    pub x_wins: u32,
    pub o_wins: u32,
}

impl Scoreboard {
    /// Adds `change` to the winner's count.
    pub(super) fn count(&mut self, winner: Side, settings: PlaySettings, change: i32) {
        let count = match (settings.first_mark.of(winner), settings.computer()) {
            (Mark::X, None) => &mut self.x_wins,
            (Mark::O, None) => &mut self.o_wins,
            (_, Some(computer)) if winner == computer => &mut self.losses,
            _ => &mut self.wins,
        };
        *count = count.saturating_add_signed(change);
    }
}
