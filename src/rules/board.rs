//! A plain grid of stones.

use super::geometry::{Point, Size};
use super::rule::Rule;
use super::stone::{Side, Stone};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The point is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// The point holds a stone.
    #[error("{0} is already taken")]
    Taken(Point),
    /// Renju forbids Black the point.
    #[error("{0} is forbidden to Black")]
    Forbidden(Point),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// An engine was asked for a move under a rule that its weights lack.
    #[error("the weights were not trained for {0}")]
    NoWeights(Rule),
}

impl MoveError {
    /// For a message that has named the point already, as its user wrote it.
    pub(super) fn without_point(self) -> String {
        match self {
            Self::OffBoard(_, size) => format!("it is off the {size} board"),
            Self::Taken(_) => "its point is already taken".into(),
            Self::Forbidden(_) => "it is forbidden to Black".into(),
            _ => self.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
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

    pub fn with_stone(&self, point: Point, side: Side) -> Self {
        let mut board = self.clone();
        board.set(point, Some(side.into()));
        board
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.size.width()) + usize::from(point.x)
    }
}
