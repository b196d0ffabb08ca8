//! What `analyze` prints, in whichever form.

use crate::cli::game_files::GamePlace;
use crate::formats::Record;
use crate::rules::{Notation, Point};
use crate::study::{Continuation, Review};

pub(super) struct Analysis {
    pub record: Record,
    pub notation: Notation,
    /// Only when several games may be analysed.
    pub place: Option<GamePlace>,
    /// Whether they are from several files.
    pub names_file: bool,
    /// From the last position, the best first. Empty once the game is over.
    pub lines: Vec<Continuation>,
    /// By line. `None` with weights that have no draw output.
    pub draw_chances: Vec<Option<f64>>,
    /// If the lines are the defences: the moves that were not looked at.
    pub unexamined: Option<Vec<Point>>,
    pub review: Option<Review>,
    /// For each move of the review, unless it was limited by time.
    pub review_nodes: Option<u64>,
    pub was_interrupted: bool,
}
