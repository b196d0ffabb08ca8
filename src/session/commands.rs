//! The commands that a front end sends to a session, and the view that it gets back.

use super::scoreboard::Scoreboard;
use super::settings::PlaySettings;
use crate::engine::levels::{Level, Rating};
use crate::rules::{Game, MoveError, Point, Side, VoidRow};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) enum SessionCommand {
    /// A person's move.
    Play(Point),
    /// Like `Play`, but under "click twice" the first click only previews the move.
    Click(Point),
    ClearMarker,
    /// Takes back a person's last move, with any reply to it and any result.
    Undo,
    /// Plays again what the last `Undo` took back.
    Redo,
    /// The person resigns; between friends, the one to move does. `Undo` takes it back.
    Resign,
    Hint,
    NewGame,
    /// Changes the settings. The game goes on if they allow it, and otherwise a new one starts.
    Configure(PlaySettings),
    ResetScore,
    /// Answers the view's `question`.
    GiveUp(bool),
    /// The move that the view's `request` found.
    Answer(Point),
}

/// What a command did, so that a front end can print a note or move its cursor.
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
pub(crate) enum SessionError {
    Illegal(MoveError),
    NothingToUndo,
    NothingToRedo,
    /// It is the computer's turn, a question is open, or no search was requested.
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
pub(crate) enum GameStatus {
    PersonToMove,
    ComputerToMove,
    Won(Side),
    Drawn,
}

/// A search that the session waits for: the computer's move, or a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchRequest {
    pub game: Game,
    pub level: Level,
}

/// All that a front end draws.
#[cfg_attr(not(all(feature = "tools", feature = "messages")), expect(dead_code))]
pub(crate) struct SessionView<'a> {
    pub game: &'a Game,
    pub settings: PlaySettings,
    pub score: Scoreboard,
    pub status: GameStatus,
    pub resigned: Option<Side>,
    /// The computer's rating in the next game, if the result of this one moves it.
    pub next_rating: Option<Rating>,
    pub marker: Option<(Point, Marker)>,
    /// Recent moves that made five or more and did not win.
    pub void_rows: Vec<(Side, Point, VoidRow)>,
    /// Set while the user is asked whether to give up this game. It has the new game's settings.
    pub question: Option<PlaySettings>,
    pub request: Option<SearchRequest>,
}
