//! The messages on a room's WebSocket: a [`Greeting`], then any number of [`RoomMessage`]s.
//! Every reply is a [`RoomView`] or a refusal.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::board::BoardView;
use super::contest_view::ContestView;
use super::position::PositionQuery;
use super::reply::{Refusal, RefusalCode};
use crate::formats::tree::Facts;
use crate::rules::Mark;
use crate::session::SessionError;
use crate::session::contest::{ContestTerms, EarlyEnd};
use crate::session::room::{Absence, Claim, Offer, Role, Room, RoomCommand, RoomError};

/// A room's name, a browser's secret or a seat's key: 128 random bits, in hexadecimal.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "String")]
pub(crate) struct RandomId(String);

/// The first message. With `terms`, the room is made if it does not exist. A newcomer takes a free
/// seat, unless they only `look`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Greeting {
    Join {
        secret: RandomId,
        terms: Option<NewRoom>,
        #[serde(default)]
        look: bool,
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NewRoom {
    #[serde(flatten)]
    pub terms: ContestTerms,
    pub first: Role,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "it is not a message of a room")]
pub(crate) enum RoomMessage {
    Command(RoomCommand),
    Seating(Seating),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Seating {
    /// On the seat that the key opens, or without one on the free seat.
    Sit { key: Option<RandomId> },
}

/// The room as one connection sees it. `you` and `key` are null for a watcher.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct RoomView {
    board: BoardView,
    position: PositionQuery,
    contest: ContestView,
    terms: ContestTerms,
    you: Option<Mark>,
    key: Option<String>,
    players: [PlayerView; 2],
    watchers: usize,
    offer: Option<OfferView>,
    declined: Option<OfferView>,
    is_over: bool,
    winner: Option<Mark>,
    resigned: Option<Mark>,
    may_play: bool,
    may_undo: bool,
    may_rematch: bool,
    may_offer_draw: bool,
    may_resign: bool,
    claims: Vec<Claim>,
    /// While the opponent is away: the milliseconds until there are more `claims`.
    claims_in: Option<u64>,
    /// After the server's start: the milliseconds until the clocks run again.
    clocks_in: u64,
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

/// `moves` is how many an undo takes back.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OfferView {
    by: Mark,
    kind: Offer,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    moves: Option<usize>,
}

/// Who is in a room.
#[derive(Clone, Copy)]
pub(crate) struct Presence {
    /// By role: `None` if the player is here, and otherwise what is left of the server's wait.
    pub wait_left: [Option<Duration>; 2],
    pub watchers: usize,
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
    pub fn absence(self, player: Role) -> Absence {
        match self.wait_left[player as usize] {
            None => Absence::None,
            Some(Duration::ZERO) => Absence::Long,
            Some(_) => Absence::Short,
        }
    }
}

impl RoomView {
    /// The room's clocks must be up to date. `pause` is for how long they will stand still.
    pub fn new(room: &Room, presence: Presence, seat: Option<Role>, pause: Duration) -> Self {
        let (contest, mark) = (room.contest(), |player| Mark::X.of(room.side(player)));
        let (game, may) = (contest.game(), |test: &dyn Fn(Role) -> bool| {
            seat.is_some_and(test)
        });
        let offer_view = |(by, kind)| OfferView {
            by: mark(by),
            kind,
            moves: (kind == Offer::Undo)
                .then(|| Some(game.moves().len() - room.undone(by)?.game().moves().len()))
                .flatten(),
        };
        let claims = |absence| {
            let is_allowed = |&claim: &Claim| may(&|player| room.may_claim(player, claim, absence));
            Vec::from_iter(
                [Claim::Win, Claim::NoResult, Claim::Seat]
                    .into_iter()
                    .filter(is_allowed),
            )
        };
        let absence = seat.map_or(Absence::None, |player| presence.absence(player.other()));
        let wait_left = seat.and_then(|player| presence.wait_left[player.other() as usize]);
        let facts = Facts {
            result: contest.result(),
            ..Facts::default()
        };
        Self {
            board: BoardView::new(game, Mark::X),
            position: PositionQuery::with_facts(game, game, &facts),
            contest: ContestView::new(contest, Mark::X, room.running_clock()),
            terms: contest.terms(),
            you: seat.map(mark),
            key: seat
                .and_then(|player| room.seats.key(player))
                .map(String::from),
            players: Role::BOTH.map(|player| PlayerView {
                mark: mark(player),
                has_joined: room.seats.is_taken(player),
                is_here: presence.absence(player) == Absence::None,
                wins: room.wins(player),
            }),
            watchers: presence.watchers,
            offer: room.offer().map(offer_view),
            declined: room.declined().map(offer_view),
            is_over: contest.is_over(),
            winner: contest.winner().map(|side| Mark::X.of(side)),
            resigned: match contest.early_end() {
                Some(EarlyEnd::Resigned(side)) => Some(Mark::X.of(side)),
                _ => None,
            },
            may_play: may(&|player| room.may_act(player)),
            may_undo: may(&|player| room.may_ask(player, Offer::Undo)),
            may_rematch: may(&|player| room.may_ask(player, Offer::Rematch)),
            may_offer_draw: may(&|player| room.may_ask(player, Offer::Draw)),
            may_resign: may(&|_| room.may_resign()),
            claims_in: (wait_left.filter(|_| claims(absence) != claims(Absence::Long)))
                .map(|left| left.as_millis() as u64),
            claims: claims(absence),
            clocks_in: pause.as_millis() as u64,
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
