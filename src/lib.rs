//! A five-in-a-row engine for Caro, Gomoku and Renju.
//!
//! A [`Game`] holds the position and referees it; an [`Engine`] chooses moves within [`Limits`].
//! A [`Record`] is a game file, and [`solve`] and [`review`] study a game.
//!
//! ```
//! use fivestone::{Engine, Game, Limits, Rule, Size, parse_moves};
//!
//! let mut game = Game::from_moves(Size::default(), Rule::Caro, &parse_moves("h8 i9")?)?;
//! let mut limits = Limits::default();
//! limits.nodes = Some(10_000);
//! let best = Engine::new().think(&game, &limits, &mut ())?.best_move();
//! game.play(best)?;
//! println!("{game}X played {}", best.name(game.size()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The core: no files, terminal or argument parser. Each module uses only those above it.
mod rules;

mod formats;

mod engine;

mod study;

#[cfg(any(feature = "tools", feature = "messages"))]
mod session;

// Plumbing for the rest.
mod files;
#[cfg(feature = "tools")]
mod jobs;
#[cfg(feature = "tools")]
mod svg;

// The front ends.
/// Public for the binaries alone: not part of the library's interface.
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(feature = "messages")]
mod web;

// The workshop.
#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
mod training;

/// Public for the binaries alone: not part of the library's interface.
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;

pub use engine::Engine;
pub use engine::levels::{Level, Rating};
pub use engine::nnue::{Weights, WeightsError};
pub use engine::search::{Control, Limits, Line, Observer, Report, Score};
pub use engine::solver::{Attack, Goal, Proof, ProofStep, Solution};
pub use engine::solver::{SolveOptions, SolveReport, solve};
pub use formats::{Format, FormatError, ReadOptions, Record};
pub use rules::{
    Game, IllegalMove, MoveError, Outcome, ParseError, Point, Rule, Side, Size, Stone,
};
pub use rules::{format_moves, parse_moves};
pub use study::{Judgement, Review, ReviewedMove, review};
