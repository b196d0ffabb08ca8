//! How a game of a match ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::formats::tree::{Ending, GameResult};
use crate::rules::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Winner {
    Black,
    White,
    /// The game was drawn.
    #[serde(rename = "draw")]
    Nobody,
}

impl Winner {
    pub fn of(side: Side) -> Self {
        [Self::Black, Self::White][side.index()]
    }

    pub fn side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| Self::of(side) == self)
    }

    pub(super) fn by(self, reason: Reason) -> GameResult {
        let ending = match reason {
            Reason::Late | Reason::Hang => Ending::Time,
            _ if reason.is_forfeit() => Ending::Forfeit,
            _ => Ending::Play,
        };
        let win = |side| GameResult::Win(side, ending);
        self.side().map_or(GameResult::Draw, win)
    }
}

/// Why a game ended. From `Crash` on, the loser forfeited it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Five,
    Foul,
    FullBoard,
    StoneLimit,
    Adjudicated,
    Crash,
    Hang,
    Late,
    Illegal,
    Memory,
    Flood,
    Refusal,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        self >= Self::Crash
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
