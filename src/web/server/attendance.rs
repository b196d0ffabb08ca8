//! A room as it is now, with who is connected to it, and since when a player has not been.

use std::time::{Duration, Instant};

use fxhash::FxHashMap;

use crate::session::room::{Role, Room};
use crate::web::messages::room::{Presence, RandomId};
use crate::web::messages::{Refusal, RefusalCode};

/// Counted apart, so that watchers cannot keep a player out.
const MAX_WATCHERS: usize = 50;
const MAX_CONNECTIONS_TO_A_SEAT: usize = 8;

#[derive(Default)]
pub(super) struct Attendance {
    /// `None` until it has been loaded or made.
    room: Option<Room>,
    /// By each browser's secret. A seat can move, so who is a player is looked up each time.
    connections: FxHashMap<RandomId, usize>,
    /// By role. A player who was gone before anyone came counts as away from then.
    away_since: [Option<Instant>; 2],
}

impl Attendance {
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// Whether `secret` may open one more connection to `room`.
    pub fn admit(&self, room: &Room, secret: &RandomId) -> Result<(), Refusal> {
        let seat = room.seats.role_of(secret.as_str());
        // Whoever has come to take the free seat must get in.
        let spare = MAX_CONNECTIONS_TO_A_SEAT * usize::from(!room.seats.are_taken());
        let (max, kind) = match seat {
            Some(_) => (MAX_CONNECTIONS_TO_A_SEAT, "connections to this seat"),
            None => (MAX_WATCHERS + spare, "watchers"),
        };
        match self.count(room, seat) < max {
            true => Ok(()),
            false => Err(RefusalCode::Full.because(format!("the room has {max} {kind}"))),
        }
    }

    pub fn enter(&mut self, secret: &RandomId, room: Room) {
        *self.connections.entry(secret.clone()).or_default() += 1;
        self.set_room(room);
    }

    pub fn leave(&mut self, secret: &RandomId) {
        self.connections
            .entry(secret.clone())
            .and_modify(|count| *count -= 1);
        self.connections.retain(|_, count| *count > 0);
        self.note_absences();
    }

    pub fn set_room(&mut self, room: Room) {
        self.room = Some(room);
        self.note_absences();
    }

    /// `wait` is for how long a player may be away before the other can claim the game.
    pub fn presence(&self, now: Instant, wait: Duration) -> Presence {
        let wait_left = |since| wait.saturating_sub(now.saturating_duration_since(since));
        Presence {
            wait_left: self.away_since.map(|since| since.map(wait_left)),
            watchers: self.room().map_or(0, |room| self.count(room, None)),
        }
    }

    /// The connections to a seat, or with `None` those of the watchers.
    fn count(&self, room: &Room, seat: Option<Role>) -> usize {
        let is_wanted = |(secret, _): &(&RandomId, _)| room.seats.role_of(secret.as_str()) == seat;
        self.connections
            .iter()
            .filter(is_wanted)
            .map(|(_, count)| count)
            .sum()
    }

    fn note_absences(&mut self) {
        self.away_since = Role::BOTH.map(|player| {
            let is_away = self.count(self.room()?, Some(player)) == 0;
            is_away.then(|| self.away_since[player as usize].unwrap_or_else(Instant::now))
        });
    }
}
