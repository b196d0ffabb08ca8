//! The cells of each threatening class, kept up to date move by move.

use super::cell::{Cell, CellSet};
use crate::engine::board::pattern::{Class, ShapeCombo};
use crate::rules::Side;

/// Lower classes change with almost every move, and nothing asks for their cells.
const LOWEST_TRACKED: Class = Class::DoubleThree;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Threats {
    counts: [[u16; Class::COUNT]; 2],
    cells: [[CellSet; Class::COUNT]; 2],
}

impl Threats {
    #[inline]
    pub fn count(&self, side: Side, class: Class) -> u16 {
        debug_assert!(class >= LOWEST_TRACKED);
        self.counts[side.index()][class as usize]
    }

    #[inline]
    pub fn cells(&self, side: Side, class: Class) -> &CellSet {
        debug_assert!(class >= LOWEST_TRACKED);
        &self.cells[side.index()][class as usize]
    }

    /// Whether a change between these combos can matter here.
    #[inline]
    pub fn concerns(old: [ShapeCombo; 2], new: [ShapeCombo; 2]) -> bool {
        ShapeCombo::is_any_at_least([old, new], LOWEST_TRACKED)
    }

    #[inline]
    pub fn update(&mut self, cell: Cell, old: [ShapeCombo; 2], new: [ShapeCombo; 2]) {
        for side in 0..2 {
            for (combo, difference) in [(old[side], -1), (new[side], 1)] {
                if combo.is_at_least(LOWEST_TRACKED) {
                    let count = &mut self.counts[side][combo.class_index()];
                    *count = count.wrapping_add_signed(difference);
                    self.cells[side][combo.class_index()].toggle(cell);
                }
            }
        }
    }
}
