//! What a search is asked about a position, beyond its best move.

use super::draws::DrawTerms;
use crate::engine::board::CellSet;

#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// MultiPV: how many of the best moves get a score of their own.
    pub multi_pv: usize,
    /// Moves to leave out, unless no other is legal.
    pub excluded: CellSet,
    /// Whether to search on when the move is forced.
    pub wants_score: bool,
    pub draws: DrawTerms,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            excluded: CellSet::default(),
            wants_score: false,
            draws: DrawTerms::default(),
        }
    }
}
