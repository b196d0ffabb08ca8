//! A game's stage, clocks and ending, on this device or online.

use serde::Serialize;

use super::board::ByMark;
use crate::rules::{Mark, Side};
use crate::session::contest::{Contest, EarlyEnd, Stage};

/// `onTurn` is the mark of the player who is to act. In a Swap2 opening, that need not be the mark
/// of the next stone.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ContestView {
    stage: Stage,
    on_turn: Mark,
    is_over: bool,
    winner: Option<Mark>,
    early_end: Option<EarlyEndView>,
    /// In milliseconds.
    time_left: Option<ByMark<u64>>,
    running_clock: Option<Mark>,
}

/// The loser is whoever is not the winner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum EarlyEndView {
    Resigned,
    OutOfTime,
    Left,
    Drawn,
    Void,
}

impl ContestView {
    pub fn new(contest: &Contest, first_mark: Mark, running_clock: Option<Side>) -> Self {
        let time_left = |mark| contest.time_left(first_mark.owner_of(mark));
        let milliseconds = |mark| time_left(mark).unwrap_or_default().as_millis() as u64;
        Self {
            stage: contest.stage(),
            on_turn: first_mark.of(contest.on_turn()),
            is_over: contest.is_over(),
            winner: contest.winner().map(|side| first_mark.of(side)),
            early_end: contest.early_end().map(|end| match end {
                EarlyEnd::Resigned(_) => EarlyEndView::Resigned,
                EarlyEnd::OutOfTime(_) => EarlyEndView::OutOfTime,
                EarlyEnd::Left(_) => EarlyEndView::Left,
                EarlyEnd::Drawn => EarlyEndView::Drawn,
                EarlyEnd::Void => EarlyEndView::Void,
            }),
            time_left: time_left(Mark::X).map(|_| ByMark::new(milliseconds)),
            running_clock: running_clock.map(|side| first_mark.of(side)),
        }
    }
}
