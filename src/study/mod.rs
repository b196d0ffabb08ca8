//! The study of a game: best lines, forced wins and the review.

mod analyst;
mod annotation;
mod assessment;
mod board;
mod review;
mod solve;
#[cfg(test)]
mod tests;
pub(crate) mod wording;

pub(crate) use analyst::{Analyst, Continuation, Follower};
pub(crate) use board::AnalysisBoard;
pub use review::{Judgement, Review, ReviewedMove, review};
pub(crate) use solve::Goal;
pub use solve::{SolveOptions, SolveReport, solve};
