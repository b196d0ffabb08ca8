//! Questions about one line through a cell, answered in cells.

use super::cell::Cell;
use crate::engine::board::pattern::{Key, Patterns, Rank, Shape, Slots};
use crate::rules::Side;

/// A cell's segment in one direction.
#[derive(Clone, Copy)]
pub(crate) struct LineView {
    pub(super) cell: Cell,
    pub(super) direction: usize,
    pub(super) key: Key,
    pub(super) patterns: &'static Patterns,
}

impl LineView {
    pub fn empty_cells(self) -> impl Iterator<Item = Cell> {
        self.cells(self.key.empty_slots())
    }

    /// Where an opposing stone lowers the rank of `side`'s shape.
    pub fn spoilers(self, side: Side) -> impl Iterator<Item = Cell> {
        self.cells(self.patterns.spoilers(self.key, side))
    }

    /// Where a stone of `side` brings its shape to at least `rank`.
    pub fn upgrades(self, side: Side, rank: Rank) -> impl Iterator<Item = Cell> {
        self.cells(self.patterns.upgrades(self.key, side, rank))
    }

    pub(super) fn shape(self, side: Side) -> Shape {
        self.patterns.shape(self.key, side)
    }

    /// As it would be with a stone on `cell`, which may lie anywhere.
    pub(super) fn with(self, cell: Cell, side: Side) -> Self {
        let slot = self
            .key
            .empty_slots()
            .find(|&slot| self.cell.neighbour(self.direction, slot) == cell);
        Self {
            key: slot.map_or(self.key, |slot| self.key.with(slot, side)),
            ..self
        }
    }

    fn cells(self, slots: Slots) -> impl Iterator<Item = Cell> {
        slots.map(move |slot| self.cell.neighbour(self.direction, slot))
    }
}
