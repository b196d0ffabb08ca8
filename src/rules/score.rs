//! A position's score as callers see it.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::game::Game;

/// The estimate at which the odds of winning are e to 1.
pub(crate) const VALUE_UNIT: i32 = 200;

/// How the game stands for the side to move. As text it is `35` or `mate 9`.
///
/// Scores are ordered from a quick loss up to a quick win, and `-score` is the other side's view.
///
/// ```
/// use fivestone::Score::{Estimate, Mate};
///
/// assert!(Mate(-2) < Mate(-8) && Mate(-8) < Estimate(-500));
/// assert!(Estimate(500) < Mate(9) && Mate(9) < Mate(3));
/// assert_eq!((-Estimate(35), -Mate(9)), (Estimate(-35), Mate(-9)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate: 0 is balanced, and 200 is about three chances in four.
    Estimate(i32),
    /// A forced five within this many plies; negative when the opponent makes it.
    Mate(i32),
}

impl Score {
    /// What `master` reports for a win against every likely defence, until it has a proof.
    pub(crate) const UNPROVEN_WIN: Self = Self::Estimate(2_000);

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn winning_chance(self) -> f64 {
        match self {
            Self::Estimate(value) => {
                1.0 / (1.0 + (-f64::from(value) / f64::from(VALUE_UNIT)).exp())
            }
            Self::Mate(plies) => f64::from(plies > 0),
        }
    }

    /// The winning chance as people are shown it. Only a proof is ever 0 or 100.
    pub(crate) fn percent(self) -> f64 {
        let percent = 100.0 * self.winning_chance();
        match self {
            Self::Estimate(_) => percent.clamp(1.0, 99.0),
            Self::Mate(_) => percent,
        }
    }

    /// The same score one ply earlier, for the side that has just moved.
    pub(crate) fn backed_up(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(-value),
            Self::Mate(plies @ 1..) => Self::Mate(-plies - 1),
            Self::Mate(plies) => Self::Mate(1 - plies),
        }
    }

    /// For the side to move in a game that is over.
    pub(crate) fn of_result(game: &Game) -> Self {
        match game.winner() {
            None => Self::Estimate(0),
            Some(winner) if winner == game.to_move() => Self::Mate(1),
            Some(_) if game.has_only_fouls() => Self::Mate(-2),
            Some(_) => Self::Mate(0),
        }
    }

    pub(crate) fn is_win(self) -> bool {
        matches!(self, Self::Mate(1..))
    }

    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Mate(..=0))
    }

    /// Whether the other side stands better.
    pub(crate) fn is_worse(self) -> bool {
        self < Self::Estimate(0)
    }

    pub(crate) fn is_proven(self) -> bool {
        matches!(self, Self::Mate(_))
    }

    /// How many moves the winner of a forced result has yet to make.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn winners_moves(self) -> Option<u32> {
        match self {
            Self::Estimate(_) => None,
            Self::Mate(plies) => Some(plies.unsigned_abs().div_ceil(2)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |score: &Self| match *score {
            Self::Mate(plies @ 1..) => (1, -i64::from(plies)),
            Self::Estimate(value) => (0, i64::from(value)),
            Self::Mate(plies) => (-1, -i64::from(plies)),
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(value) => Self::Estimate(value.saturating_neg()),
            Self::Mate(plies) => Self::Mate(plies.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Estimate(value) => write!(formatter, "{value}"),
            Self::Mate(plies) => write!(formatter, "mate {plies}"),
        }
    }
}
