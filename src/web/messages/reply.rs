//! The envelope of every reply, and the reasons for refusing a request.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::rules::MoveError;
use crate::session::{LoadError, SessionError};

/// A request gets any number of `Progress` replies, and then one of the other two.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reply<Content> {
    Progress(Content),
    Result(Content),
    Refusal(Refusal),
}

/// The page turns each code into a sentence in the user's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(
    not(feature = "server"),
    expect(dead_code, reason = "some are the server's")
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RefusalCode {
    Malformed,
    // About a move or a command.
    Taken,
    Forbidden,
    GameOver,
    NothingToUndo,
    NotNow,
    OutOfTurn,
    Watching,
    SeatsTaken,
    WrongKey,
    // About a save, a link or a file.
    DamagedSave,
    NewerSave,
    BadPosition,
    BadFile,
    Unwritable,
    // About the server.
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

/// Why a request changed nothing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Refusal {
    pub code: RefusalCode,
    /// The cause, in English.
    message: String,
}

pub(crate) fn parse<Message: DeserializeOwned>(json: &[u8]) -> Result<Message, Refusal> {
    serde_json::from_slice(json).map_err(|error| RefusalCode::Malformed.because(error))
}

impl<Content: Serialize> Reply<Content> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are all text")
    }
}

impl Refusal {
    pub fn into_json(self) -> String {
        Reply::<()>::Refusal(self).to_json()
    }
}

impl RefusalCode {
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
            MoveError::OffBoard(..) => RefusalCode::Malformed,
            MoveError::NoWeights(_) => RefusalCode::NoWeights,
            MoveError::Taken(_) => RefusalCode::Taken,
            MoveError::Forbidden(_) => RefusalCode::Forbidden,
            MoveError::GameOver => RefusalCode::GameOver,
        };
        code.because(error)
    }
}

impl From<SessionError> for Refusal {
    fn from(error: SessionError) -> Self {
        match error {
            SessionError::Illegal(error) => error.into(),
            SessionError::NothingToUndo => RefusalCode::NothingToUndo.because("no move is yours"),
            SessionError::NotNow | SessionError::NothingToRedo | SessionError::InOpening => {
                RefusalCode::NotNow.because("the game is not in a state to allow that")
            }
        }
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Newer(_) => RefusalCode::NewerSave.because(error),
            LoadError::Damaged(_) => RefusalCode::DamagedSave.because(error),
        }
    }
}
