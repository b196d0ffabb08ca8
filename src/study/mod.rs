//! The study of a game: its best lines and its review.

mod analyst;
#[cfg(any(feature = "tools", feature = "messages"))]
mod annotation;
mod assessment;
#[cfg(any(feature = "tools", feature = "messages"))]
mod board;
mod review;
#[cfg(test)]
mod tests;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) mod wording;

#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use analyst::{Analyst, Continuation};
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use board::AnalysisBoard;
pub use review::{Judgement, Review, ReviewedMove, review};
