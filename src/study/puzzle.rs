//! "Try again": a faulty move of a review becomes a puzzle, and any move that does the job solves it.

use serde::{Deserialize, Serialize};

use super::analyst::Analyst;
use super::assessment::evaluate;
use super::review::{Judgement, ReviewedMove, is_hopeless};
use crate::formats::tree::Continuation;
use crate::rules::{Game, MoveError, Point, Score};

/// How many defences the solver is asked to beat. A move that leaves more is hardly a threat.
const MAX_DEFENCES: usize = 24;

/// What a move must do.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PuzzleTask {
    /// Keep a forced win.
    Win,
    /// Keep a real chance.
    Hold,
    /// Allow no forced win.
    Resist,
}

impl PuzzleTask {
    pub fn of(reviewed: &ReviewedMove, judgement: Judgement) -> Option<Self> {
        match judgement {
            _ if reviewed.is_missed_win() => Some(Self::Win),
            Judgement::LostTheGame => Some(Self::Hold),
            _ if reviewed.after.is_loss() && !reviewed.before.is_loss() => Some(Self::Resist),
            _ => None,
        }
    }

    /// Whether `point` solves the puzzle, and the line that follows it.
    pub fn attempt(
        self,
        position: &Game,
        point: Point,
        analyst: &mut Analyst,
    ) -> Result<(bool, Continuation), MoveError> {
        let mut after = position.clone();
        after.play(point)?;
        let mut reply = evaluate(&after, analyst);
        if !reply.score.is_proven()
            && let Some(proven) = match self {
                Self::Win => beat_every_defence(&after, analyst),
                Self::Hold | Self::Resist => analyst.forced_win(&after),
            }
        {
            reply = proven;
        } else {
            reply = analyst.completed(&after, reply);
        }
        let line = reply.reached_by(point);
        let is_right = match self {
            Self::Win => line.score.is_win(),
            Self::Hold => !is_hopeless(line.score),
            Self::Resist => !line.score.is_loss(),
        };
        Ok((is_right, line))
    }
}

/// The solver proves wins that are too long for the search. So the search names the defences, the
/// best first, and the solver must beat each. Returns the longest of them.
fn beat_every_defence(position: &Game, analyst: &mut Analyst) -> Option<Continuation> {
    let (mut beaten, mut longest) = (Vec::new(), None::<Continuation>);
    while beaten.len() < MAX_DEFENCES {
        let Some(defence) = analyst.best_line(position, &beaten, 1) else {
            // The search looks at no move that loses at once, so none may be left.
            return longest.filter(|_| !analyst.has_stopped());
        };
        let (first, is_last) = (defence.moves[0], defence.score.is_loss());
        let line = match defence.score {
            Score::Mate(_) => Some(defence).filter(|_| is_last)?,
            _ => {
                let defended = position.clone().followed_by(&[first]).ok()?;
                analyst.forced_win(&defended)?.reached_by(first)
            }
        };
        longest = longest.filter(|it| it.score > line.score).or(Some(line));
        if is_last {
            return longest;
        }
        beaten.push(first);
    }
    None
}
