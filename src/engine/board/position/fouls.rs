//! Renju's forbidden cells. The tables settle overlines and double fours, but two open threes
//! are a foul only if Black could legally make a straight four of each.

use super::{Cell, Position};
use crate::engine::board::pattern::{Class, Rank, Shape};
use crate::rules::Side;

/// Black stones imagined on the board, as a list up the call stack.
struct Imagined<'a> {
    cell: Cell,
    earlier: Option<&'a Self>,
}

#[derive(PartialEq)]
enum FoulStatus {
    Five,
    Foul,
    TwoThrees,
    Legal,
}

fn foul_status(shapes: [Shape; 4]) -> FoulStatus {
    let count = |rank| shapes.iter().filter(|shape| shape.rank() == rank).count();
    if count(Rank::Five) > 0 {
        FoulStatus::Five
    } else if count(Rank::Foul) > 0 || count(Rank::Four) + count(Rank::OpenFour) > 1 {
        FoulStatus::Foul
    } else if count(Rank::OpenThree) > 1 {
        FoulStatus::TwoThrees
    } else {
        FoulStatus::Legal
    }
}

impl Position {
    /// Whether the side to move may play an empty cell.
    #[inline]
    pub fn is_legal(&self, cell: Cell) -> bool {
        !self.may_be_foul(cell, self.to_move)
            || self.exact_foul_status(cell, None) != FoulStatus::Foul
    }

    /// False only for a cell that is legal and that no opposing stone can make a foul.
    #[inline]
    pub fn may_be_foul(&self, cell: Cell, side: Side) -> bool {
        self.rule.has_fouls(side)
            && self.combo(cell, side).is_at_least(Class::DoubleThree)
            && matches!(
                foul_status(self.shapes(cell, side)),
                FoulStatus::Foul | FoulStatus::TwoThrees
            )
    }

    /// Like [`Self::may_be_foul`], once the line in `direction` has become an open four.
    pub fn may_be_foul_as_open_four(&self, cell: Cell, side: Side, direction: usize) -> bool {
        self.rule.has_fouls(side) && {
            let mut shapes = self.shapes(cell, side);
            shapes[direction] = Shape::OpenFour;
            foul_status(shapes) != FoulStatus::Legal
        }
    }

    /// Decides whether two threes are a foul, so the result is never [`FoulStatus::TwoThrees`].
    fn exact_foul_status(&self, cell: Cell, imagined: Option<&Imagined>) -> FoulStatus {
        let lines = [0, 1, 2, 3].map(|direction| {
            std::iter::successors(imagined, |stone| stone.earlier)
                .fold(self.line(cell, direction), |line, stone| {
                    line.with(stone.cell, Side::Black)
                })
        });
        let first_look = foul_status(lines.map(|line| line.shape(Side::Black)));
        if first_look != FoulStatus::TwoThrees {
            return first_look;
        }
        let imagined = Imagined {
            cell,
            earlier: imagined,
        };
        let threes = lines.into_iter().filter(|line| {
            line.shape(Side::Black).rank() == Rank::OpenThree
                && line
                    .upgrades(Side::Black, Rank::OpenFour)
                    .any(|next| self.exact_foul_status(next, Some(&imagined)) == FoulStatus::Legal)
        });
        if threes.count() > 1 {
            FoulStatus::Foul
        } else {
            FoulStatus::Legal
        }
    }
}
