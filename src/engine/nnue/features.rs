//! What the network sees of a position. The engine and the trainer both go by this file.
//!
//! Each empty cell picks six rows in either side's view: one for the window in each direction, one
//! for the viewer's mix and one for the other side's. The rows are one list:
//!
//! ```text
//! straight windows | slanted windows | own mixes | opposing mixes | White's mixes in Renju
//! ```

use crate::engine::board::pattern::{Class, Mix, Windows};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::tactics::Danger;
use crate::rules::{DIRECTIONS, Rule, Side};

pub(crate) const FIRST_MIX_ROW: usize = 2 * Windows::COUNT;
/// Tables by row have this length, so that they need no bounds check.
pub(crate) const ROW_SPAN: usize = (FIRST_MIX_ROW + 4 * Mix::SPAN).next_power_of_two();

pub(crate) const PHASES: usize = 4;
/// The classes whose presence anywhere on the board the head is told of.
const NOTABLE: [Class; 3] = [Class::DoubleThree, Class::Four, Class::FourThree];
const NOTABLE_SETS: usize = 1 << NOTABLE.len();
pub(crate) const CONTEXTS: usize = PHASES + 2 * NOTABLE_SETS;

/// Moves further apart than this in either coordinate are simply far apart.
const FARTHEST: u8 = 6;
pub(crate) const DISTANCES: usize = 64;

/// How many heads and sets of mix rows a rule has: only in Renju do the colours differ.
#[inline(always)]
pub(crate) fn colours(rule: Rule) -> usize {
    1 + usize::from(rule == Rule::Renju)
}

pub(crate) fn row_count(rule: Rule) -> usize {
    FIRST_MIX_ROW + colours(rule) * 2 * Mix::SPAN
}

/// Finds the rows of cells.
#[derive(Clone, Copy)]
pub(crate) struct FeatureIndexer {
    windows: &'static Windows,
    /// By viewer.
    first_mix_rows: [usize; 2],
}

impl FeatureIndexer {
    pub fn new(rule: Rule) -> Self {
        Self {
            windows: Windows::table(),
            first_mix_rows: [FIRST_MIX_ROW, row_count(rule) - 2 * Mix::SPAN],
        }
    }

    /// An empty cell's rows in Black's view, then in White's.
    #[inline(always)]
    pub fn rows(self, position: &Position, cell: Cell) -> [[usize; 6]; 2] {
        let mut rows = [[0; 6]; 2];
        for (direction, (x, y)) in DIRECTIONS.into_iter().enumerate() {
            let first = if x == 0 || y == 0 { 0 } else { Windows::COUNT };
            let [black, white] = self.windows.of(position.key(cell, direction));
            rows[0][direction] = first + usize::from(black);
            rows[1][direction] = first + usize::from(white);
        }
        for viewer in Side::BOTH {
            let first = self.first_mix_rows[viewer.index()];
            rows[viewer.index()][4] = first + position.mix(cell, viewer).index();
            rows[viewer.index()][5] = first + Mix::SPAN + position.mix(cell, !viewer).index();
        }
        rows
    }
}

/// The empty cells whose rows may have changed since `ply`.
#[inline(always)]
pub(crate) fn disturbed_since(position: &Position, ply: usize) -> CellSet {
    let mut cells = CellSet::default();
    for ply in ply..position.ply() {
        cells.insert_star::<{ Windows::RADIUS }>(position.played(ply));
        // A mix looks one cell further than a window does.
        cells.extend(position.reshaped(ply));
    }
    cells &= position.empty_cells();
    cells
}

/// What is true of the position as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// Which head applies.
    pub colour: usize,
    /// The same shapes are worth more to a side that is free to use them.
    pub phase: usize,
    /// The head's biases that apply.
    pub biases: [usize; 3],
}

impl Context {
    #[inline(always)]
    pub fn of(position: &Position, danger: Danger, rule: Rule) -> Self {
        let us = position.to_move();
        let phase = match danger {
            Danger::None => {
                usize::from(position.has(us, Class::Four) | position.has(us, Class::FourThree))
            }
            Danger::FourThree => 2,
            Danger::OpenFour | Danger::Five => 3,
        };
        let notable = |side| {
            let add = |set, class| 2 * set + usize::from(position.has(side, class));
            NOTABLE.into_iter().fold(0, add)
        };
        Self {
            colour: us.index() & (colours(rule) - 1),
            phase,
            biases: [
                phase,
                PHASES + notable(us),
                PHASES + NOTABLE_SETS + notable(!us),
            ],
        }
    }
}

/// The place in a distance table: the same for all eight mirror images of an offset. Without an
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
            places[offset] = if far > FARTHEST { 0 } else { 8 * near + far };
            offset += 1;
        }
        places
    };
    let offset = earlier.map_or(0, |earlier| Cell::COUNT + cell.index() - earlier.index());
    usize::from(PLACES[offset % PLACES.len()]) % DISTANCES
}
