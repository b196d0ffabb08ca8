//! Puts one problem to an engine, and judges its reply.

use anyhow::Result;
use serde::Serialize;

use super::problem::Problem;
use crate::arena::play::{IgnoredLimit, LimitCheck, Referee, Reply};
use crate::arena::results::Note;
use crate::arena::settings::Player;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Solved,
    Missed,
    Fault,
}

pub(crate) struct Answer {
    pub verdict: Verdict,
    pub reply: Reply,
}

/// Fails if the engine rejects a setting or ignores a limit.
pub(crate) fn examine(referee: &Referee, player: &Player, problem: &Problem) -> Result<Answer> {
    let mut reply = referee.ask(player, &problem.game)?;
    // One slow move may be the machine's doing, so the engine gets a second try.
    if matches!(&reply, Reply::Move(_, note) if check_pace(player, note).is_err()) {
        reply = referee.ask(player, &problem.game)?;
    }
    let verdict = match &reply {
        Reply::Move(point, note) => {
            check_pace(player, note)?;
            match problem.accepts(*point) {
                true => Verdict::Solved,
                false => Verdict::Missed,
            }
        }
        Reply::Fault { .. } => Verdict::Fault,
    };
    Ok(Answer { verdict, reply })
}

/// A game excuses its first slow move, and every move here is a first. So the move counts twice.
fn check_pace(player: &Player, note: &Note) -> Result<(), IgnoredLimit> {
    let mut check = LimitCheck::new(player);
    check.check_time(note)?;
    check.check_time(note)
}
