//! Two numbers for each move: one for the move alone, and one for it as a reply to the move before.

use crate::engine::board::{Cell, Position};
use crate::rules::Side;

/// Few of all the pairs of moves ever occur, so they share a table that stays in the cache.
const SLOTS: usize = 1 << 15;
/// The slots divided by the golden ratio, which spreads the keys evenly.
const HASH_MULTIPLIER: usize = 20_251;

/// A move's two slots.
#[derive(Clone, Copy)]
pub(super) struct MoveKey([usize; 2]);

impl MoveKey {
    /// Of the move that led to the position.
    #[inline]
    pub fn last(position: &Position) -> Self {
        Self::new(!position.to_move(), position.recent(0), position.recent(1))
    }

    /// Of a move that could be made in the position.
    #[inline]
    pub fn next(position: &Position, cell: Cell) -> Self {
        Self::new(position.to_move(), Some(cell), position.recent(0))
    }

    #[inline]
    fn new(side: Side, cell: Option<Cell>, before: Option<Cell>) -> Self {
        let [cell, before] = [cell, before].map(|cell| cell.map_or(0, Cell::index));
        Self(
            [0, 1 + before]
                .map(|group| ((2 * group + side.index()) * HASH_MULTIPLIER + cell) % SLOTS),
        )
    }
}

#[derive(Clone)]
pub(super) struct MoveTable(Box<[i16; SLOTS]>);

impl MoveTable {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn get(&self, key: MoveKey) -> [i32; 2] {
        key.0.map(|slot| self.0[slot].into())
    }

    /// Moves the numbers towards `target`, the first by `rate` 8,192ths of the way.
    #[inline]
    pub fn move_towards(&mut self, key: MoveKey, target: i32, rate: i32) {
        // A pair of moves is met less often, so it must be learnt faster.
        for (slot, rate) in key.0.into_iter().zip([rate, 2 * rate]) {
            let number = &mut self.0[slot];
            *number += ((target - i32::from(*number)) * rate / 8192) as i16;
        }
    }
}
