//! What a search tells its caller, and how the caller steers it.

use std::time::Duration;

use super::limits::Limits;
use super::score::Score;
use crate::rules::Point;

/// A principal variation: a move and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Point>,
    /// `None` when the move was chosen without judging the position.
    pub score: Option<Score>,
}

/// The state of a search, or its result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best line first. Never empty.
    pub lines: Vec<Line>,
    /// The deepest finished iteration in plies, or `None` if there was no search.
    pub depth: Option<u32>,
    /// Positions reached by making a move.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
    /// Moves that were worth a look, and are proven to lose.
    pub(crate) losing_moves: Vec<Point>,
}

impl Report {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The best line's score.
    pub fn score(&self) -> Option<Score> {
        self.lines[0].score
    }

    /// A move chosen without a search.
    pub(crate) fn of_move(point: Point, score: Option<Score>) -> Self {
        let lines = vec![Line {
            moves: vec![point],
            score,
        }];
        Self {
            lines,
            depth: None,
            nodes: 0,
            time: Duration::ZERO,
            losing_moves: Vec::new(),
        }
    }
}

/// What an observer tells a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Go on.
    Continue,
    /// Give the best move so far.
    Stop,
    /// Go on under these limits, counted from the start of the search.
    Limit(Limits),
}

impl Control {
    pub(crate) fn stop_if(condition: bool) -> Self {
        if condition {
            Self::Stop
        } else {
            Self::Continue
        }
    }
}

/// Follows a search, on the thread that started it. `()` is the observer that does nothing.
pub trait Observer {
    /// Called after each finished iteration.
    fn progress(&mut self, _report: &Report) {}

    /// Called about once a millisecond.
    fn poll(&mut self) -> Control {
        Control::Continue
    }
}

impl Observer for () {}
