//! What the solver answers.

use super::options::Attack;
use super::proof::Proof;
use crate::engine::search::StopReason;
use crate::rules::Point;

/// Whether the side to move has a forced win of the kind that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// The line up to the five, against the defence that holds out longest. A shorter win may exist.
    Win(Vec<Point>),
    /// It has none.
    NoWin,
    /// The search stopped without an answer.
    LimitReached,
}

/// What [`solve`](crate::solve) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveReport {
    /// The answer.
    pub solution: Solution,
    /// The kind of win that the answer is about.
    pub attack: Attack,
    /// Positions visited.
    pub nodes: u64,
    /// One for each winning first move that was found, the shortest first.
    pub proofs: Vec<Proof>,
    /// The first moves that a limit left neither proven nor refuted. Empty if the goal was met.
    pub undecided: Vec<Point>,
    /// Why those moves were left. `None` if there are none.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) stop_reason: Option<StopReason>,
}
