//! Writes a game in Gomocup's form, which keeps the rule.

use std::fmt;

use super::{NAME_GUARD, NAMELESS, NOUGHTS_FIRST, PERSON_PREFIX, RESULT_PREFIX, SIGNATURE, league};
use crate::formats::tree::{Ending, GameResult, GameTree};
use crate::formats::{FormatError, text};
use crate::rules::{Mark, Point, Rule, Side, Size};

/// A game as a .psq file holds it.
pub(crate) struct Psq {
    size: Size,
    rule: Rule,
    first_mark: Mark,
    /// Each move with the milliseconds it took.
    moves: Vec<(Point, u64)>,
    /// Black's name and White's. Without them, Piskvork would take the next two lines for engines.
    pub names: [String; 2],
    /// Only one that the board does not show.
    pub result: Option<GameResult>,
}

impl Psq {
    /// The tree's main line.
    pub fn of(tree: &GameTree) -> Result<Self, FormatError> {
        let game = tree.game()?;
        let moves = game.moves();
        if game.stones().count() != moves.len()
            || game.turns().len() != moves.len()
            || game.mover(0) != Side::Black
        {
            return Err(FormatError::SetUpStones);
        }
        let time = |node| tree[node].notes().evaluation.as_ref()?.milliseconds;
        let nodes = tree.move_nodes(tree.main_end()).into_iter();
        let times = nodes.map(|node| time(node).unwrap_or(0));
        // A result in other words could be taken for a move.
        let is_plain = |it: &_| {
            !matches!(
                it,
                GameResult::Other(_) | GameResult::Win(_, Ending::Other(_))
            )
        };
        Ok(Self {
            result: (tree.facts.result.clone()).filter(|it| is_plain(it) && !game.is_over()),
            size: tree.size,
            rule: tree.rule,
            first_mark: tree.facts.first_mark,
            moves: moves.iter().copied().zip(times).collect(),
            names: [0, 1].map(|index| player_name(&tree.facts.names[index], index)),
        })
    }
}

/// Marks the name of a person, so that Piskvork does not look for an engine of that name.
fn player_name(name: &str, index: usize) -> String {
    let lower = name.to_ascii_lowercase();
    if name.is_empty() {
        NAMELESS[index].into()
    } else if lower.contains("pbrain-") || lower.ends_with(".exe") || lower.ends_with(".zip") {
        name.into()
    } else {
        format!("{PERSON_PREFIX}{name}")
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
        write!(formatter, "-1\r\n0,{}\r\n", league(self.rule))?;
        if self.first_mark == Mark::O {
            write!(formatter, "{NOUGHTS_FIRST}\r\n")?;
        }
        match &self.result {
            Some(result) => write!(formatter, "{RESULT_PREFIX}{result}\r\n"),
            None => Ok(()),
        }
    }
}
