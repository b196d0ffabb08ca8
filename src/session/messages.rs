//! What goes into a session, and what comes out.

use super::scoreboard::Scoreboard;
use super::settings::PlaySettings;
use crate::engine::levels::Level;
use crate::rules::{Game, MoveError, Point, Side, VoidRow};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Command {
    /// A person's move.
    Play(Point),
    /// Like `Play`, but under "click twice" the first one only shows the mark.
    Click(Point),
    ClearMarker,
    /// Takes back a person's last move, with any reply to it and any result.
    Undo,
    /// Plays again what the last `Undo` took back.
    Redo,
    /// For the person, or between friends for the one to move. `Undo` takes it back.
    Resign,
    Hint,
    NewGame,
    /// Keeps the game on the board if the settings allow it.
    Configure(PlaySettings),
    ResetScore,
    /// Answers the view's `question`.
    GiveUp(bool),
    /// The result of the view's `request`.
    Answer(Point),
}

/// What a command did, for a front end that says so or moves its cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing beyond what the view shows.
    Quiet,
    Started,
    Undone(Point),
    Marked(Point, Marker),
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Illegal(MoveError),
    NothingToUndo,
    NothingToRedo,
    /// It is the computer's turn, a question is open, or no answer was asked for.
    NotNow,
}

/// What is shown on an empty point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    /// The first of two clicks.
    Preview,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    PersonToMove,
    ComputerToMove,
    Won(Side),
    Drawn,
}

/// A search that the session waits for: the computer's move, or a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub game: Game,
    pub level: Level,
}

/// All that a front end draws.
pub(crate) struct View<'a> {
    pub game: &'a Game,
    pub settings: PlaySettings,
    pub score: Scoreboard,
    pub status: Status,
    pub resigned: Option<Side>,
    pub marker: Option<(Point, Marker)>,
    /// Recent moves that made five or more and did not win.
    pub void_rows: Vec<(Side, Point, VoidRow)>,
    /// Whether to give up the game for a new one with these settings.
    pub question: Option<PlaySettings>,
    pub request: Option<Request>,
}
