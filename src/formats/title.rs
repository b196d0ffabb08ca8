//! What the titles above a list of moves state: `Rule: renju`, `Size: 19` or `Caro 19x19`.

use std::sync::Arc;

use anyhow::Result;

use super::text::{parse_size, words};
use crate::rules::{Rule, Size};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Title {
    /// The rule's name, as the file spells it. All the games under one title share it.
    pub rule: Option<Arc<str>>,
    pub size: Option<Size>,
}

impl Title {
    /// Adds what `line` states, replacing what earlier lines stated.
    pub fn read(&mut self, line: &str) -> Result<()> {
        self.size = words(line).find_map(parse_size).or(self.size);
        // Among other words, "Caro" may be a player and "standard" an opening.
        let mut others = words(line).filter(|word| parse_size(word).is_none());
        if let (Some(word), None) = (others.next(), others.next())
            && Rule::all().any(|rule| word.eq_ignore_ascii_case(rule.name()))
        {
            self.rule = Some(word.into());
        }
        let parts = || line.split([':', '=']);
        for (before, after) in parts().zip(parts().skip(1)) {
            let key = words(before).last().unwrap_or_default();
            let value = after.split([',', ';']).next().unwrap_or_default().trim();
            match &*key.to_ascii_lowercase() {
                "rule" | "rules" => self.rule = Some(value.into()),
                "size" => self.size = Some(value.parse()?),
                _ => {}
            }
        }
        Ok(())
    }
}
