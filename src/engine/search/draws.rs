//! What a draw is worth to each side, and when the referee declares one.

use crate::engine::board::{MAX_PLY, Position};
use crate::engine::nnue::DrawWorth;
use crate::rules::Side;

/// Up to this, a draw stays well clear of a loss in the search's values.
pub(crate) const MAX_CONTEMPT: i8 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DrawTerms {
    /// By how many hundredths of a point a draw is worth less than a half to Black, and more to White.
    black_contempt: i8,
    /// The game is drawn once the board holds this many stones.
    last_stone: Option<usize>,
}

impl DrawTerms {
    /// `contempt` is that of `side`.
    pub fn new(side: Side, contempt: i8, last_stone: Option<usize>) -> Self {
        let black_contempt = match side {
            Side::Black => contempt,
            Side::White => -contempt,
        };
        Self {
            black_contempt,
            last_stone,
        }
    }

    /// By side.
    pub(super) fn worths(self) -> [DrawWorth; 2] {
        [-self.black_contempt, self.black_contempt]
            .map(|hundredths| DrawWorth::of(0.5 + f64::from(hundredths) / 100.0))
    }

    /// The last ply of a search from `root` at which a five counts. A game that has gone on past its
    /// last stone evidently has no such limit.
    pub(super) fn last_ply(self, root: &Position) -> Option<usize> {
        let stones = root.size().area() - root.empty_count();
        (self.last_stone?.checked_sub(stones)).filter(|plies| (1..MAX_PLY).contains(plies))
    }
}
