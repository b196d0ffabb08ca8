//! A position as the page passes it on: as the query of a link, or as the SGF of a study.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::reply::{Refusal, RefusalCode};
use crate::formats::Record;
use crate::formats::link::query;
use crate::formats::tree::{Facts, GameTree};
use crate::rules::{Game, Mark};

/// The most that the page opens as one file, or keeps as one study. A phone must hold it many times.
pub(crate) const MAX_STUDY_MIB: usize = 8;

/// The page does not read it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionQuery(String);

pub(super) fn bad_position(cause: impl Display) -> Refusal {
    RefusalCode::BadPosition.because(cause)
}

pub(super) fn check_length(bytes: &[u8]) -> Result<(), Refusal> {
    match bytes.len() <= MAX_STUDY_MIB << 20 {
        true => Ok(()),
        false => {
            Err(RefusalCode::TooLarge
                .because(format!("it is over the limit of {MAX_STUDY_MIB} MiB")))
        }
    }
}

/// The tree as SGF, and as that SGF reads. So the page never keeps a study that would not open again.
pub(super) fn checked_sgf(tree: &GameTree) -> Result<(String, GameTree), Refusal> {
    let sgf = tree.to_sgf();
    check_length(sgf.as_bytes())?;
    let tree = Record::of_sgf(&sgf).map_err(bad_position)?.tree;
    Ok((sgf, tree))
}

impl PositionQuery {
    pub(super) fn of(game: &Game, first_mark: Mark) -> Self {
        let facts = Facts {
            first_mark,
            ..Facts::default()
        };
        Self::with_facts(game, game, &facts)
    }

    /// `shown` is a position of `game`, or of another line from its start.
    pub(super) fn with_facts(game: &Game, shown: &Game, facts: &Facts) -> Self {
        Self(query::write(game, shown, facts))
    }

    pub(super) fn record(&self) -> Result<Record, Refusal> {
        query::read(&self.0).map_err(bad_position)
    }

    /// The position that is shown, and how Black is drawn.
    pub(super) fn position(&self) -> Result<(Game, Mark), Refusal> {
        let Record { tree, shown, .. } = self.record()?;
        let position = tree.position(shown.unwrap_or(tree.main_end()));
        Ok((position.map_err(bad_position)?, tree.facts.first_mark))
    }
}
