//! Which cells have lately been good moves for each side, anywhere in the tree.

use crate::game::Side;
use crate::position::Cell;

/// Scores approach this and its negative.
const LIMIT: i32 = 1024;
/// The most that is added to a move's score.
const WEIGHT: i32 = 200;

pub(super) struct History(Box<[[i32; Cell::COUNT]; 2]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; _]; _]))
    }

    /// To be added to a move's score.
    #[inline]
    pub fn bonus(&self, side: Side, cell: Cell) -> i32 {
        self.0[side.index()][cell.index()] * WEIGHT / LIMIT
    }

    /// `best` was good enough for a cutoff at `depth`, after the `others` were not.
    pub fn record(&mut self, side: Side, best: Cell, others: &[Cell], depth: i32) {
        let step = (4 * depth).clamp(0, 400);
        for (cell, change) in others
            .iter()
            .map(|&cell| (cell, -step))
            .chain([(best, step)])
        {
            let score = &mut self.0[side.index()][cell.index()];
            *score += change - *score * step / LIMIT;
        }
    }
}
