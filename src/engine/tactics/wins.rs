//! Wins that can be read off the cells' classes, without making a move.

use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, Position};
use crate::rules::Side;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub cell: Cell,
    /// The five is made after at most this many plies, this move included.
    pub plies: usize,
}

/// A five, an open four, or a fork that no counter-four can upset.
#[inline]
pub(crate) fn static_win(position: &Position) -> Option<Win> {
    let (us, them) = (position.to_move(), !position.to_move());
    let find = |class, plies, wins: &dyn Fn(Cell) -> bool| {
        let cell = position
            .has(us, class)
            .then(|| position.cells(us, class).iter().find(|&cell| wins(cell)))??;
        Some(Win { cell, plies })
    };
    if position.has(us, Class::Five) || position.has(them, Class::Five) {
        return find(Class::Five, 1, &|_| true);
    }
    let can_make_four = || {
        [Class::Foul, Class::Four, Class::FourThree, Class::OpenFour]
            .into_iter()
            .any(|class| position.has(them, class))
    };
    find(Class::OpenFour, 3, &|cell| position.is_legal(cell))
        .or_else(|| {
            find(Class::FourThree, 5, &|cell| {
                four_three_wins(position, cell, us)
            })
        })
        .or_else(|| {
            find(Class::DoubleThree, 5, &|_| {
                !position.rule().has_fouls(us) && !can_make_four()
            })
        })
}

/// The direction in which `side` has a shape of `rank` at `cell`.
pub(super) fn direction_of(position: &Position, cell: Cell, side: Side, rank: Rank) -> usize {
    let direction = position
        .shapes(cell, side)
        .iter()
        .position(|shape| shape.rank() == rank);
    direction.expect("the cell's class implies this shape")
}

/// Whether the four-three at `cell` wins for `side` when it is to move and faces no five: no
/// parry of the four makes a counter-four, and the open four that follows is no foul.
pub(super) fn four_three_wins(position: &Position, cell: Cell, side: Side) -> bool {
    let four = position.line(cell, direction_of(position, cell, side, Rank::Four));
    // A foul counts as a counter-four, since one more stone can make it a plain four.
    if four
        .spoilers(side)
        .any(|parry| position.combo(parry, !side).is_at_least(Class::Foul))
    {
        return false;
    }
    !position.rule().has_fouls(side) || {
        let three = direction_of(position, cell, side, Rank::OpenThree);
        let mut open_fours = position.line(cell, three).upgrades(side, Rank::OpenFour);
        !position.may_be_foul(cell, side)
            && !open_fours.any(|next| position.may_be_foul_as_open_four(next, side, three))
    }
}
