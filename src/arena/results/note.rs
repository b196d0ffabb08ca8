//! What is recorded about one move.

use std::fmt;

use serde::{Deserialize, Serialize};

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
    /// The score, with a forced win or loss as the largest one.
    pub fn lead(&self) -> Option<i64> {
        let forced = |plies| if plies > 0 { i64::MAX } else { -i64::MAX };
        self.mate.map(forced).or(self.score.map(i64::from))
    }

    /// Picks the depth, score and nodes out of a `MESSAGE` line, in the spellings that engines use.
    pub fn read_message(&mut self, message: &str) {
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
}
