//! What every reader gives.

use std::collections::BTreeMap;

use crate::rules::{Point, Side, Size};

/// What a file states about one game. The moves alternate, but are not checked against a rule.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stated {
    pub size: Option<Size>,
    /// As the file spells it.
    pub rule: Option<String>,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// The stones that are there before the first move.
    pub set_up: BTreeMap<Point, Side>,
    /// How many points have been set up or cleared, counting repeats.
    pub points_put: usize,
    /// Black, if it is not stated.
    pub first_mover: Option<Side>,
    pub moves: Vec<Point>,
}
