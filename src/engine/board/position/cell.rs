//! Cells, and sets of them. Every board is laid out 32 cells to a row.

use std::ops::{BitAndAssign, BitOrAssign};

use crate::engine::board::pattern::Slot;
use crate::rules::{DIRECTIONS, Point, Size};

const ROW: usize = Size::LONGEST_SIDE as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u16);

impl Cell {
    pub const COUNT: usize = ROW * ROW;

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// Masked, so that tables need no bounds check.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::new((self.index() % ROW) as u8, (self.index() / ROW) as u8)
    }

    /// The cell in `slot` of this cell's segment.
    #[inline]
    pub fn neighbour(self, direction: usize, slot: Slot) -> Self {
        Self(self.0.wrapping_add_signed(OFFSETS[direction][slot.index()]))
    }

    /// The cell that has this one in `slot` of its segment.
    #[inline]
    pub(super) fn centre_of(self, direction: usize, slot: Slot) -> Self {
        Self(
            self.0
                .wrapping_add_signed(-OFFSETS[direction][slot.index()]),
        )
    }
}

/// By direction and slot: the difference in cell index from the centre.
const OFFSETS: [[i16; Slot::SPAN]; 4] = {
    let mut offsets = [[0; _]; _];
    let mut entry = 0;
    while entry < 4 * Slot::SPAN {
        let (direction, slot) = (entry / Slot::SPAN, entry % Slot::SPAN);
        let (x, y) = DIRECTIONS[direction];
        offsets[direction][slot] = (y as i16 * ROW as i16 + x as i16) * Slot::steps(slot);
        entry += 1;
    }
    offsets
};

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self::from_index(usize::from(point.y) * ROW + usize::from(point.x))
    }
}

/// A bit for each cell, a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet([u32; ROW]);

impl CellSet {
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / ROW] & 1 << (cell.index() % ROW) != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / ROW] |= 1 << (cell.index() % ROW);
    }

    /// Inserts the cells up to `RADIUS` steps from `centre` along its four lines.
    #[inline]
    pub fn insert_star<const RADIUS: usize>(&mut self, centre: Cell) {
        let (column, row) = (1 << (centre.index() % ROW), centre.index() / ROW);
        for steps in 1..=RADIUS {
            let apart: u32 = column << steps | column >> steps;
            self.0[row] |= apart;
            for other in [row.wrapping_sub(steps), row + steps] {
                if let Some(bits) = self.0.get_mut(other) {
                    *bits |= apart | column;
                }
            }
        }
    }

    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell) {
        self.0[cell.index() / ROW] ^= 1 << (cell.index() % ROW);
    }

    #[inline]
    pub fn without(mut self, other: &Self) -> Self {
        self.combine(other, |own, other| own & !other);
        self
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u32, u32) -> u32) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = operation(*own, other);
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Row by row.
    #[inline]
    pub fn iter(&self) -> Cells {
        let rows = (0..ROW).fold(0, |rows, row| rows | u32::from(self.0[row] != 0) << row);
        Cells { set: *self, rows }
    }

    /// The cells within two steps of a member, and with `FAR` also three steps along a line.
    #[inline]
    pub fn surroundings<const FAR: bool>(&self) -> Self {
        const MARGIN: usize = 3;
        let mut rows = [0; ROW + 2 * MARGIN];
        rows[MARGIN..][..ROW].copy_from_slice(&self.0);
        let mut near = Self::default();
        for row in 0..ROW {
            let apart = |steps: usize| rows[row + MARGIN - steps] | rows[row + MARGIN + steps];
            let column = apart(0) | apart(1) | apart(2);
            near.0[row] = column | column << 1 | column >> 1 | column << 2 | column >> 2;
            if FAR {
                let slanted = apart(0) | apart(3);
                near.0[row] |= slanted | slanted << 3 | slanted >> 3;
            }
        }
        near
    }
}

impl BitOrAssign<&Self> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.combine(other, |own, other| own | other);
    }
}

impl BitAndAssign<&Self> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.combine(other, |own, other| own & other);
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<Source: IntoIterator<Item = Cell>>(&mut self, cells: Source) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<Source: IntoIterator<Item = Cell>>(cells: Source) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

/// The members of a set. It holds a copy, so the position may change meanwhile.
pub(crate) struct Cells {
    set: CellSet,
    /// A bit for each row that still has members.
    rows: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let row = std::num::NonZero::new(self.rows)?.trailing_zeros() as usize;
        let bits = self.set.0[row];
        let rest = bits & (bits - 1);
        self.set.0[row] = rest;
        self.rows ^= u32::from(rest == 0) << row;
        Some(Cell::from_index(row * ROW + bits.trailing_zeros() as usize))
    }
}
