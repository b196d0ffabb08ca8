//! One position of a suite, and which moves are right in it.

use crate::rules::{Game, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub game: Game,
    /// If there are any, only these moves are right.
    pub best: Vec<Point>,
    pub avoid: Vec<Point>,
    /// The group that it counts in, such as `defence`.
    pub kind: Option<String>,
    pub id: Option<String>,
}

impl Problem {
    pub fn accepts(&self, point: Point) -> bool {
        (self.best.is_empty() || self.best.contains(&point)) && !self.avoid.contains(&point)
    }
}
