//! What a search tells its caller.

use std::time::Duration;

use crate::rules::Point;
use crate::rules::Score;

/// A principal variation: a move and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<S = Option<Score>> {
    /// Never empty.
    pub moves: Vec<Point>,
    /// `None` when a level below `master` chose the move without scoring the position.
    pub score: S,
}

/// The state of a search, or its result. A `Report<Score>` is `master`'s, which scores every line
/// however early it is stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<S = Option<Score>> {
    /// In order of score, the best first. Never empty.
    pub lines: Vec<Line<S>>,
    /// The deepest finished iteration in plies, or `None` if there was no search.
    pub depth: Option<u32>,
    /// Positions reached by making a move.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
    /// The moves that were searched, and are proven to lose.
    pub(crate) losing_moves: Vec<Point>,
    /// Moves that a survey was stopped before it could score.
    pub(crate) unexamined: Vec<Point>,
}

impl<S: Copy> Report<S> {
    /// The move to play.
    pub fn best_move(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The best line's score.
    pub fn score(&self) -> S {
        self.lines[0].score
    }

    /// A move chosen without a search.
    pub(crate) fn of_move(point: Point, score: S) -> Self {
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
            unexamined: Vec::new(),
        }
    }
}

impl From<Report<Score>> for Report {
    fn from(report: Report<Score>) -> Self {
        let lines = report.lines.into_iter().map(|line| Line {
            moves: line.moves,
            score: Some(line.score),
        });
        Self {
            lines: lines.collect(),
            depth: report.depth,
            nodes: report.nodes,
            time: report.time,
            losing_moves: report.losing_moves,
            unexamined: report.unexamined,
        }
    }
}
