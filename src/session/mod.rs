//! The rules of a game between people and levels: seats, turns, undo, hints, the score and the save.
//!
//! A front end sends a [`SessionCommand`] and draws the [`SessionView`]. When the view holds a
//! [`SearchRequest`], the front end runs that search and sends the move back as a command.

mod commands;
#[cfg(feature = "server")]
pub(crate) mod room;
mod saved;
mod scoreboard;
mod settings;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use commands::{GameStatus, SessionCommand, SessionError};
pub(crate) use saved::LoadError;
pub(crate) use settings::{Opponent, SettingChanges};
pub(crate) use state::{Session, THINKING_TIME};
#[cfg(feature = "tools")]
pub(crate) use {
    commands::{Effect, Marker, SearchRequest, SessionView},
    settings::{PlaySettings, Seat},
};
