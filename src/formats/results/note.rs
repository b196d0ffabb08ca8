//! What is recorded about one move.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::formats::tree::Evaluation;
use crate::rules::{Game, Notation, Point, Rows, Score, Size, format_moves, parse_moves};

/// The most moves that are kept of a line.
const MAX_LINE_MOVES: usize = 10;

/// A move's time, and what its engine last announced, from that engine's point of view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The play that it expected after the move, in pos notation. Until [`Self::settle_line`], it
    /// is the line as the engine spelled it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
}

impl Note {
    /// The score, with a forced win or loss as the largest one.
    pub fn lead(&self) -> Option<i64> {
        let forced = |plies| if plies > 0 { i64::MAX } else { -i64::MAX };
        self.mate.map(forced).or(self.score.map(i64::from))
    }

    pub(super) fn evaluation(&self, size: Size) -> Evaluation {
        let bounded = |number: i32| number.clamp(-i32::from(i16::MAX), i16::MAX.into());
        let mate = self.mate.map(bounded).map(Score::Mate);
        let line = parse_moves(&self.line).unwrap_or_default().into_iter();
        Evaluation {
            milliseconds: Some(self.ms),
            depth: self.depth,
            score: mate.or(self.score.map(bounded).map(Score::Estimate)),
            line: line.take_while(|&point| size.contains(point)).collect(),
        }
    }

    /// Keeps the line only if it begins with the move that was `played` in `game`. Engines count
    /// rows from either side, so a line that fits both ways cannot be told, and is dropped.
    pub fn settle_line(&mut self, game: &Game, played: Point) {
        let (size, spelled) = (game.size(), std::mem::take(&mut self.line));
        let readings = [Rows::Top, Rows::Bottom].map(|rows| {
            let turns = Notation { size, rows }.parse_turns(&spelled).ok()?;
            let moves = Vec::from_iter(turns.into_iter().flatten().take(1 + MAX_LINE_MOVES));
            let fits = moves.first() == Some(&played) && game.clone().followed_by(&moves).is_ok();
            fits.then(|| format_moves(&moves[1..], size))
        });
        self.line = match readings {
            [Some(top), Some(bottom)] if top != bottom => String::new(),
            [top, bottom] => top.or(bottom).unwrap_or_default(),
        };
    }

    /// Picks the depth, score, nodes and line out of a `MESSAGE` line, in the spellings that engines use.
    pub fn read_message(&mut self, message: &str) {
        let message = message.to_ascii_lowercase();
        let mut after_keys = [" pv ", "bestline ", "|"].iter();
        if let Some((_, moves)) = after_keys.find_map(|key| message.rsplit_once(key)) {
            let words = moves.split_whitespace().take(1 + MAX_LINE_MOVES);
            let moves = Vec::from_iter(words.take_while(|word| word.parse::<Point>().is_ok()));
            if !moves.is_empty() {
                self.line = moves.join(" ");
            }
        }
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
    let (digits, unit) = [('k', 1e3), ('m', 1e6), ('g', 1e9)]
        .into_iter()
        .find_map(|(letter, unit)| Some((word.strip_suffix(letter)?, unit)))
        .unwrap_or((word, 1.0));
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
            note.read_message(message);
            assert_eq!(note.to_string(), format!("0 ms, {expected}"));
        }
        assert_eq!(note.nodes, Some(59_000));
    }

    #[test]
    fn a_line_is_kept_only_if_it_fits_the_move_in_one_way() {
        let game = Game::new(Size::default(), crate::Rule::Caro);
        for (message, played, line) in [
            ("depth 3 pv 7,7 8,8 6,8", "h8", "i9g9"),
            ("Depth 9-4 | Eval 3 | Time 1ms | A15 B14", "a1", "b2"),
            ("depth 3 ev 5 pv A1 B2", "a1", "b2"),
            ("depth 3 pv H8 I9", "h8", ""),
            ("depth 3 pv 1,1 2,2", "h8", ""),
            ("depth 3 pv 7,7 7,7", "h8", ""),
        ] {
            let mut note = Note::default();
            note.read_message(message);
            note.settle_line(&game, played.parse().unwrap());
            assert_eq!(note.line, line, "{message}");
        }
    }
}
