//! Correction history: by how much searches have lately differed from the static eval, after one
//! move and after a pair of moves.

use super::margins::{CORRECTION_RATE, LARGEST_ERROR, MOVE_CORRECTION, PAIR_CORRECTION, PLY};
use super::value::Value;
use crate::engine::board::{Cell, Position};
use crate::rules::Side;

/// Corrections are kept in these parts of a unit of value.
const PARTS: i32 = 64;
const SLOTS: usize = 1 << 15;
/// The slots divided by the golden ratio, which spreads the keys evenly.
const SPREAD: usize = 20_251;
/// A deeper search counts as one of this depth.
const DEEPEST: i32 = 6 * PLY;

pub(super) struct Corrections(Box<[i16; SLOTS]>);

/// A position's two slots.
#[derive(Clone, Copy)]
pub(super) struct CorrectionKey([usize; 2]);

impl CorrectionKey {
    #[inline]
    pub fn of(position: &Position) -> Self {
        Self::new(position.to_move(), [position.recent(0), position.recent(1)])
    }

    #[inline]
    pub fn after(position: &Position, cell: Cell) -> Self {
        Self::new(!position.to_move(), [Some(cell), position.recent(0)])
    }

    #[inline]
    fn new(side: Side, recent: [Option<Cell>; 2]) -> Self {
        let [last, before] = recent.map(|cell| cell.map_or(0, Cell::index));
        Self([0, 1 + before].map(|run| ((2 * run + side.index()) * SPREAD + last) % SLOTS))
    }
}

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// To be added to a static eval.
    #[inline]
    pub fn of(&self, key: CorrectionKey) -> Value {
        let [by_move, by_pair] = key.0.map(|slot| i32::from(self.0[slot]));
        (by_move * MOVE_CORRECTION.get() + by_pair * PAIR_CORRECTION.get()) / (64 * PARTS)
    }

    /// A search of `depth` came out `error` above the static eval.
    pub fn record(&mut self, key: CorrectionKey, error: Value, depth: i32) {
        let target = error.clamp(-LARGEST_ERROR.get(), LARGEST_ERROR.get()) * PARTS;
        let rate = (depth.clamp(0, DEEPEST) + PLY / 2) * CORRECTION_RATE.get();
        // A pair of moves is met less often, so it must be learnt faster.
        for (slot, rate) in key.0.into_iter().zip([rate, 2 * rate]) {
            let correction = &mut self.0[slot];
            *correction += ((target - i32::from(*correction)) * rate / (1024 * PLY)) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Point, Rule};

    #[test]
    fn an_error_is_learnt_for_its_own_move_and_side_and_only_up_to_a_limit() {
        let mut position = Position::new(&Game::new(Default::default(), Rule::Caro));
        let [first, second] = [Point::new(7, 7), Point::new(8, 7)].map(Cell::from);
        let mut corrections = Corrections::new();
        for _ in 0..1000 {
            corrections.record(CorrectionKey::after(&position, first), -30_000, 999);
        }
        assert_eq!(corrections.of(CorrectionKey::after(&position, second)), 0);
        let weight = MOVE_CORRECTION.get() + PAIR_CORRECTION.get();
        let learnt = corrections.of(position.after(first, |next| CorrectionKey::of(next)));
        assert!(
            (learnt + LARGEST_ERROR.get() * weight / 64).abs() <= 1,
            "{learnt}"
        );
        position.make(second);
        assert_eq!(corrections.of(CorrectionKey::after(&position, first)), 0);
    }
}
