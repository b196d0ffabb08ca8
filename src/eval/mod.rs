//! How good a position is, and how promising a move: both are sums of table entries by [`Mix`].

use std::sync::LazyLock;

use crate::game::Side;
use crate::pattern::{Mix, Shape};
use crate::position::{Cell, MAX_PLY, Position};

/// What a cell is worth to a side for each line's shape.
const WORTH: [i32; Shape::COUNT] = [0, 0, 0, 1, 1, 4, 5, 6, 5, 6, 14, 16, 12, 14, 40, 60];

/// By mix. Shapes that cross are worth more than their sum.
static WORTHS: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let mut worths = vec![0; Mix::SPAN];
    for (mix, shapes) in Mix::all() {
        let [best, second, third, fourth] = shapes.map(|shape| WORTH[shape as usize]);
        worths[mix.index()] = best + second + third + fourth + best.min(16) * (second + third) / 4;
    }
    worths
});

#[derive(Clone, Copy, Default)]
struct Sums {
    /// Of the position that they belong to.
    hash: u64,
    by_side: [i32; 2],
}

/// Keeps sums for each ply, and catches up with the position only when a value is asked for.
pub(crate) struct Evaluator {
    worths: &'static [i32],
    sums: Vec<Sums>,
}

impl Evaluator {
    pub fn new(position: &Position) -> Self {
        let worths = &WORTHS[..];
        let sum = |side| {
            position
                .empty_cells()
                .iter()
                .map(|cell| worths[position.mix(cell, side).index()])
                .sum()
        };
        let mut sums = vec![Sums::default(); MAX_PLY + 1];
        sums[position.ply()] = Sums {
            hash: position.hash(),
            by_side: Side::BOTH.map(sum),
        };
        Self { worths, sums }
    }

    /// For the side to move.
    pub fn value(&mut self, position: &Position) -> i32 {
        let mut ply = position.ply();
        while self.sums[ply].hash != position.hash_at(ply) {
            ply -= 1;
        }
        let mut by_side = self.sums[ply].by_side;
        for ply in ply..position.ply() {
            for change in position.changes(ply) {
                for (side, sum) in by_side.iter_mut().enumerate() {
                    *sum += self.worths[change.new[side].index()]
                        - self.worths[change.old[side].index()];
                }
            }
            self.sums[ply + 1] = Sums {
                hash: position.hash_at(ply + 1),
                by_side,
            };
        }
        let us = position.to_move();
        by_side[us.index()] * 5 / 4 - by_side[(!us).index()]
    }

    /// Scores the moves of the side to move; higher is more promising.
    pub fn move_scorer(&self, position: &Position) -> impl Fn(Cell) -> i32 {
        let us = position.to_move();
        move |cell| {
            3 * self.worths[position.mix(cell, us).index()]
                + 2 * self.worths[position.mix(cell, !us).index()]
        }
    }
}
