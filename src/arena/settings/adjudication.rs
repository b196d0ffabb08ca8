//! Ends a game early when both engines' scores agree about it.

use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

/// As text it is `SCORE,MOVES` or `SCORE,MOVES,STONES`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// In the engines' own units.
    score: u32,
    /// How many moves in a row each engine must agree for.
    moves: u32,
    /// The board must hold at least this many.
    stones: u32,
}

/// `leads` are the engines' scores for the side that has just moved, the latest first.
impl Adjudication {
    pub fn is_won(self, leads: impl Iterator<Item = i64>, stones: usize) -> bool {
        self.is_met(leads.take_while(|&lead| lead >= self.score.into()), stones)
    }

    pub fn is_drawn(self, leads: impl Iterator<Item = i64>, stones: usize) -> bool {
        self.is_met(
            leads.take_while(|lead| lead.abs() <= self.score.into()),
            stones,
        )
    }

    fn is_met(self, agreeing: impl Iterator<Item = i64>, stones: usize) -> bool {
        stones >= self.stones as usize && agreeing.count() / 2 >= self.moves as usize
    }
}

impl FromStr for Adjudication {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<u32>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        let (score, moves, stones) = match numbers.as_deref() {
            Ok(&[score, moves @ 1..=u32::MAX]) => (score, moves, 0),
            Ok(&[score, moves @ 1..=u32::MAX, stones]) => (score, moves, stones),
            _ => bail!("write it as SCORE,MOVES or SCORE,MOVES,STONES, with at least one move"),
        };
        Ok(Self {
            score,
            moves,
            stones,
        })
    }
}
