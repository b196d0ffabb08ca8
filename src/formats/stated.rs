//! What every reader gives.

use std::collections::BTreeMap;

use crate::rules::{Point, Side, Size, Turn};

/// What a file states about one game. The turns alternate, but are not checked against a rule.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Stated {
    pub size: Option<Size>,
    /// As the file spells it.
    pub rule: Option<String>,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// The stones that are there before the first move.
    pub set_up: BTreeMap<Point, Side>,
    /// Black, if it is not stated.
    pub first_mover: Option<Side>,
    pub turns: Vec<Turn>,
}

impl Stated {
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.turns.iter().flatten().copied()
    }

    /// Whose the turn at `index` is.
    pub fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_mover.unwrap_or(Side::Black).index() + index) % 2]
    }

    pub fn to_move(&self) -> Side {
        self.mover(self.turns.len())
    }
}
