//! The saved state, as JSON: the settings, the score and the game on the board.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_with::As;

use super::scoreboard::Scoreboard;
use super::settings::{PlaySettings, SideAsMark};
use super::state::Session;
use crate::engine::levels::Level;
use crate::rules::{Game, Side, format_moves, parse_moves};

/// Version 2 adds ratings as levels. A save without one stays at 1, so that more programs can read it.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct SavedSession {
    version: u64,
    #[serde(flatten)]
    settings: PlaySettings,
    score: Scoreboard,
    moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "As::<Option<SideAsMark>>")]
    resigned: Option<Side>,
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
        let view = self.view();
        let saved = SavedSession {
            version: match view.settings.level {
                Level::Rated(_) => VERSION,
                _ => 1,
            },
            settings: view.settings,
            score: view.score,
            moves: format_moves(view.game.moves(), view.settings.size),
            resigned: view.resigned,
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
    let game = Game::from_moves(settings.size, settings.rule, &parse_moves(&saved.moves)?)?;
    Ok(Session::resume(settings, saved.score, game, saved.resigned))
}
