//! One finished game, as a line of the results file holds it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::builds::Builds;
use crate::rules::{Point, Side, parse_moves};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    /// Its place in the schedule, counted from 1. Games 1 and 2 are a pair, and so on.
    pub game: u32,
    pub black: String,
    pub white: String,
    pub result: GameResult,
    pub reason: Reason,
    /// What went wrong, in a forfeit or a foul.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// The last lines that the engine that forfeited wrote there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// Who placed the first three stones, under Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opener: Option<String>,
    /// How many of the moves are the opening.
    pub opening: usize,
    /// Every stone, in pos notation.
    pub moves: String,
    /// One for each move after the opening.
    pub notes: Vec<Note>,
    /// The engines' files that the lines before it do not have with these checksums.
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
        match self.result {
            GameResult::Black => Some(Side::White),
            GameResult::White => Some(Side::Black),
            GameResult::Draw => None,
        }
    }

    /// Who forfeited it.
    pub fn forfeiter(&self) -> Option<Side> {
        self.loser().filter(|_| self.reason.is_forfeit())
    }

    /// In words, on several lines if the engine wrote to stderr.
    pub fn describe_forfeit(&self) -> Option<String> {
        let (
            name,
            Self {
                game,
                reason,
                detail,
                ..
            },
        ) = (self.name(self.forfeiter()?), self);
        Some(format!(
            "game {game}: {name} forfeits: {reason} ({detail}){}",
            quote_stderr(&self.stderr)
        ))
    }
}

pub(super) fn quote_stderr(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  | {line}")).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GameResult {
    Black,
    White,
    Draw,
}

impl GameResult {
    pub fn won_by(winner: Side) -> Self {
        [Self::Black, Self::White][winner.index()]
    }
}

/// Why a game ended. From `Crash` on, the loser forfeited it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reason {
    Five,
    Foul,
    FullBoard,
    StoneLimit,
    Adjudicated,
    Crash,
    Hang,
    Late,
    Illegal,
    Memory,
    Flood,
    Refusal,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        self >= Self::Crash
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// A move's time, and what its engine last announced, from that engine's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Note {
    pub ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// The distance to a forced five, negative when losing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

impl Note {
    /// Picks the depth, score and nodes out of a `MESSAGE` line, in the spellings that engines use.
    pub fn listen(&mut self, message: &str) {
        let message = message.to_ascii_lowercase();
        let words = message.split(|c: char| c.is_whitespace() || "|:=,".contains(c));
        let mut words = words.filter(|word| !word.is_empty());
        while let Some(key) = words.next() {
            if key == "depth" {
                // "12-20" gives the depth and the longest line.
                let depth = words
                    .next()
                    .and_then(|word| word.split('-').next()?.parse().ok());
                self.depth = depth.or(self.depth);
            } else if matches!(key, "nodes" | "node" | "n") {
                self.nodes = words.next().and_then(parse_count).or(self.nodes);
            } else if matches!(key, "score" | "eval" | "ev") {
                let (score, mate) = match words.next().unwrap_or_default() {
                    "mate" => (None, words.next().and_then(|word| word.parse().ok())),
                    word if word.contains('m') => (None, word.replace('m', "").parse().ok()),
                    word => (word.parse().ok(), None),
                };
                if score.or(mate).is_some() {
                    (self.score, self.mate) = (score, mate);
                }
            }
        }
    }
}

/// Such as `98000`, `59k` or `1.5m`.
fn parse_count(word: &str) -> Option<u64> {
    let units = [('k', 1e3), ('m', 1e6), ('g', 1e9)].into_iter();
    let scaled = units
        .filter_map(|(letter, unit)| Some((word.strip_suffix(letter)?, unit)))
        .next();
    let (digits, unit) = scaled.unwrap_or((word, 1.0));
    Some((digits.parse::<f64>().ok()? * unit) as u64)
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ms", self.ms)?;
        for (key, value) in [
            ("depth", self.depth),
            ("score", self.score),
            ("mate", self.mate),
        ] {
            if let Some(value) = value {
                write!(formatter, ", {key} {value}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_readable_announcement_stands() {
        let mut note = Note::default();
        for (message, expected) in [
            (
                "level master depth 14 score 35 pv 7,7",
                "depth 14, score 35",
            ),
            ("level easy score mate -4", "depth 14, mate -4"),
            ("Depth 26-2 | Eval +M3 | Time 1ms", "depth 26, mate 3"),
            ("depth 10-13 ev -113 n 59k", "depth 10, score -113"),
            ("depth \u{7}-9 ev unknown", "depth 10, score -113"),
        ] {
            note.listen(message);
            assert_eq!(note.to_string(), format!("0 ms, {expected}"));
        }
        assert_eq!(note.nodes, Some(59_000));
    }
}
