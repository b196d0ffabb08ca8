//! One finished game, as a line of the results file holds it.

use serde::{Deserialize, Serialize};

use super::builds::Builds;
use crate::Rating;
use crate::arena::settings::MatchSettings;
use crate::formats::results::{MatchGame, MatchTerms, Note, Reason, Winner};
use crate::formats::{FormatError, ReadOptions, Record};
use crate::rules::{Point, Side, parse_moves};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    /// Its place in the schedule, counted from 1. Games 1 and 2 are a pair, and so on.
    pub game: u32,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub reason: Reason,
    /// What went wrong, in a forfeit or a foul.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Its last lines, if an engine forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// Who placed the first three stones, under Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    /// The rating at which the dial played, in a rating run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dial: Option<Rating>,
    /// How many of the moves are the opening.
    pub opening: usize,
    /// Every stone, in pos notation.
    pub moves: String,
    /// One for each move after the opening.
    pub notes: Vec<Note>,
    /// The checksums that differ from those in the earlier lines.
    #[serde(default, skip_serializing_if = "Builds::is_empty")]
    pub changed_builds: Builds,
}

impl GameRecord {
    pub fn name(&self, side: Side) -> &str {
        [&self.black, &self.white][side.index()]
    }

    pub fn opening_moves(&self) -> Vec<Point> {
        let mut moves = parse_moves(&self.moves).unwrap_or_default();
        moves.truncate(self.opening);
        moves
    }

    pub fn loser(&self) -> Option<Side> {
        self.result.side().map(|winner| !winner)
    }

    /// The game as a game file holds it.
    pub fn into_record(
        self,
        settings: &MatchSettings,
        options: &ReadOptions,
    ) -> Result<Record, FormatError> {
        let game = MatchGame {
            game: self.game,
            black: self.black,
            white: self.white,
            result: self.result,
            reason: self.reason,
            detail: self.detail,
            opening: self.opening,
            moves: self.moves,
            notes: self.notes,
        };
        let (size, rule) = (settings.size, settings.rule);
        game.into_record(MatchTerms { size, rule }, options)
    }

    pub fn forfeiter(&self) -> Option<Side> {
        self.loser().filter(|_| self.reason.is_forfeit())
    }

    /// In words, on several lines if the engine wrote to stderr.
    pub fn describe_forfeit(&self) -> Option<String> {
        let name = self.name(self.forfeiter()?);
        let (game, reason, detail) = (self.game, self.reason, &self.detail);
        let stderr = quote_stderr(&self.stderr);
        Some(format!(
            "game {game}: {name} forfeits: {reason} ({detail}){stderr}"
        ))
    }
}

pub(crate) fn quote_stderr(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  | {line}")).collect()
}
