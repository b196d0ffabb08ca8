//! A five-in-a-row engine for Caro, Gomoku and Renju.
//!
//! A [`Game`] holds the position and referees it; an [`Engine`] chooses moves within [`Limits`].

// Some of the crate serves only the tools; the default build is the one that checks for dead code.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod rules;

mod engine;

mod files;

/// Public for the binaries alone: not part of the library's interface.
#[doc(hidden)]
pub mod protocol;

#[cfg(feature = "tools")]
mod formats;

#[cfg(feature = "tools")]
mod arena;

#[cfg(feature = "tools")]
mod study;

#[cfg(feature = "tools")]
mod terminal;

#[cfg(feature = "tools")]
mod training;

/// Public for the binaries alone: not part of the library's interface.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;

pub use engine::Engine;
pub use engine::levels::Level;
pub use engine::nnue::{Weights, WeightsError};
pub use engine::search::{Control, Limits, Line, Observer, Report, Score};
pub use rules::{Game, MoveError, Outcome, ParseError, Point, Rule, Side, Size, Stone};
