//! What passes over a room's WebSocket. Every reply is the room's view, or a refusal.

use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::{As, DisplayFromStr};

use super::position::Position;
use super::{Code, Refusal, board};
use crate::rules::{Point, Rule, Size};
use crate::session::Mark;
use crate::session::room::{Action, Offer, Player, Room};

/// A room's name or a seat's secret: 128 random bits, in hexadecimal.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Token(String);

/// The first message.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Greeting {
    Join {
        secret: Token,
        /// For a room that is to be made if it does not exist.
        terms: Option<Terms>,
    },
}

#[derive(Deserialize)]
pub(crate) struct Terms {
    #[serde(with = "As::<DisplayFromStr>")]
    size: Size,
    #[serde(with = "As::<DisplayFromStr>")]
    rule: Rule,
    first: Player,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    Play {
        #[serde(with = "As::<DisplayFromStr>")]
        point: Point,
        ply: usize,
    },
    Ask(Offer),
    Agree(Offer),
    Decline,
    Resign,
}

/// How many connections a room has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Presence {
    players: [usize; 2],
    watchers: usize,
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            Ok(Self(text.to_ascii_lowercase()))
        } else {
            Err("a room's name and a secret are 32 hexadecimal digits")
        }
    }
}

impl Token {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Terms {
    pub fn room(&self, secret: &Token) -> Room {
        Room::new(self.size, self.rule, self.first, secret.as_str().into())
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        match command {
            Command::Play { point, ply } => Self::Play { point, ply },
            Command::Ask(offer) => Self::Ask(offer),
            Command::Agree(offer) => Self::Agree(offer),
            Command::Decline => Self::Decline,
            Command::Resign => Self::Resign,
        }
    }
}

impl Presence {
    /// `None` is for the watchers.
    pub fn of(&mut self, seat: Option<Player>) -> &mut usize {
        seat.map_or(&mut self.watchers, |player| {
            &mut self.players[player as usize]
        })
    }
}

pub(crate) fn parse<'a, Message: Deserialize<'a>>(json: &'a [u8]) -> Result<Message, Refusal> {
    serde_json::from_slice(json).map_err(|error| Code::Malformed.because(error))
}

/// The room as `seat` sees it.
pub(crate) fn view(room: &Room, presence: Presence, seat: Option<Player>) -> Value {
    let mark = |player| Mark::X.of(room.side(player));
    let players = Player::BOTH.map(|player| {
        json!({
            "mark": mark(player),
            "hasJoined": room.has_joined(player),
            "isHere": presence.players[player as usize] > 0,
            "wins": room.wins(player),
        })
    });
    let may_ask = |offer| seat.is_some_and(|player| room.may_ask(player, offer));
    json!({
        "board": board::view(room.game(), Mark::X),
        "position": Position::of(room.game(), Mark::X).to_query(),
        "you": seat.map(mark),
        "players": players,
        "watchers": presence.watchers,
        "offer": room.offer().map(|(player, offer)| json!({ "by": mark(player), "kind": offer })),
        "isOver": room.is_over(),
        "winner": room.winner().map(|side| Mark::X.of(side)),
        "resigned": room.resigned().map(mark),
        "mayPlay": seat.is_some_and(|player| room.may_play(player)),
        "mayUndo": may_ask(Offer::Undo),
        "mayRematch": may_ask(Offer::Rematch),
        "mayResign": seat.is_some() && room.may_resign(),
    })
}
