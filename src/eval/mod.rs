//! How good a position is, and how promising a move: both are sums of fitted table entries.

pub(crate) mod features;
#[cfg(test)]
mod tests;
mod weights;

use crate::game::Side;
use crate::pattern::Mix;
use crate::position::{Cell, MAX_PLY, Position};
use crate::tactics::Danger;
use features::{Offset, Section, Table, VALUE_UNIT};
use weights::Lanes;
pub(crate) use weights::Weights;

/// The lanes wrap, so only the final sum has to fit.
#[derive(Clone, Copy, Default)]
struct Sums {
    lanes: Lanes,
    /// Of the position that they belong to.
    hash: u64,
}

/// Keeps sums for each ply, and catches up with the position only when a value is asked for.
pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    sums: Vec<Sums>,
}

impl<'a> Evaluator<'a> {
    /// For `position`, with no moves made on it yet, and whatever is played from there.
    pub fn new(weights: &'a Weights, position: &Position) -> Self {
        let mut evaluator = Self {
            weights,
            sums: vec![Sums::default(); MAX_PLY + 1],
        };
        let lanes = position
            .empty_cells()
            .iter()
            .fold(Lanes::default(), |lanes, cell| {
                evaluator.shift(
                    lanes,
                    [Mix::default(); 2],
                    Side::BOTH.map(|side| position.mix(cell, side)),
                )
            });
        evaluator.sums[0] = Sums {
            lanes,
            hash: position.hash(),
        };
        evaluator
    }

    #[inline]
    fn shift(&self, mut lanes: Lanes, old: [Mix; 2], new: [Mix; 2]) -> Lanes {
        for (side, rows) in self.weights.lanes.iter().enumerate() {
            let (old, new) = (&rows[old[side].index()], &rows[new[side].index()]);
            for lane in 0..lanes.len() {
                lanes[lane] = lanes[lane].wrapping_add(new[lane]).wrapping_sub(old[lane]);
            }
        }
        lanes
    }

    /// For the side to move.
    pub fn value(&mut self, position: &Position, danger: Danger) -> i32 {
        let mut known = position.ply();
        while self.sums[known].hash != position.hash_at(known) {
            known -= 1;
        }
        let mut lanes = self.sums[known].lanes;
        for ply in known..position.ply() {
            lanes = position.changes(ply).iter().fold(lanes, |lanes, change| {
                self.shift(lanes, change.old, change.new)
            });
            self.sums[ply + 1] = Sums {
                lanes,
                hash: position.hash_at(ply + 1),
            };
        }
        let section = Section::of(position, danger);
        let by_cells = lanes[weights::lane(position.to_move(), section.phase)];
        (i32::from(by_cells) + i32::from(self.weights.list()[section.context_feature(position)]))
            / VALUE_UNIT
    }

    /// Scores the moves of the side to move, in [`features::POLICY_UNIT`].
    #[inline]
    pub fn move_scorer<'position>(
        &self,
        position: &'position Position,
        danger: Danger,
    ) -> impl Fn(Cell) -> i32 + use<'a, 'position> {
        let section = Section::of(position, danger);
        let weights: &'a [i16] = self.weights.list();
        let table = |table: Table| &weights[section.start(table)..][..table.length()];
        let [own, opposing, from_last, from_own_last] = [
            Table::OwnPolicy,
            Table::OpposingPolicy,
            Table::FromLast,
            Table::FromOwnLast,
        ]
        .map(table);
        let (us, recent) = (position.to_move(), [position.recent(0), position.recent(1)]);
        #[inline(always)]
        move |cell| {
            let from = |age: usize| features::distance(Offset::between(recent[age], cell));
            let by_mixes = i32::from(own[position.mix(cell, us).index()])
                + i32::from(opposing[position.mix(cell, !us).index()]);
            by_mixes + i32::from(from_last[from(0)]) + i32::from(from_own_last[from(1)])
        }
    }
}
