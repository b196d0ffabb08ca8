//! The moves that do not lose at once to a threat.
//!
//! One winning cell is parried on the cell itself, or by spoiling a line that it needs. Several
//! winning cells must all be parried by one stone, so their sets of parries are intersected.

use super::wins::{direction_of, four_three_wins};
use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, CellSet, Position};
use crate::rules::Side;

/// What the opponent would win with, if it were to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Danger {
    None,
    FourThree,
    OpenFour,
    Five,
}

impl Danger {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let them = !position.to_move();
        if position.has(them, Class::Five) {
            Self::Five
        } else if position.has(them, Class::OpenFour) && open_fours(position, them).next().is_some()
        {
            Self::OpenFour
        } else if position.has(them, Class::FourThree)
            && four_threes(position, them).next().is_some()
        {
            Self::FourThree
        } else {
            Self::None
        }
    }

    /// How many plies it takes to lose by ignoring the danger, the ignoring move included.
    pub fn plies(self) -> Option<usize> {
        match self {
            Self::None => None,
            Self::FourThree => Some(6),
            Self::OpenFour => Some(4),
            Self::Five => Some(2),
        }
    }
}

/// The cells where `side` makes a four. Some may be fouls.
#[inline]
pub(crate) fn fours(position: &Position, side: Side) -> CellSet {
    let mut cells = *position.cells(side, Class::Four);
    cells |= position.cells(side, Class::FourThree);
    cells |= position.cells(side, Class::OpenFour);
    cells
}

/// For a side without a five of its own: every move that may hold against `danger`.
/// Some may be fouls, and some may lose too; but every move outside the set loses.
pub(crate) fn replies(position: &Position, danger: Danger) -> CellSet {
    let them = !position.to_move();
    let mut cells = match danger {
        Danger::None => return *position.empty_cells(),
        Danger::Five => return five_parries(position).collect(),
        Danger::OpenFour => intersection(
            open_fours(position, them).map(|cell| open_four_parries(position, cell, them)),
        ),
        Danger::FourThree => intersection(
            four_threes(position, them).map(|cell| four_three_parries(position, cell, them)),
        ),
    };
    cells |= &fours(position, !them);
    cells
}

/// The cells that stop all the opponent's fives: at most two, and two only in Caro.
///
/// ```text
/// O X X X X * *
/// ```
#[inline]
pub(crate) fn five_parries(position: &Position) -> impl Iterator<Item = Cell> + use<> {
    let them = !position.to_move();
    let parries = |five: Cell| {
        let mut lines =
            (0..4).filter(|&direction| position.shapes(five, them)[direction].rank() == Rank::Five);
        let far_end = match (lines.next(), lines.next()) {
            (Some(direction), None) => position.line(five, direction).spoilers(them).next(),
            // Two lines meet only on the cell itself.
            _ => None,
        };
        [Some(five), far_end]
    };
    let each = position.cells(them, Class::Five).iter().map(parries);
    let common =
        each.reduce(|common, next| common.map(|parry| parry.filter(|_| next.contains(&parry))));
    common.unwrap_or_default().into_iter().flatten()
}

fn open_fours(position: &Position, side: Side) -> impl Iterator<Item = Cell> {
    position
        .cells(side, Class::OpenFour)
        .iter()
        .filter(move |&cell| !position.may_be_foul(cell, side))
}

fn four_threes(position: &Position, side: Side) -> impl Iterator<Item = Cell> {
    position
        .cells(side, Class::FourThree)
        .iter()
        .filter(move |&cell| four_three_wins(position, cell, side))
}

fn intersection(sets: impl Iterator<Item = CellSet>) -> CellSet {
    let intersect = |mut common: CellSet, next| {
        common &= &next;
        common
    };
    sets.reduce(intersect).unwrap_or_default()
}

fn open_four_parries(position: &Position, cell: Cell, attacker: Side) -> CellSet {
    let ranks = position.shapes(cell, attacker).map(|shape| shape.rank());
    let needed = if ranks.contains(&Rank::OpenFour) {
        Rank::OpenFour
    } else {
        Rank::Four
    };
    let mut parries = CellSet::from_iter([cell]);
    for direction in (0..4).filter(|&direction| ranks[direction] == needed) {
        parries.extend(position.line(cell, direction).spoilers(attacker));
    }
    parries
}

/// Spoil the three or the four, or prepare for the forced block of the four to be a counter-four.
fn four_three_parries(position: &Position, cell: Cell, attacker: Side) -> CellSet {
    let line = |rank| position.line(cell, direction_of(position, cell, attacker, rank));
    let mut parries = CellSet::from_iter([cell]);
    parries.extend(line(Rank::OpenThree).spoilers(attacker));
    if position.rule().is_caro() {
        // A stone at one end of the row can open a second block at the other.
        parries.extend(line(Rank::Four).empty_cells());
    }
    for block in line(Rank::Four).spoilers(attacker) {
        parries.insert(block);
        for (direction, shape) in position.shapes(block, !attacker).into_iter().enumerate() {
            if shape.rank() >= Rank::Three {
                parries.extend(
                    position
                        .line(block, direction)
                        .upgrades(!attacker, Rank::Four),
                );
            }
        }
    }
    parries
}
