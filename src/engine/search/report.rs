//! What a search tells its caller, and how the caller steers it.

use std::fmt;
use std::time::Duration;

use super::Limits;
use crate::engine::nnue::network::VALUE_UNIT;
use crate::rules::Point;

/// How the game stands for the side to move. As text it is `35` or `mate 9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// A judgement: 0 is level, and 200 is about three chances in four.
    Estimate(i32),
    /// A forced five within this many plies; negative when the opponent makes it.
    Mate(i32),
}

impl Score {
    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn winning_chance(self) -> f64 {
        match self {
            Self::Estimate(value) => {
                1.0 / (1.0 + (-f64::from(value) / f64::from(VALUE_UNIT)).exp())
            }
            Self::Mate(plies) => f64::from(plies > 0),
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

/// A move and the play expected after it.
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
    /// The deepest finished pass in plies, or `None` if there was no search.
    pub depth: Option<u32>,
    /// Positions reached by making a move.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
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
        }
    }
}

/// An observer's word to a running search.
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

/// Follows a search, on the thread that started it. `()` is the observer that does nothing.
pub trait Observer {
    /// Called after each finished pass.
    fn progress(&mut self, _report: &Report) {}

    /// Called about once a millisecond.
    fn poll(&mut self) -> Control {
        Control::Continue
    }
}

impl Observer for () {}
