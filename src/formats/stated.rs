//! What every reader gives.

use crate::rules::{Point, Size};

/// What a file states about one game. The moves alternate, but are not checked against a rule.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stated {
    pub size: Option<Size>,
    /// As the file spells it.
    pub rule: Option<String>,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    pub moves: Vec<Point>,
}
