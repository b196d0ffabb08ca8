//! Ends a game early when both engines' scores agree about it.

use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::game_record::Note;

/// As text it is `500,4`, or with the least stones `10,8,60`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// In the engines' own units.
    score: u32,
    /// Of each engine, in a row.
    moves: u32,
    stones: u32,
}

impl Adjudication {
    /// Whether both see the side that has just moved at least `score` ahead.
    pub(super) fn is_won(self, notes: &[Note], stones: usize) -> bool {
        self.holds(notes, stones, |lead| lead >= self.score.into())
    }

    pub(super) fn is_drawn(self, notes: &[Note], stones: usize) -> bool {
        self.holds(notes, stones, |lead| lead.abs() <= self.score.into())
    }

    fn holds(self, notes: &[Note], stones: usize, agrees: impl Fn(i64) -> bool) -> bool {
        let lead = |(note, sign): (&Note, i64)| {
            let forced = note
                .mate
                .map(|plies| if plies > 0 { i64::MAX } else { -i64::MAX });
            Some(sign * forced.or(note.score.map(i64::from))?)
        };
        let leads = notes
            .iter()
            .rev()
            .zip([1, -1].into_iter().cycle())
            .map_while(lead);
        stones >= self.stones as usize
            && leads.take_while(|&lead| agrees(lead)).count() / 2 >= self.moves as usize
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
