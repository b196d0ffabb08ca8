//! The rules of a game between people and levels: seats, turns, clocks, undo, hints, the score and
//! the save.
//!
//! A front end sends a [`SessionCommand`] and draws the [`SessionView`]. When the view holds a
//! [`SearchRequest`], the front end runs that search and sends the answer back as a command. It also
//! tells the session how much time has passed, so nothing here reads a clock.

mod commands;
pub(crate) mod contest;
#[cfg(feature = "server")]
pub(crate) mod room;
mod saved;
mod scoreboard;
mod search;
mod settings;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use commands::{Effect, GameStatus, SessionCommand, SessionError};
pub(crate) use saved::LoadError;
pub(crate) use search::Decision;
#[cfg(feature = "messages")]
pub(crate) use search::Question;
pub(crate) use search::THINKING_TIME;
pub(crate) use settings::{Opponent, Seat, SettingChanges};
pub(crate) use state::Session;
#[cfg(feature = "tools")]
pub(crate) use {
    commands::{Marker, SessionView},
    search::SearchRequest,
    settings::PlaySettings,
};
