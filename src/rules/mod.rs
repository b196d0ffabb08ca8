//! The game itself, written to be obviously right rather than fast.
//!
//! It referees matches, and the engine's fast board is tested against it.

mod board;
mod diagram;
#[cfg(test)]
pub(crate) mod fixtures;
mod game;
mod geometry;
mod mark;
mod notation;
mod parse_error;
mod referee;
mod rule;
mod score;
mod stone;
#[cfg(test)]
mod tests;

pub use board::MoveError;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use game::VoidRow;
pub use game::{Game, IllegalMove, Outcome};
pub(crate) use geometry::DIRECTIONS;
pub use geometry::{Point, Size};
pub(crate) use mark::Mark;
pub(crate) use notation::{MoveNumber, Notation, Rows, Turn};
pub use notation::{format_moves, parse_moves};
pub use parse_error::ParseError;
pub(crate) use parse_error::quote;
#[cfg(feature = "messages")]
pub(crate) use referee::Foul;
pub use rule::Rule;
pub use score::Score;
pub(crate) use score::VALUE_UNIT;
pub use stone::{Side, Stone};
