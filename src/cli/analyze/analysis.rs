//! What `analyze` prints, in whichever form.

use crate::formats::Record;
use crate::study::{Continuation, Review};

pub(super) struct Analysis {
    pub record: Record,
    /// From the last position, the best first. Empty once the game is over.
    pub lines: Vec<Continuation>,
    pub review: Option<Review>,
}
