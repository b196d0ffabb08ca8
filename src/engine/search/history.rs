//! The history heuristic: which cells have lately caused cutoffs. There are two scores: by cell
//! alone, and after the opponent's last move (countermove history).

use super::margins::{CELL_HISTORY, COUNTERMOVE_HISTORY};
use crate::engine::board::{Cell, Position};

/// Scores approach this and its negative.
const LIMIT: i32 = 1024;
/// Few of all the pairs of moves ever occur, so they share a table that stays in the cache.
const SLOTS: usize = 1 << 16;
/// The slots divided by the golden ratio, which spreads the keys evenly.
const SPREAD: usize = 40_503;

pub(super) struct History(Box<[i16; SLOTS]>);

/// Where a position's two runs of scores begin.
#[derive(Clone, Copy)]
pub(super) struct HistoryKey([usize; 2]);

impl HistoryKey {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let last = position.recent(0).map_or(0, Cell::index);
        let side = position.to_move().index();
        Self([0, 1 + last].map(|run| (2 * run + side) * SPREAD))
    }

    #[inline]
    fn slots(self, cell: Cell) -> [usize; 2] {
        self.0.map(|start| (start + cell.index()) % SLOTS)
    }
}

impl History {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// To be added to a move's score.
    #[inline]
    pub fn bonus(&self, key: HistoryKey, cell: Cell) -> i32 {
        let [by_cell, by_pair] = key.slots(cell).map(|slot| i32::from(self.0[slot]));
        (by_cell * CELL_HISTORY.get() + by_pair * COUNTERMOVE_HISTORY.get()) / LIMIT
    }

    /// `best` was good enough for a cutoff at `depth`, after the `others` were not.
    pub fn record(&mut self, key: HistoryKey, best: Cell, others: &[Cell], depth: i32) {
        let step = (4 * depth).clamp(16, 250);
        let penalised = others.iter().map(|&cell| (cell, -1));
        for (cell, sign) in penalised.chain([(best, 1)]) {
            // A pair of moves is met less often, so it must be learnt faster.
            for (slot, step) in key.slots(cell).into_iter().zip([step, 2 * step]) {
                let score = &mut self.0[slot];
                *score += (sign * step - i32::from(*score) * step / LIMIT) as i16;
            }
        }
    }
}
