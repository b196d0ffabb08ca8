//! A contest as the terminal's save and a room store it. Its terms are stored beside it.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Contest, ContestTerms, EarlyEnd, LONG_OPENING, SHORT_OPENING};
use crate::rules::{Game, Side, format_moves, parse_moves};

#[derive(Serialize, Deserialize)]
pub(in crate::session) struct SavedContest {
    moves: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    long_opening: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    swapped: Option<bool>,
    /// In milliseconds, the opener's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time_left: Option<[u64; 2]>,
    /// A resignation is stored apart, by each kind of save in its own way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<SavedEnd>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedEnd {
    OutOfTime,
    BlackLeft,
    WhiteLeft,
    Drawn,
    Void,
}

impl SavedContest {
    /// Also returns the side that has resigned.
    pub fn of(contest: &Contest) -> (Self, Option<Side>) {
        let (end, resigned) = match contest.early_end {
            None => (None, None),
            Some(EarlyEnd::Resigned(side)) => (None, Some(side)),
            Some(EarlyEnd::OutOfTime(_)) => (Some(SavedEnd::OutOfTime), None),
            Some(EarlyEnd::Left(Side::Black)) => (Some(SavedEnd::BlackLeft), None),
            Some(EarlyEnd::Left(Side::White)) => (Some(SavedEnd::WhiteLeft), None),
            Some(EarlyEnd::Drawn) => (Some(SavedEnd::Drawn), None),
            Some(EarlyEnd::Void) => (Some(SavedEnd::Void), None),
        };
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u64::MAX);
        let saved = Self {
            moves: format_moves(contest.game.moves(), contest.terms.size),
            long_opening: contest.has_long_opening,
            swapped: contest.is_swapped,
            time_left: (contest.terms.clock).map(|_| contest.time_left.map(milliseconds)),
            end,
        };
        (saved, resigned)
    }

    /// Whether it holds more than moves.
    pub fn has_state(&self) -> bool {
        self.time_left.is_some() || self.end.is_some()
    }

    pub fn restore(self, terms: ContestTerms) -> Result<Contest> {
        let mut contest = Contest {
            game: Game::from_moves(terms.size, terms.rule, &parse_moves(&self.moves)?)?,
            has_long_opening: self.long_opening,
            is_swapped: self.swapped,
            ..Contest::new(terms)
        };
        let stones = contest.game.moves().len();
        let opening = if self.long_opening {
            LONG_OPENING
        } else {
            SHORT_OPENING
        };
        let fits = match (self.swapped, self.long_opening) {
            (None, false) => !terms.swap2 || stones <= opening,
            (None, true) => terms.swap2 && (SHORT_OPENING..=opening).contains(&stones),
            (Some(_), _) => terms.swap2 && stones >= opening,
        };
        ensure!(fits, "its moves do not fit its opening");
        if let Some(times) = self.time_left.filter(|_| terms.clock.is_some()) {
            contest.time_left = times.map(Duration::from_millis);
        }
        contest.early_end = self.end.map(|end| match end {
            SavedEnd::OutOfTime => EarlyEnd::OutOfTime(contest.on_turn()),
            SavedEnd::BlackLeft => EarlyEnd::Left(Side::Black),
            SavedEnd::WhiteLeft => EarlyEnd::Left(Side::White),
            SavedEnd::Drawn => EarlyEnd::Drawn,
            SavedEnd::Void => EarlyEnd::Void,
        });
        Ok(contest)
    }
}
