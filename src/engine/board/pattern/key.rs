//! A number for a segment: the ten cells round a centre on one line.
//!
//! ```text
//! slot   9 8 7 6 5 . 0 1 2 3 4
//!        <-before-   -after-->
//! ```
//!
//! Half a segment is up to five cells, each empty, black or white, and then a wall. Its number is
//! where the halves of that length start, plus the cells as base-3 digits, nearest first. So a new
//! stone changes a neighbour's key by adding a constant.

use crate::rules::Side;

/// Cells in half a segment.
pub(super) const RADIUS: usize = 5;
/// Where the numbers of the halves with 0 to 5 cells start.
pub(super) const STARTS: [usize; RADIUS + 1] = [0, 1, 4, 13, 40, 121];
const POWERS: [usize; RADIUS] = [1, 3, 9, 27, 81];
pub(super) const HALVES: usize = 364;
const HALF_BITS: usize = 9;
pub(super) const HALF_SPAN: usize = 1 << HALF_BITS;

/// By half: a bit for each of its empty cells.
static EMPTY_CELLS: [u8; HALF_SPAN] = {
    let mut masks = [0; _];
    let mut half = 0;
    while half < HALVES {
        let mut cell = 0;
        while cell < half_length(half) {
            masks[half] |= ((half_digit(half, cell) == 0) as u8) << cell;
            cell += 1;
        }
        half += 1;
    }
    masks
};

const fn half_length(half: usize) -> usize {
    let mut length = RADIUS;
    while STARTS[length] > half {
        length -= 1;
    }
    length
}

const fn half_digit(half: usize, cell: usize) -> usize {
    (half - STARTS[half_length(half)]) / POWERS[cell] % 3
}

/// The cells of a half up to its wall, nearest first.
pub(super) fn half_contents(half: usize) -> impl Iterator<Item = Option<Side>> {
    (0..half_length(half))
        .map(move |cell| [None, Some(Side::Black), Some(Side::White)][half_digit(half, cell)])
}

/// The inverse of [`half_contents`].
pub(super) fn half_of(cells: impl Iterator<Item = Option<Side>>) -> usize {
    // Each cell also moves the start on by its power of three.
    let digits = cells.map(|cell| cell.map_or(1, |side| 2 + side.index()));
    digits.zip(POWERS).map(|(digit, power)| digit * power).sum()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(u32);

impl Key {
    pub const RADIUS: usize = RADIUS;
    pub(super) const SPAN: usize = 1 << (2 * HALF_BITS);

    /// A segment without stones, with this many cells after and before the centre.
    pub fn empty([after, before]: [usize; 2]) -> Self {
        Self::from_halves(STARTS[after], STARTS[before])
    }

    pub(super) fn from_halves(after: usize, before: usize) -> Self {
        Self((before << HALF_BITS | after) as u32)
    }

    /// The half after the centre, then the half before it.
    #[inline]
    pub(super) fn halves(self) -> [usize; 2] {
        [self.index() % HALF_SPAN, self.index() >> HALF_BITS]
    }

    /// Masked, so that tables need no bounds check.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize % Self::SPAN
    }

    /// The empty cells on this side of any wall.
    #[inline]
    pub fn empty_slots(self) -> Slots {
        let [after, before] = self.halves();
        Slots(u16::from(EMPTY_CELLS[before]) << RADIUS | u16::from(EMPTY_CELLS[after]))
    }

    /// With a stone in an empty slot.
    #[inline]
    pub fn with(self, slot: Slot, side: Side) -> Self {
        Self(self.0 + slot.digit(side))
    }
}

/// One of the ten places in a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u8);

impl Slot {
    /// Tables by slot have this length, so that they need no bounds check.
    pub const SPAN: usize = 16;

    pub(super) fn new(half: usize, cell: usize) -> Self {
        Self((half * RADIUS + cell) as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::SPAN
    }

    /// How many steps from the centre the slot of this index is; negative before it.
    pub const fn steps(index: usize) -> i16 {
        let distance = (index % RADIUS + 1) as i16;
        if index < RADIUS { distance } else { -distance }
    }

    #[inline]
    fn digit(self, side: Side) -> u32 {
        const DIGITS: [u32; Slot::SPAN] = {
            let mut digits = [0; _];
            let mut slot = 0;
            while slot < 2 * RADIUS {
                digits[slot] = (POWERS[slot % RADIUS] << (slot / RADIUS * HALF_BITS)) as u32;
                slot += 1;
            }
            digits
        };
        DIGITS[self.index()] << side.index()
    }
}

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots(u16);

impl Slots {
    /// Each slot as the cell in it sees the centre: the halves change places.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self(self.0 >> RADIUS | (self.0 % (1 << RADIUS)) << RADIUS)
    }
}

impl Iterator for Slots {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let slot = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Slot(slot as u8))
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<Source: IntoIterator<Item = Slot>>(slots: Source) -> Self {
        Self(slots.into_iter().fold(0, |bits, slot| bits | 1 << slot.0))
    }
}
