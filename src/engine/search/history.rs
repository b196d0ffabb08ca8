//! The history heuristic: which moves have lately caused cutoffs, by their cell alone and after the
//! opponent's last move (countermove history).

use super::move_table::{MoveKey, MoveTable};
use super::tunable::{CELL_HISTORY, COUNTERMOVE_HISTORY, HISTORY_RATE};
use crate::engine::board::{Cell, Position};

/// A history score stays between this and its negative.
const MAX_SCORE: i32 = 1024;

#[derive(Clone)]
pub(super) struct History(MoveTable);

impl History {
    pub fn new() -> Self {
        Self(MoveTable::new())
    }

    /// To be added to a move's score.
    #[inline]
    pub fn bonus(&self, position: &Position, cell: Cell) -> i32 {
        let [by_cell, by_pair] = self.0.get(MoveKey::next(position, cell));
        (by_cell * CELL_HISTORY.get() + by_pair * COUNTERMOVE_HISTORY.get()) / MAX_SCORE
    }

    /// `best` was good enough for a cutoff at `depth`, after the `others` were not.
    pub fn record(&mut self, position: &Position, best: Cell, others: &[Cell], depth: i32) {
        let rate = (HISTORY_RATE.get() * depth).clamp(128, 2000);
        let penalised = others.iter().map(|&cell| (cell, -MAX_SCORE));
        for (cell, target) in penalised.chain([(best, MAX_SCORE)]) {
            self.0
                .move_towards(MoveKey::next(position, cell), target, rate);
        }
    }
}
