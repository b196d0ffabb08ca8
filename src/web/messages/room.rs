//! The messages on a room's WebSocket: a [`Greeting`], then any number of `RoomCommand`s.
//! Every reply is a [`RoomView`] or a refusal.

use serde::{Deserialize, Serialize};

use super::board::BoardView;
use super::position::PositionQuery;
use super::reply::{Refusal, RefusalCode};
use crate::formats::tree::{Ending, Facts, GameResult};
use crate::rules::{Mark, Rule, Size};
use crate::session::SessionError;
use crate::session::room::{Offer, Role, Room, RoomError};

/// A room's name or a seat's secret: 128 random bits, in hexadecimal.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub(crate) struct RandomId(String);

/// The first message. With `terms`, the room is made if it does not exist.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Greeting {
    Join {
        secret: RandomId,
        terms: Option<NewRoom>,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NewRoom {
    pub size: Size,
    pub rule: Rule,
    pub first: Role,
}

/// The room as one connection sees it. `you` is null for a watcher.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct RoomView {
    board: BoardView,
    position: PositionQuery,
    you: Option<Mark>,
    players: [PlayerView; 2],
    watchers: usize,
    offer: Option<OfferView>,
    is_over: bool,
    winner: Option<Mark>,
    resigned: Option<Mark>,
    may_play: bool,
    may_undo: bool,
    may_rematch: bool,
    may_resign: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PlayerView {
    mark: Mark,
    has_joined: bool,
    is_here: bool,
    wins: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OfferView {
    by: Mark,
    kind: Offer,
}

/// How many connections a room has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Presence {
    players: [usize; 2],
    watchers: usize,
}

impl TryFrom<String> for RandomId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            Ok(Self(text.to_ascii_lowercase()))
        } else {
            Err("a room's name and a secret are 32 hexadecimal digits")
        }
    }
}

impl RandomId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Presence {
    /// The count for a seat, or with `None` for the watchers.
    pub fn count(&mut self, seat: Option<Role>) -> &mut usize {
        seat.map_or(&mut self.watchers, |role| &mut self.players[role as usize])
    }
}

impl RoomView {
    pub fn new(room: &Room, presence: Presence, seat: Option<Role>) -> Self {
        let mark = |player| Mark::X.of(room.side(player));
        let may_ask = |offer| seat.is_some_and(|player| room.may_ask(player, offer));
        let offer_view = |(by, kind)| OfferView { by: mark(by), kind };
        let facts = Facts {
            result: room
                .resigned()
                .map(|loser| GameResult::Win(!room.side(loser), Ending::Resignation)),
            ..Facts::default()
        };
        Self {
            board: BoardView::new(room.game(), Mark::X),
            position: PositionQuery::with_facts(room.game(), room.game(), &facts),
            you: seat.map(mark),
            players: Role::BOTH.map(|player| PlayerView {
                mark: mark(player),
                has_joined: room.has_joined(player),
                is_here: presence.players[player as usize] > 0,
                wins: room.wins(player),
            }),
            watchers: presence.watchers,
            offer: room.offer().map(offer_view),
            is_over: room.is_over(),
            winner: room.winner().map(|side| Mark::X.of(side)),
            resigned: room.resigned().map(mark),
            may_play: seat.is_some_and(|player| room.may_play(player)),
            may_undo: may_ask(Offer::Undo),
            may_rematch: may_ask(Offer::Rematch),
            may_resign: seat.is_some() && room.may_resign(),
        }
    }
}

impl From<RoomError> for Refusal {
    fn from(error: RoomError) -> Self {
        match error {
            RoomError::Illegal(error) => error.into(),
            RoomError::OutOfTurn => RefusalCode::OutOfTurn.because("it is the other player's move"),
            RoomError::NotNow => SessionError::NotNow.into(),
        }
    }
}
