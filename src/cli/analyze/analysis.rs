//! What `analyze` prints, in whichever form.

use crate::formats::Record;
use crate::rules::{Notation, Point};
use crate::study::{Continuation, Review};

pub(super) struct Analysis {
    pub record: Record,
    pub notation: Notation,
    /// Counted from 1, when every game of a file is analysed.
    pub number: Option<usize>,
    /// From the last position, the best first. Empty once the game is over.
    pub lines: Vec<Continuation>,
    /// By line. `None` with weights that have no draw output.
    pub draw_chances: Vec<Option<f64>>,
    /// If the lines are the defences: the moves that were not looked at.
    pub unexamined: Option<Vec<Point>>,
    pub review: Option<Review>,
    pub was_interrupted: bool,
}
