//! The commands that a front end sends to a session, and the view that it gets back.

use std::time::Duration;

use super::contest::{ActError, Contest};
use super::scoreboard::Scoreboard;
use super::search::{Decision, SearchRequest};
use super::settings::{PlaySettings, Seat};
use crate::engine::levels::Rating;
use crate::rules::{Game, Mark, MoveError, Point, Side, VoidRow};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) enum SessionCommand {
    /// A person's move.
    Play(Point),
    /// Like `Play`, but under "click twice" the first click only previews the move.
    Click(Point),
    /// Under Swap2, a person's choice.
    Take(Side),
    AddTwo,
    /// Charges the player on turn. A person's time counts while they can see the board, and the
    /// computer's while it searches.
    Elapse(Duration),
    /// The person on turn offers it. `Undo` takes an agreed draw back.
    OfferDraw,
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
    /// The answer to the request's question, or to an offer of a draw.
    Decide(Decision),
}

/// What a command did, so that a front end can print a note or move its cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Nothing beyond what the view shows.
    Quiet,
    Started,
    Undone(Point),
    Marked(Point, Marker),
    DrawDeclined,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SessionError {
    Illegal(MoveError),
    NothingToUndo,
    NothingToRedo,
    /// It is the computer's turn, a question is open, or no search was requested.
    NotNow,
    /// It does not fit the step that the Swap2 opening is at.
    InOpening,
}

impl From<ActError> for SessionError {
    fn from(error: ActError) -> Self {
        match error {
            ActError::Illegal(error) => Self::Illegal(error),
            ActError::WrongStage => Self::InOpening,
        }
    }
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

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "messages"), expect(dead_code))]
pub(crate) struct PlayerState {
    pub seat: Seat,
    /// The mark that they began the game with. Only Swap2 gives them another.
    pub home_mark: Mark,
    pub wins: u32,
}

/// All that a front end draws.
#[cfg_attr(not(all(feature = "tools", feature = "messages")), expect(dead_code))]
pub(crate) struct SessionView<'a> {
    pub game: &'a Game,
    pub contest: &'a Contest,
    pub settings: PlaySettings,
    pub score: Scoreboard,
    /// By side.
    pub players: [PlayerState; 2],
    pub computer: Option<Side>,
    pub status: GameStatus,
    /// The computer's rating in the next game, if the result of this one moves it.
    pub next_rating: Option<Rating>,
    pub marker: Option<(Point, Marker)>,
    /// Recent moves that made five or more and did not win.
    pub void_rows: Vec<(Side, Point, VoidRow)>,
    /// Whether an offer of a draw waits for its answer.
    pub offers_draw: bool,
    /// Set while the user is asked whether to give up this game. It has the new game's settings.
    pub question: Option<PlaySettings>,
    pub request: Option<SearchRequest>,
}
