//! A five-in-a-row engine for Caro, Gomoku and Renju.

mod game;

#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tools")]
mod record;

pub use game::{Game, MoveError, Outcome, ParseError, Point, Rule, Side, Size, Stone};
