//! Which weight stands for what. The engine and the trainer both go by this file.
//!
//! The weights are one flat list: a block for each colour (Renju has two, the other rules share
//! one), in it a section for each phase, and in that the tables below.

use crate::game::{Rule, Side};
use crate::pattern::{Class, Mix};
use crate::position::{Cell, Position};
use crate::tactics::Danger;

/// Weight units in one unit of a position's value.
pub(crate) const VALUE_UNIT: i32 = 4;
/// The difference in score between two moves of which one is e times as likely to be best.
pub(crate) const POLICY_UNIT: i32 = 128;

pub(crate) const PHASES: usize = 4;
/// Moves further apart than this in either coordinate are simply far apart.
const FARTHEST: u8 = 6;
const DISTANCES: usize = 64;
const CONTEXTS: usize = 64;

/// The tables of one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    /// Value, for each empty cell, by the mix of the side to move.
    OwnValue,
    OpposingValue,
    /// Move score, by the mix of the side to move on that cell.
    OwnPolicy,
    OpposingPolicy,
    /// Value, by which classes are on the board.
    Context,
    /// Move score, by the distance from the opponent's last move.
    FromLast,
    /// Move score, by the distance from one's own last move.
    FromOwnLast,
}

impl Table {
    pub const ALL: [Self; 7] = [
        Self::OwnValue,
        Self::OpposingValue,
        Self::OwnPolicy,
        Self::OpposingPolicy,
        Self::Context,
        Self::FromLast,
        Self::FromOwnLast,
    ];

    pub const fn length(self) -> usize {
        match self {
            Self::Context => CONTEXTS,
            Self::FromLast | Self::FromOwnLast => DISTANCES,
            _ => Mix::SPAN,
        }
    }

    const fn start(self) -> usize {
        match self as usize {
            0 => 0,
            place => Self::ALL[place - 1].start() + Self::ALL[place - 1].length(),
        }
    }
}

const SECTION_LENGTH: usize = Table::FromOwnLast.start() + DISTANCES;

/// The tables that apply to a position.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub colour: usize,
    pub phase: usize,
}

impl Section {
    pub fn all(rule: Rule) -> impl Iterator<Item = Self> {
        let colours = if rule == Rule::Renju { 2 } else { 1 };
        (0..colours).flat_map(|colour| (0..PHASES).map(move |phase| Self { colour, phase }))
    }

    #[inline]
    pub fn new(rule: Rule, to_move: Side, phase: usize) -> Self {
        Self {
            colour: if rule == Rule::Renju {
                to_move.index()
            } else {
                0
            },
            phase,
        }
    }

    /// The same shapes are worth more to a side that is free to use them.
    #[inline]
    pub fn of(position: &Position, danger: Danger) -> Self {
        let us = position.to_move();
        let phase = match danger {
            Danger::None => {
                usize::from(position.has(us, Class::Four) | position.has(us, Class::FourThree))
            }
            Danger::FourThree => 2,
            Danger::OpenFour | Danger::Five => 3,
        };
        Self::new(position.rule(), us, phase)
    }

    #[inline]
    pub fn start(self, table: Table) -> usize {
        const STARTS: [usize; Table::ALL.len()] = {
            let mut starts = [0; _];
            let mut place = 0;
            while place < starts.len() {
                starts[place] = Table::ALL[place].start();
                place += 1;
            }
            starts
        };
        (self.colour * PHASES + self.phase) * SECTION_LENGTH + STARTS[table as usize]
    }

    /// The weights whose sum is the position's value.
    pub fn value_features(self, position: &Position) -> impl Iterator<Item = usize> {
        let us = position.to_move();
        let by_cell = position.empty_cells().iter().flat_map(move |cell| {
            [(Table::OwnValue, us), (Table::OpposingValue, !us)]
                .map(|(table, side)| self.start(table) + position.mix(cell, side).index())
        });
        by_cell.chain([self.context_feature(position)])
    }

    #[inline]
    pub fn context_feature(self, position: &Position) -> usize {
        let bits = |side| {
            let classes = [Class::DoubleThree, Class::Four, Class::FourThree];
            classes.into_iter().fold(0, |bits, class| {
                2 * bits + usize::from(position.has(side, class))
            })
        };
        self.start(Table::Context) + 8 * bits(position.to_move()) + bits(!position.to_move())
    }

    /// The weights whose sum is a move's score.
    pub fn policy_features(self, position: &Position, cell: Cell) -> [usize; 4] {
        let us = position.to_move();
        let from = |age| distance(Offset::between(position.recent(age), cell));
        [
            self.start(Table::OwnPolicy) + position.mix(cell, us).index(),
            self.start(Table::OpposingPolicy) + position.mix(cell, !us).index(),
            self.start(Table::FromLast) + from(0),
            self.start(Table::FromOwnLast) + from(1),
        ]
    }
}

pub(crate) fn weight_count(rule: Rule) -> usize {
    Section::all(rule).count() * SECTION_LENGTH
}

/// The difference between two cells' indices. On the widest boards opposite edges then seem
/// close, which costs a move score nothing that matters.
#[derive(Clone, Copy)]
pub(super) struct Offset(usize);

impl Offset {
    const COUNT: usize = 2 * Cell::COUNT;

    /// Without an earlier move, every cell is far from it.
    #[inline]
    pub fn between(earlier: Option<Cell>, cell: Cell) -> Self {
        Self(earlier.map_or(0, |earlier| Cell::COUNT + cell.index() - earlier.index()))
    }
}

/// The place in a distance table: the same for all eight mirror images of an offset.
#[inline]
pub(super) fn distance(offset: Offset) -> usize {
    static PLACES: [u8; Offset::COUNT] = {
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
    usize::from(PLACES[offset.0 % Offset::COUNT]) % DISTANCES
}
