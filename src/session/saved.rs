//! The saved state, as JSON: the settings, the score and the game on the board.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_with::As;

use super::contest::{EarlyEnd, SavedContest};
use super::scoreboard::{Ledger, Scoreboard};
use super::settings::{PlaySettings, SideAsMark};
use super::state::Session;
use crate::engine::levels::Level;
use crate::rules::Side;

/// Version 2 adds ratings as levels, and 3 adds clocks, Swap2 and agreed draws. A save has the lowest
/// version that holds it, so that more programs can read it.
const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
struct SavedSession {
    version: u64,
    #[serde(flatten)]
    settings: PlaySettings,
    score: Scoreboard,
    #[serde(flatten)]
    contest: SavedContest,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "As::<Option<SideAsMark>>")]
    resigned: Option<Side>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ledger: Option<Ledger>,
}

/// The one key that every version of the save has.
#[derive(Deserialize)]
struct SavedVersion {
    version: u64,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    /// A newer program can read this save, so it must not be overwritten.
    #[error("from a newer Fivestone (format {0})")]
    Newer(u64),
    #[error("{0:#}")]
    Damaged(anyhow::Error),
}

impl Session {
    pub fn save(&self) -> String {
        let (contest, resigned) = SavedContest::of(&self.contest);
        let saved = SavedSession {
            version: match self.settings.level {
                _ if self.settings.swap2 || contest.has_state() => VERSION,
                Level::Rated(_) => 2,
                _ => 1,
            },
            settings: self.settings,
            score: self.score,
            contest,
            resigned,
            ledger: self.ledger.clone(),
        };
        serde_json::to_string_pretty(&saved).expect("it holds only text and numbers") + "\n"
    }

    pub fn load(text: &str) -> Result<Self, LoadError> {
        match serde_json::from_slice(text.as_bytes()) {
            Ok(SavedVersion { version }) if version > VERSION => Err(LoadError::Newer(version)),
            _ => restore(text).map_err(LoadError::Damaged),
        }
    }
}

fn restore(text: &str) -> Result<Session> {
    let saved: SavedSession = serde_json::from_slice(text.as_bytes())?;
    let (version, settings) = (saved.version, saved.settings);
    ensure!(version > 0, "there is no format {version}");
    let mut session = Session::new(settings, saved.score, saved.ledger);
    session.contest = saved.contest.restore(settings.terms())?;
    if let Some(loser) = saved.resigned {
        session.contest.end(EarlyEnd::Resigned(loser));
    }
    Ok(session)
}
