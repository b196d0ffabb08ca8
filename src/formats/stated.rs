//! What every reader gives, and how it becomes a game.

use std::collections::BTreeMap;

use super::{FormatError, ReadOptions, Record, RuleSource, sgf};
use crate::rules::{Game, Notation, Point, Rule, Side, Size, Turn};

/// What a file states about one game. The turns alternate, but are not checked against a rule.
#[derive(Debug, Default)]
pub(super) struct Stated {
    pub size: Option<Size>,
    /// As the file spells it.
    pub rule: Option<String>,
    /// Black's name and White's.
    pub names: [Option<String>; 2],
    /// The stones that are there before the first move.
    pub set_up: BTreeMap<Point, Side>,
    /// Black, if it is not stated.
    pub first_mover: Option<Side>,
    pub turns: Vec<Turn>,
    /// Why the move after these turns cannot be read.
    pub bad_move: Option<anyhow::Error>,
}

impl Stated {
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.turns.iter().flatten().copied()
    }

    /// Whose the turn at `index` is.
    pub fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_mover.unwrap_or(Side::Black).index() + index) % 2]
    }

    pub fn to_move(&self) -> Side {
        self.mover(self.turns.len())
    }

    /// Keeps only the first `count` moves, and with them leaves behind any fault of a later one.
    pub fn keep_moves(&mut self, count: Option<usize>) -> Result<(), FormatError> {
        let length = self.moves().count();
        if let Some(count) = count.filter(|&count| count <= length) {
            let mut moves = (0..self.turns.len()).filter(|&index| self.turns[index].is_some());
            let end = moves.nth(count).unwrap_or(usize::MAX);
            self.turns.truncate(end);
            return Ok(());
        }
        match (self.bad_move.take(), count) {
            (Some(error), _) => Err(FormatError::malformed(error)),
            (None, Some(_)) => Err(FormatError::TooFewMoves(length)),
            (None, None) => Ok(()),
        }
    }

    pub fn into_record(mut self, options: &ReadOptions) -> Result<Record, FormatError> {
        self.keep_moves(options.after)?;
        let (size, rows) = (self.size.or(options.size).unwrap_or_default(), options.rows);
        let first_mover = self.mover(0);
        let (rule, rule_source) = match (self.rule, options.rule) {
            (Some(name), _) if let Some(rule) = sgf::parse_rule(&name) => (rule, RuleSource::File),
            (_, Some(rule)) => (rule, RuleSource::Option),
            (Some(name), None) => return Err(FormatError::UnknownRule(name)),
            (None, None) => (Rule::Freestyle, RuleSource::Default),
        };
        let stones = self
            .set_up
            .into_iter()
            .map(|(point, side)| (point, side.into()));
        let start = Game::from_stones(size, rule, stones, first_mover)
            .map_err(|error| FormatError::Malformed(format!("a set-up stone: {error}")))?;
        let game = start
            .replay(&self.turns)
            .map_err(|illegal| FormatError::Illegal {
                rule,
                size,
                illegal: illegal.named_in(Notation { size, rows }),
            })?;
        Ok(Record {
            names: self.names,
            rule_source,
            ..Record::new(game)
        })
    }
}
