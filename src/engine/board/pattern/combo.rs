//! What the four shapes at a cell amount to together.

use std::sync::LazyLock;

use super::shape::{Rank, Shape, Shapes};
use crate::rules::Side;

/// The threat that a stone on a cell makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(crate) enum Class {
    Quiet,
    Three,
    OpenThree,
    DoubleThree,
    /// Black in Renju: one line alone forbids the cell.
    Foul,
    Four,
    FourThree,
    /// Or a double four: no single stone stops either.
    OpenFour,
    Five,
}

impl Class {
    pub const COUNT: usize = Self::Five as usize + 1;

    fn of(shapes: [Shape; 4]) -> Self {
        let count = |rank| shapes.iter().filter(|shape| shape.rank() == rank).count();
        match (count(Rank::Four), count(Rank::OpenThree)) {
            _ if count(Rank::Five) > 0 => Self::Five,
            _ if count(Rank::Foul) > 0 => Self::Foul,
            _ if count(Rank::OpenFour) > 0 => Self::OpenFour,
            (2.., _) => Self::OpenFour,
            (1, 1..) => Self::FourThree,
            (1, 0) => Self::Four,
            (0, 2..) => Self::DoubleThree,
            (0, 1) => Self::OpenThree,
            _ if count(Rank::Three) > 0 => Self::Three,
            _ => Self::Quiet,
        }
    }
}

/// Four shapes without regard to direction. The low 12 bits are an index, and the rest the class.
/// The default is four dead lines, which is also what an occupied cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShapeCombo(u16);

impl ShapeCombo {
    /// Tables by combo have this length, so that they need no bounds check.
    pub const SPAN: usize = 1 << 12;

    /// Every choice of four shapes, strongest first within each, in the order of their indices.
    pub fn all() -> impl Iterator<Item = (Self, [Shape; 4])> {
        let up_to = |shape: Shape| Shape::ALL.into_iter().take(shape as usize + 1);
        let pairs = up_to(Shape::Five)
            .flat_map(move |first| up_to(first).map(move |second| (first, second)));
        let choices = pairs.flat_map(move |(first, second)| {
            up_to(second).flat_map(move |third| {
                up_to(third).map(move |fourth| [first, second, third, fourth])
            })
        });
        (0..)
            .zip(choices)
            .map(|(index, shapes)| (Self((Class::of(shapes) as u16) << 12 | index), shapes))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::SPAN
    }

    /// The class, as a number.
    #[inline]
    pub fn class_index(self) -> usize {
        usize::from(self.0 >> 12)
    }

    #[inline]
    pub fn is(self, class: Class) -> bool {
        self.class_index() == class as usize
    }

    #[inline]
    pub fn is_at_least(self, class: Class) -> bool {
        self.0 >= (class as u16) << 12
    }

    /// Tests four combos at once: an addition sets the top bit of each whose class is high enough.
    #[inline]
    pub fn is_any_at_least(combos: [[Self; 2]; 2], class: Class) -> bool {
        let [first, second] = combos.map(|[low, high]| u32::from(low.0) | u32::from(high.0) << 16);
        let raise = (8 - class as u32) * 0x1000_1000;
        ((first + raise) | (second + raise)) & 0x8000_8000 != 0
    }
}

/// Longer than the 256 that a byte can index, so that rows fall into different cache sets.
const ROW: usize = 256 + 32;

/// The combo of any four shapes, for every rule. Going by way of two unordered pairs keeps the
/// common entries to a few kilobytes, which stay in the cache.
pub(crate) struct ComboTable {
    /// By two shapes in one byte.
    pairs: [u8; 256],
    by_pairs: [[ShapeCombo; ROW]; 256],
}

impl ComboTable {
    pub fn table() -> &'static Self {
        static TABLE: LazyLock<Box<ComboTable>> = LazyLock::new(ComboTable::build);
        &TABLE
    }

    fn build() -> Box<Self> {
        let pair = |first: usize, second: usize| {
            first.max(second) * (first.max(second) + 1) / 2 + first.min(second)
        };
        let pairs =
            std::array::from_fn(|byte| pair(byte / Shape::COUNT, byte % Shape::COUNT) as u8);
        let mut table = Box::new(Self {
            pairs,
            by_pairs: [[ShapeCombo::default(); _]; _],
        });
        for (combo, shapes) in ShapeCombo::all() {
            let [a, b, c, d] = shapes.map(|shape| shape as usize);
            for (first, second) in [
                (pair(a, b), pair(c, d)),
                (pair(a, c), pair(b, d)),
                (pair(a, d), pair(b, c)),
            ] {
                table.by_pairs[first][second] = combo;
                table.by_pairs[second][first] = combo;
            }
        }
        table
    }

    /// Black's combo, then White's.
    #[inline]
    pub fn of(&self, shapes: Shapes) -> [ShapeCombo; 2] {
        let pair = |byte: u8| usize::from(self.pairs[usize::from(byte)]);
        let combo = |[first, second]: [u8; 2]| self.by_pairs[pair(first)][pair(second)];
        [
            combo(shapes.packed(Side::Black)),
            combo(shapes.packed(Side::White)),
        ]
    }
}
