//! The study of games: best lines, the review and its puzzles, the analysis board and the explorer.

mod analyst;
mod assessment;
mod review;
#[cfg(test)]
mod tests;
pub use review::{Judgement, Review, ReviewedMove, review};

#[cfg(any(feature = "tools", feature = "messages"))]
mod annotation;
#[cfg(any(feature = "tools", feature = "messages"))]
mod board;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) mod explorer;
#[cfg(feature = "messages")]
pub(crate) mod puzzle;
#[cfg(any(feature = "tools", feature = "messages"))]
mod result_count;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) mod wording;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use {
    crate::formats::tree::Continuation,
    analyst::Analyst,
    board::{AnalysisBoard, Way},
    result_count::ResultCount,
};

#[cfg(feature = "messages")]
mod edit;
#[cfg(all(test, feature = "messages"))]
mod edit_tests;
#[cfg(feature = "messages")]
pub(crate) mod standings;
#[cfg(feature = "messages")]
pub(crate) use edit::{Edit, EditError};
