//! The study of a game: best lines, forced wins and the review. It gives data, not text.

mod analyst;
mod board;
mod review;
mod solve;

pub(crate) use analyst::{Analyst, Continuation};
pub(crate) use board::AnalysisBoard;
pub use review::{Judgement, Review, ReviewedMove, review};
pub use solve::{SolveOptions, SolveReport, solve};
