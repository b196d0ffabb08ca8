//! What is known about a game as a whole.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use crate::rules::{Game, Mark, Side};

/// A text that is empty is not known.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    /// Black's name and White's.
    pub names: [String; 2],
    pub result: Option<GameResult>,
    pub title: String,
    pub event: String,
    pub date: String,
    pub comment: String,
    /// The rule as a file spelled it, such as `Soosyrv-8`, if that is not our name for it.
    pub rule_name: String,
    /// How Black's stones are drawn.
    pub first_mark: Mark,
    /// Whether it was begun on the analysis board, so that a move at its end joins the main line.
    pub is_draft: bool,
    /// How many nodes the review searched for each move.
    pub review_nodes: Option<u64>,
}

/// As text, it is spelled as SGF's `RE` is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win(Side, Ending),
    Draw,
    /// Such as `Void`.
    Other(String),
}

/// How a game was won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// On the board, or in a way that is not stated.
    Play,
    Resignation,
    Time,
    Forfeit,
    /// Such as the margin that programs for Go expect.
    Other(String),
}

impl GameResult {
    /// The result that the board shows.
    pub fn of(game: &Game) -> Option<Self> {
        let win = |winner| Self::Win(winner, Ending::Play);
        game.is_over()
            .then(|| game.winner().map_or(Self::Draw, win))
    }

    /// Reads `1-0`, `0-1` or `1/2-1/2`, in which Black comes first.
    pub fn of_points(text: &str) -> Option<Self> {
        match &*text.replace(['–', '—', ':'], "-") {
            "1-0" => Some(Self::Win(Side::Black, Ending::Play)),
            "0-1" => Some(Self::Win(Side::White, Ending::Play)),
            "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            _ => None,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match *self {
            Self::Win(winner, _) => Some(winner),
            _ => None,
        }
    }
}

impl FromStr for GameResult {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (side, ending) = text.split_once('+').unwrap_or((text, ""));
        let ending = match &*ending.to_ascii_lowercase() {
            "" => Ending::Play,
            "r" | "resign" => Ending::Resignation,
            "t" | "time" => Ending::Time,
            "f" | "forfeit" => Ending::Forfeit,
            _ => Ending::Other(ending.into()),
        };
        Ok(match &*side.to_ascii_lowercase() {
            "b" => Self::Win(Side::Black, ending),
            "w" => Self::Win(Side::White, ending),
            "0" | "draw" if ending == Ending::Play => Self::Draw,
            _ => Self::of_points(text).unwrap_or_else(|| Self::Other(text.into())),
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (winner, ending) = match self {
            Self::Win(winner, ending) => (winner.initial(), ending),
            Self::Draw => return formatter.write_str("0"),
            Self::Other(text) => return formatter.write_str(text),
        };
        let ending = match ending {
            Ending::Play => "",
            Ending::Resignation => "R",
            Ending::Time => "T",
            Ending::Forfeit => "F",
            Ending::Other(text) => text,
        };
        write!(formatter, "{winner}+{ending}")
    }
}
