//! A room as the database stores it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Offer, Role, Room, Seats};
use crate::session::contest::{ContestTerms, EarlyEnd, SavedContest};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRoom {
    #[serde(flatten)]
    terms: ContestTerms,
    #[serde(flatten)]
    contest: SavedContest,
    #[serde(flatten)]
    seats: Seats,
    /// The opener.
    black: Role,
    earlier_wins: [u32; 2],
    resigned: Option<Role>,
    offer: Option<(Role, Offer)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    declined: Option<(Role, Offer)>,
    /// In milliseconds of the server's time.
    #[serde(default)]
    charged_until: u64,
}

impl From<Room> for SavedRoom {
    fn from(room: Room) -> Self {
        let (contest, resigned) = SavedContest::of(&room.contest);
        Self {
            terms: room.contest.terms(),
            contest,
            black: room.opener,
            earlier_wins: room.earlier_wins,
            resigned: (Role::BOTH.into_iter()).find(|&it| Some(room.side(it)) == resigned),
            offer: room.offer,
            declined: room.declined,
            charged_until: room.charged_until.as_millis() as u64,
            seats: room.seats,
        }
    }
}

impl TryFrom<SavedRoom> for Room {
    type Error = anyhow::Error;

    fn try_from(saved: SavedRoom) -> anyhow::Result<Self> {
        let mut room = Self {
            contest: saved.contest.restore(saved.terms)?,
            seats: saved.seats,
            opener: saved.black,
            earlier_wins: saved.earlier_wins,
            offer: saved.offer,
            declined: saved.declined,
            charged_until: Duration::from_millis(saved.charged_until),
        };
        if let Some(loser) = saved.resigned {
            room.contest.end(EarlyEnd::Resigned(room.side(loser)));
        }
        Ok(room)
    }
}
