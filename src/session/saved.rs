//! The saved state, as JSON: the settings, the score and the game on the board.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::mark::Mark;
use super::scoreboard::Scoreboard;
use super::settings::{Opponent, PlaySettings};
use super::state::Session;
use crate::rules::{Game, Side, format_moves, parse_moves, quote};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    opponent: String,
    level: String,
    side: String,
    size: String,
    rule: String,
    click_twice: bool,
    #[serde(default, skip_serializing_if = "Mark::is_default")]
    first_mark: Mark,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    alternates: bool,
    score: Scoreboard,
    moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resigned: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    /// It may be sound, and must not be written over.
    #[error("from a newer Fivestone (format {0})")]
    Newer(u64),
    #[error("{0:#}")]
    Damaged(anyhow::Error),
}

impl Session {
    pub fn save(&self) -> String {
        let view = self.view();
        let settings = view.settings;
        let saved = Saved {
            version: VERSION,
            opponent: settings.opponent.name().into(),
            level: settings.level.to_string(),
            side: settings.side.mark().into(),
            size: settings.size.to_string(),
            rule: settings.rule.to_string(),
            click_twice: settings.click_twice,
            first_mark: settings.first_mark,
            alternates: settings.alternates,
            score: view.score,
            moves: format_moves(view.game.moves(), settings.size),
            resigned: view.resigned.map(|side| side.mark().into()),
        };
        serde_json::to_string_pretty(&saved).expect("it holds only text and numbers") + "\n"
    }

    pub fn load(text: &str) -> Result<Self, LoadError> {
        let document: Value =
            serde_json::from_str(text).map_err(|error| LoadError::Damaged(error.into()))?;
        match document["version"].as_u64() {
            Some(version) if version > VERSION => Err(LoadError::Newer(version)),
            _ => restore(document).map_err(LoadError::Damaged),
        }
    }
}

fn restore(document: Value) -> Result<Session> {
    let saved = Saved::deserialize(document)?;
    ensure!(
        saved.version == VERSION,
        "there is no format {}",
        saved.version
    );
    let settings = PlaySettings {
        opponent: named(&saved.opponent, Opponent::ALL, Opponent::name)?,
        level: saved.level.parse()?,
        side: named(&saved.side, Side::BOTH, Side::mark)?,
        size: saved.size.parse()?,
        rule: saved.rule.parse()?,
        click_twice: saved.click_twice,
        first_mark: saved.first_mark,
        alternates: saved.alternates,
    };
    let game = Game::from_moves(settings.size, settings.rule, &parse_moves(&saved.moves)?)?;
    let resigned = saved
        .resigned
        .map(|mark| named(&mark, Side::BOTH, Side::mark));
    Ok(Session::resume(
        settings,
        saved.score,
        game,
        resigned.transpose()?,
    ))
}

/// The one of two choices that `text` names, in any letter case.
fn named<T: Copy, Name: ToString>(text: &str, choices: [T; 2], name: fn(T) -> Name) -> Result<T> {
    let names = choices.map(|choice| name(choice).to_string());
    let index = names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(text.trim()));
    let index = index.with_context(|| format!("{} is not {}", quote(text), names.join(" or ")))?;
    Ok(choices[index])
}
