//! The study of a game: its best lines and its review.

mod analyst;
mod annotation;
mod assessment;
mod board;
mod review;
#[cfg(test)]
mod tests;
pub(crate) mod wording;

pub(crate) use analyst::{Analyst, Continuation};
pub(crate) use board::AnalysisBoard;
pub use review::{Judgement, Review, ReviewedMove, review};
