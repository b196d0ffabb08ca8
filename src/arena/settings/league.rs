//! The leagues of the Gomocup tournament, and their terms.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::rules::{Rule, Size, quote};

/// Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct League {
    name: &'static str,
    pub rule: Rule,
    side: u8,
    pub turn_time: u64,
    pub match_time: u64,
    /// In stones.
    pub draw_after: Option<u16>,
}

impl League {
    /// For each pairing: 12 openings from both sides.
    pub const GAMES: u32 = 24;
    /// In MiB.
    pub const MEMORY: u64 = 350;

    pub const FASTGAME: Self = Self::new("fastgame", Rule::Freestyle, 20, [5, 120], None);

    const ALL: [Self; 6] = [
        Self::new("freestyle20", Rule::Freestyle, 20, [30, 180], None),
        Self::new("freestyle15", Rule::Freestyle, 15, [30, 180], None),
        Self::FASTGAME,
        Self::new("standard", Rule::Standard, 15, [30, 180], None),
        Self::new("renju", Rule::Renju, 15, [300, 1000], Some(200)),
        Self::new("caro", Rule::CaroExact, 15, [300, 1000], None),
    ];

    const fn new(
        name: &'static str,
        rule: Rule,
        side: u8,
        [turn_seconds, match_seconds]: [u64; 2],
        draw_after: Option<u16>,
    ) -> Self {
        Self {
            name,
            rule,
            side,
            turn_time: 1000 * turn_seconds,
            match_time: 1000 * match_seconds,
            draw_after,
        }
    }

    pub fn size(self) -> Size {
        Size::new(self.side, self.side).expect("a league's board is a legal one")
    }
}

impl fmt::Display for League {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl FromStr for League {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |league: &Self| league.name.eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).with_context(|| {
            let names = Self::ALL.map(|league| league.name).join(", ");
            format!(
                "there is no league {}: the leagues are {names}",
                quote(text)
            )
        })
    }
}
