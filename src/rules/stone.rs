//! Sides and their stones.

use std::fmt;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Moves first; drawn as X.
    Black,
    /// Moves second; drawn as O.
    White,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The first letter of its name.
    pub(crate) const fn initial(self) -> char {
        ['B', 'W'][self.index()]
    }

    /// The letter that its stones are drawn as.
    pub(crate) const fn mark(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// What stands on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stone {
    /// Black's stone.
    Black,
    /// White's stone.
    White,
    /// Part of a finished row in a continuous game. It acts like the edge.
    Dead,
}

impl From<Side> for Stone {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
}
