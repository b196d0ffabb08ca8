//! What the network sees of a position. The engine and the trainer share this definition.
//!
//! An empty cell has six features, and each selects a row of weights. Four are its windows: the
//! stones within four steps, in each direction. Two are its shape combos: the viewer's and the
//! opponent's. Black and White are each the viewer once. All rows are in one table:
//!
//! ```text
//! straight windows | slanted windows | for each variant: own combos | opposing combos
//! ```

use std::ops::Range;

use crate::engine::board::pattern::{Class, ShapeCombo, Windows};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::tactics::Danger;
use crate::rules::{DIRECTIONS, Rule, Side};

pub(crate) const FIRST_COMBO_ROW: usize = 2 * Windows::COUNT;
/// By direction.
const FIRST_WINDOW_ROWS: [u16; 4] = {
    let (mut firsts, mut direction) = ([0; _], 0);
    while direction < firsts.len() {
        let (x, y) = DIRECTIONS[direction];
        firsts[direction] = (x * y).unsigned_abs() as u16 * Windows::COUNT as u16;
        direction += 1;
    }
    firsts
};
/// Tables by row have this length, so that they need no bounds check.
pub(crate) const ROW_SPAN: usize = 1 << u16::BITS;
/// No weights reach this row, so it is zero: it stands for a cell that has been played.
pub(super) const BLANK_ROW: u16 = u16::MAX;
const _: () =
    assert!(FIRST_COMBO_ROW + Variant::COUNT * 2 * ShapeCombo::SPAN <= BLANK_ROW as usize);

pub(crate) const PHASES: usize = 4;
/// The head has a bias for each set of these threats that a side can make anywhere on the board.
const CONTEXT_THREATS: [Class; 3] = [Class::DoubleThree, Class::Four, Class::FourThree];
const THREAT_SETS: usize = 1 << CONTEXT_THREATS.len();
pub(crate) const CONTEXTS: usize = PHASES + 2 * THREAT_SETS;

/// Moves further apart than this in either coordinate are simply far apart.
const MAX_DISTANCE: u8 = 6;
pub(crate) const DISTANCES: usize = 64;

/// A rule as one colour plays it: only in Renju do the colours differ. Each variant has its own
/// combo rows and head, and all share the window rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant(usize);

impl Variant {
    pub const COUNT: usize = Rule::ALL.len() + 1;

    pub fn of(rule: Rule, side: Side) -> Self {
        match (rule, side) {
            (Rule::Renju, Side::White) => Self(Rule::ALL.len()),
            _ => Self(rule as usize),
        }
    }

    /// Those of `rules`, in order.
    pub fn all(rules: &[Rule]) -> impl Iterator<Item = Self> {
        rules.iter().flat_map(|&rule| {
            let sides = Side::BOTH
                .into_iter()
                .take(1 + usize::from(rule == Rule::Renju));
            sides.map(move |side| Self::of(rule, side))
        })
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn combo_rows(self) -> Range<usize> {
        let first = FIRST_COMBO_ROW + self.0 * 2 * ShapeCombo::SPAN;
        first..first + 2 * ShapeCombo::SPAN
    }
}

/// An empty cell's four windows and two combos, each in Black's view and then in White's.
pub(crate) type CellRows = [[u16; 2]; 6];

/// Finds the rows of cells.
#[derive(Clone, Copy)]
pub(crate) struct FeatureIndexer {
    windows: &'static Windows,
    /// By viewer.
    first_combo_rows: [u16; 2],
}

impl FeatureIndexer {
    pub fn new(rule: Rule) -> Self {
        Self {
            windows: Windows::table(),
            first_combo_rows: Side::BOTH
                .map(|side| Variant::of(rule, side).combo_rows().start as u16),
        }
    }

    #[inline(always)]
    pub fn rows(self, position: &Position, cell: Cell) -> CellRows {
        let [own, opposing] = self.combo_rows(position, cell);
        let window = |direction| self.window_rows(position, cell, direction);
        [window(0), window(1), window(2), window(3), own, opposing]
    }

    #[inline(always)]
    pub fn window_rows(self, position: &Position, cell: Cell, direction: usize) -> [u16; 2] {
        let first = FIRST_WINDOW_ROWS[direction];
        let [black, white] = self.windows.of(position.key(cell, direction));
        [first + black, first + white]
    }

    /// The last two of a cell's rows.
    #[inline(always)]
    pub fn combo_rows(self, position: &Position, cell: Cell) -> [[u16; 2]; 2] {
        let black = position.combo(cell, Side::Black).index() as u16;
        let white = position.combo(cell, Side::White).index() as u16;
        let ([for_black, for_white], opposing) = (self.first_combo_rows, ShapeCombo::SPAN as u16);
        [
            [for_black + black, for_white + white],
            [for_black + opposing + white, for_white + opposing + black],
        ]
    }
}

/// The empty cells whose rows may have changed since `ply`.
#[inline(always)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn dirty_since(position: &Position, ply: usize) -> CellSet {
    let mut cells = CellSet::default();
    for ply in ply..position.ply() {
        cells.insert_star::<{ Windows::RADIUS }>(position.played(ply));
        // A combo looks one cell further than a window does.
        cells.extend(position.changed_combos(ply));
    }
    cells &= position.empty_cells();
    cells
}

/// What is true of the position as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// The same shapes are worth more to a side that is free to use them.
    pub phase: usize,
    /// The head's biases that apply.
    pub biases: [usize; 3],
}

impl Context {
    #[inline(always)]
    pub fn of(position: &Position, danger: Danger) -> Self {
        let us = position.to_move();
        let phase = match danger {
            Danger::None => {
                usize::from(position.has(us, Class::Four) | position.has(us, Class::FourThree))
            }
            Danger::FourThree => 2,
            Danger::OpenFour | Danger::Five => 3,
        };
        let threat_set = |side| {
            let add = |set, class| 2 * set + usize::from(position.has(side, class));
            CONTEXT_THREATS.into_iter().fold(0, add)
        };
        Self {
            phase,
            biases: [
                phase,
                PHASES + threat_set(us),
                PHASES + THREAT_SETS + threat_set(!us),
            ],
        }
    }
}

/// The index in a distance table: the same for all eight mirror images of an offset. Without an
/// earlier move, every cell is far from it.
///
/// It goes by the difference of the cells' indices. On the widest boards opposite edges then seem
/// close, which costs a move score nothing that matters.
#[inline(always)]
pub(crate) fn distance(earlier: Option<Cell>, cell: Cell) -> usize {
    static PLACES: [u8; 2 * Cell::COUNT] = {
        let mut places = [0; _];
        let mut offset = 0;
        while offset < places.len() {
            let (x, y) = (
                ((offset + 16) % 32).abs_diff(16) as u8,
                ((offset + 16) / 32).abs_diff(32) as u8,
            );
            let (near, far) = if x < y { (x, y) } else { (y, x) };
            places[offset] = if far > MAX_DISTANCE {
                0
            } else {
                8 * near + far
            };
            offset += 1;
        }
        places
    };
    let offset = earlier.map_or(0, |earlier| Cell::COUNT + cell.index() - earlier.index());
    usize::from(PLACES[offset % PLACES.len()]) % DISTANCES
}
