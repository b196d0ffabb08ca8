//! Why a request changed nothing.

use std::fmt::Display;

use serde::Serialize;

use crate::rules::MoveError;
use crate::session::room::Objection;
use crate::session::{self, LoadError};

/// The page has a sentence for each, in every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Code {
    Malformed,
    // Of play.
    Taken,
    Forbidden,
    GameOver,
    NothingToUndo,
    NotNow,
    OutOfTurn,
    Watching,
    // Of what the user keeps or brings.
    DamagedSave,
    NewerSave,
    BadPosition,
    BadFile,
    Unwritable,
    // Of the server.
    NoSuchRoom,
    ForeignHost,
    ForeignOrigin,
    TooLarge,
    TooFast,
    TooSlow,
    TooManyRooms,
    TooManyConnections,
    Full,
    Busy,
    NoWeights,
    Storage,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Refusal {
    pub code: Code,
    /// The cause, in English.
    message: String,
}

impl Code {
    pub fn because(self, cause: impl Display) -> Refusal {
        Refusal {
            code: self,
            message: format!("{cause:#}"),
        }
    }
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Self {
        let code = match error {
            MoveError::OffBoard(..) => Code::Malformed,
            MoveError::NoWeights(_) => Code::NoWeights,
            MoveError::Taken(_) => Code::Taken,
            MoveError::Forbidden(_) => Code::Forbidden,
            MoveError::GameOver => Code::GameOver,
        };
        code.because(error)
    }
}

impl From<session::Refusal> for Refusal {
    fn from(refusal: session::Refusal) -> Self {
        match refusal {
            session::Refusal::Illegal(error) => error.into(),
            session::Refusal::NothingToUndo => Code::NothingToUndo.because("no move is yours"),
            session::Refusal::NotNow | session::Refusal::NothingToRedo => Objection::NotNow.into(),
        }
    }
}

impl From<Objection> for Refusal {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Illegal(error) => error.into(),
            Objection::OutOfTurn => Code::OutOfTurn.because("it is the other player's move"),
            Objection::NotNow => Code::NotNow.because("the game is not in a state to allow that"),
        }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Newer(_) => Code::NewerSave.because(error),
            LoadError::Damaged(_) => Code::DamagedSave.because(error),
        }
    }
}
