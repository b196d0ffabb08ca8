//! What a node does to the board, and what the nodes of one line add up to.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::formats::FormatError;
use crate::rules::{Game, MoveError, Point, Rule, Side, Size, Turn};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Step {
    /// The node holds only notes.
    #[default]
    None,
    Move(Side, Turn),
    SetUp(Box<SetUp>),
}

/// An edit of the board, which need not be reachable by play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SetUp {
    /// `None` clears the point.
    pub stones: BTreeMap<Point, Option<Side>>,
    pub to_move: Option<Side>,
}

/// Stones that were set up, and the turns after them. The sides alternate.
#[derive(Debug, Default)]
pub(crate) struct Sequence {
    pub stones: BTreeMap<Point, Side>,
    /// `None` means Black.
    first_mover: Option<Side>,
    pub turns: Vec<Turn>,
    /// Whether a set-up has named the side to move since the last move.
    is_turn_stated: bool,
}

impl Step {
    pub fn changes_stones(&self) -> bool {
        matches!(self, Self::SetUp(set_up) if !set_up.stones.is_empty())
    }

    /// The point of a move.
    #[cfg_attr(not(feature = "messages"), allow(dead_code))]
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::Move(_, turn) => turn,
            _ => None,
        }
    }

    /// Adds an edit to a step that is not a move.
    pub fn add_set_up(&mut self, more: SetUp) {
        match self {
            Self::SetUp(set_up) => {
                set_up.stones.extend(more.stones);
                set_up.to_move = more.to_move.or(set_up.to_move);
            }
            _ => *self = Self::SetUp(more.into()),
        }
    }
}

impl Sequence {
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.turns.iter().flatten().copied()
    }

    /// The side that plays the turn at `index`.
    pub fn mover(&self, index: usize) -> Side {
        Side::BOTH[(self.first_mover.unwrap_or(Side::Black).index() + index) % 2]
    }

    pub fn to_move(&self) -> Side {
        self.mover(self.turns.len())
    }

    pub fn apply(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::None => Ok(()),
            &Step::Move(side, turn) => self.add_turn(side, turn),
            Step::SetUp(set_up) => self.set_up(set_up),
        }
    }

    /// Where nothing says who moves first, the `next` step tells. Failing that, White does if Black
    /// has one stone more.
    pub(super) fn settle_turn(&mut self, next: Option<&Step>) {
        if self.is_turn_stated || !self.turns.is_empty() {
            return;
        }
        let stones = |side| self.stones.values().filter(|&&it| it == side).count();
        if let Some(&Step::Move(side, _)) = next {
            self.first_mover = Some(side);
        } else if stones(Side::Black) == stones(Side::White) + 1 {
            self.first_mover = Some(Side::White);
        }
    }

    /// Checks the turns under a rule.
    pub fn play(&self, size: Size, rule: Rule) -> Result<Game, FormatError> {
        let stones = self
            .stones
            .iter()
            .map(|(&point, &side)| (point, side.into()));
        let start = Game::from_stones(size, rule, stones, self.mover(0)).map_err(|error| {
            FormatError::Malformed(match error {
                MoveError::OffBoard(point, _) => {
                    format!("the stone {} is off the {size} board", point.name(size))
                }
                _ => error.to_string(),
            })
        })?;
        if self.turns.is_empty() {
            return Ok(start.ended_by_any_five());
        }
        let replayed = start.replay(&self.turns);
        replayed.map_err(|illegal| FormatError::Illegal {
            rule,
            size,
            illegal,
        })
    }

    fn add_turn(&mut self, side: Side, turn: Turn) -> Result<()> {
        if self.turns.is_empty() {
            self.first_mover = Some(side);
        }
        ensure!(
            side == self.to_move(),
            "move {}: {side} moves out of turn",
            self.moves().count() + 1
        );
        self.turns.push(turn);
        self.is_turn_stated = false;
        Ok(())
    }

    fn set_up(&mut self, set_up: &SetUp) -> Result<()> {
        if !set_up.stones.is_empty() {
            self.turn_moves_into_stones()?;
        }
        for (&point, &side) in &set_up.stones {
            match side {
                Some(side) => self.stones.insert(point, side),
                None => self.stones.remove(&point),
            };
        }
        if let Some(side) = set_up.to_move {
            self.is_turn_stated = true;
            if self.turns.is_empty() {
                self.first_mover = Some(side);
            } else if side != self.to_move() {
                self.turns.push(None);
            }
        }
        Ok(())
    }

    fn turn_moves_into_stones(&mut self) -> Result<()> {
        let first_mover = self.to_move();
        for (index, turn) in std::mem::take(&mut self.turns).into_iter().enumerate() {
            let Some(point) = turn else { continue };
            let was_empty = self.stones.insert(point, self.mover(index)).is_none();
            ensure!(was_empty, "move {}: its point is already taken", index + 1);
        }
        self.first_mover = Some(first_mover);
        Ok(())
    }
}
