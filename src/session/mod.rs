//! People playing: seats, turns, undo, hints, the score and the saved state.
//!
//! A front end sends a [`Command`] and draws the [`View`]. When the view holds a [`Request`], the
//! front end runs that search, on whatever thread it has, and sends the answer as a command.

mod mark;
mod messages;
pub(crate) mod room;
mod saved;
mod scoreboard;
mod settings;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use mark::Mark;
pub(crate) use messages::{Command, Effect, Marker, Refusal, Request, Status, View};
pub(crate) use saved::LoadError;
pub(crate) use settings::{Changes, Opponent, PlaySettings, Seat};
pub(crate) use state::{Session, THINKING_TIME};
