//! Sides, stones and a plain grid to hold them.

use std::fmt;
use std::ops::Not;

use super::{MoveError, Point, Size};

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

    pub(crate) const fn index(self) -> usize {
        self as usize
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    stones: Vec<Option<Stone>>,
}

impl Board {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            stones: vec![None; size.area()],
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, point: Point) -> Option<Stone> {
        self.size
            .contains(point)
            .then(|| self.stones[self.index(point)])?
    }

    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        let index = self.index(point);
        self.stones[index] = stone;
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.check_empty(point).is_ok()
    }

    pub fn check_empty(&self, point: Point) -> Result<(), MoveError> {
        if !self.size.contains(point) {
            Err(MoveError::OffBoard(point, self.size))
        } else if self.get(point).is_some() {
            Err(MoveError::Taken(point))
        } else {
            Ok(())
        }
    }

    /// A copy with one more stone.
    pub fn with(&self, point: Point, side: Side) -> Self {
        let mut board = self.clone();
        board.set(point, Some(side.into()));
        board
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.size.width()) + usize::from(point.x)
    }
}
