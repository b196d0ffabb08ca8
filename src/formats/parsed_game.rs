//! What the reader of each format returns.

use std::collections::BTreeMap;

use super::error::FormatError;
use crate::rules::{Point, Side, Size, Turn};

/// What a file states about one game. The turns alternate, but are not checked against a rule.
#[derive(Debug, Default)]
pub(super) struct ParsedGame {
    pub size: Option<Size>,
    /// The rule's name, as the file spells it.
    pub rule: Option<String>,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// The stones that are there before the first move.
    pub set_up: BTreeMap<Point, Side>,
    /// `None` means Black.
    pub first_mover: Option<Side>,
    pub turns: Vec<Turn>,
    /// Why the move after these turns cannot be read.
    pub bad_move: Option<anyhow::Error>,
}

impl ParsedGame {
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.turns.iter().flatten().copied()
    }

    /// The side that plays the turn at `index`.
    pub fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_mover.unwrap_or(Side::Black).index() + index) % 2]
    }

    pub fn to_move(&self) -> Side {
        self.mover(self.turns.len())
    }

    /// Keeps only the first `count` moves, or all for `None`. An unreadable move is an error only
    /// if it is to be kept.
    pub fn keep_moves(&mut self, count: Option<usize>) -> Result<(), FormatError> {
        let length = self.moves().count();
        if let Some(count) = count.filter(|&count| count <= length) {
            let mut moves = (0..self.turns.len()).filter(|&index| self.turns[index].is_some());
            let end = moves.nth(count).unwrap_or(usize::MAX);
            self.turns.truncate(end);
            return Ok(());
        }
        match (self.bad_move.take(), count) {
            (Some(error), _) => Err(FormatError::malformed(error)),
            (None, Some(_)) => Err(FormatError::TooFewMoves(length)),
            (None, None) => Ok(()),
        }
    }
}
