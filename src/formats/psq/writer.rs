//! Writes a game in Gomocup's form, which keeps the rule.

use std::fmt;

use super::{NAME_GUARD, NAMELESS, PERSON_PREFIX, SIGNATURE, league};
use crate::formats::text;
use crate::rules::{Point, Rule, Size};

/// A game as a .psq file holds it.
pub(crate) struct Psq {
    pub size: Size,
    pub rule: Rule,
    /// Each move with the milliseconds it took.
    pub moves: Vec<(Point, u64)>,
    /// Black's name and White's. Without them, Piskvork would take the next two lines for engines.
    pub names: [String; 2],
}

impl Psq {
    /// Marks the names of people, so that Piskvork does not look for an engine of that name.
    pub(in crate::formats) fn player_names(names: &[Option<String>; 2]) -> [String; 2] {
        [0, 1].map(|index| {
            let Some(name) = &names[index] else {
                return NAMELESS[index].into();
            };
            let lower = name.to_ascii_lowercase();
            let is_engine =
                lower.contains("pbrain-") || lower.ends_with(".exe") || lower.ends_with(".zip");
            format!("{}{name}", if is_engine { "" } else { PERSON_PREFIX })
        })
    }
}

impl fmt::Display for Psq {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{SIGNATURE} {}, 11:11, 0\r\n", self.size)?;
        for (point, time) in &self.moves {
            write!(formatter, "{},{},{time}\r\n", point.x + 1, point.y + 1)?;
        }
        for name in self.names.iter().map(|name| text::printable(name)) {
            if !name.starts_with(char::is_alphabetic)
                || super::resembles_move(&name)
                || super::is_header(&name)
            {
                write!(formatter, "{NAME_GUARD}")?;
            }
            write!(formatter, "{name}\r\n")?;
        }
        write!(formatter, "-1\r\n0,{}\r\n", league(self.rule))
    }
}
