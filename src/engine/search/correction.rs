//! Correction history: by how much searches have lately differed from the static eval, after one
//! move and after a pair of moves.

use super::margins::PLY;
use super::move_table::{MoveKey, MoveTable};
use super::tunable::{CORRECTION_RATE, LARGEST_ERROR, MOVE_CORRECTION, PAIR_CORRECTION};
use super::value::Value;

/// Corrections are stored multiplied by this, for precision.
const SCALE: i32 = 64;
/// A deeper search counts as one of this depth.
const MAX_DEPTH: i32 = 6 * PLY;

pub(super) struct Corrections(MoveTable);

impl Corrections {
    pub fn new() -> Self {
        Self(MoveTable::new())
    }

    /// To be added to the static eval after that move.
    #[inline]
    pub fn of(&self, key: MoveKey) -> Value {
        let [by_move, by_pair] = self.0.get(key);
        (by_move * MOVE_CORRECTION.get() + by_pair * PAIR_CORRECTION.get()) / (64 * SCALE)
    }

    /// A search of `depth` came out `error` above the static eval.
    pub fn record(&mut self, key: MoveKey, error: Value, depth: i32) {
        let target = error.clamp(-LARGEST_ERROR.get(), LARGEST_ERROR.get()) * SCALE;
        let rate = (depth.clamp(0, MAX_DEPTH) + PLY / 2) * CORRECTION_RATE.get();
        self.0.move_towards(key, target, rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::{Cell, Position};
    use crate::rules::{Game, Point, Rule};

    #[test]
    fn an_error_is_learnt_for_its_own_move_and_side_and_only_up_to_a_limit() {
        let mut position = Position::new(&Game::new(Default::default(), Rule::Caro));
        let [first, second] = [Point::new(7, 7), Point::new(8, 7)].map(Cell::from);
        let mut corrections = Corrections::new();
        for _ in 0..1000 {
            corrections.record(MoveKey::next(&position, first), -30_000, 999);
        }
        assert_eq!(corrections.of(MoveKey::next(&position, second)), 0);
        let weight = MOVE_CORRECTION.get() + PAIR_CORRECTION.get();
        let learnt = corrections.of(position.after(first, |next| MoveKey::last(next)));
        assert!(
            (learnt + LARGEST_ERROR.get() * weight / 64).abs() <= 1,
            "{learnt}"
        );
        position.make(second);
        assert_eq!(corrections.of(MoveKey::next(&position, first)), 0);
    }
}
