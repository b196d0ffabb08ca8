//! The study of a game: its best continuations, and a review of its moves.

mod analyst;
pub(crate) mod json;
pub(crate) mod labels;
pub(crate) mod picture;
pub(crate) mod review;
pub(crate) mod source;
mod text;

pub(crate) use analyst::{Analyst, Continuation};

use review::Review;
use source::Source;

/// All that was found out about one game. As text it is the account for a terminal.
pub(crate) struct Analysis {
    pub source: Source,
    /// From the last position, the best first. Empty once the game is over.
    pub lines: Vec<Continuation>,
    pub review: Option<Review>,
}
