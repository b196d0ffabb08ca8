//! The board as a manager describes it: by whose stones they are, not by colour.

use crate::rules::{Game, MoveError, ParseError, Point, Rule, Side, Size, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
    /// A dead stone.
    Nobody,
}

/// In the order they came.
#[derive(Clone, Debug, Default)]
pub(super) struct Stones(Vec<(Point, Owner)>);

impl Stones {
    /// Adds a line of `BOARD`, where a stone may be repeated.
    pub fn list(&mut self, point: Point, owner: Owner) -> Result<(), ParseError> {
        if point.x.max(point.y) >= Size::LONGEST_SIDE {
            return Err(ParseError(format!("{point} is off the board")));
        }
        match self.owner(point) {
            None => self.0.push((point, owner)),
            Some(listed) if listed == owner => {}
            Some(_) => {
                return Err(ParseError(format!(
                    "{point} is listed with two different fields"
                )));
            }
        }
        Ok(())
    }

    /// The moves of a game in which the engine has `side`.
    pub fn of_moves(moves: &[Point], side: Side) -> Self {
        let owners = Side::BOTH.map(|mover| {
            if mover == side {
                Owner::Engine
            } else {
                Owner::Opponent
            }
        });
        Self(
            moves
                .iter()
                .copied()
                .zip(owners.into_iter().cycle())
                .collect(),
        )
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.0.iter().map(|&(point, _)| point)
    }

    pub fn place(&mut self, size: Size, point: Point, owner: Owner) -> Result<(), MoveError> {
        if !size.contains(point) {
            return Err(MoveError::OffBoard(point, size));
        }
        if self.owner(point).is_some() {
            return Err(MoveError::Taken(point));
        }
        self.0.push((point, owner));
        Ok(())
    }

    /// Returns whose stone it was.
    pub fn remove(&mut self, point: Point) -> Option<Owner> {
        let (_, owner) = self
            .0
            .extract_if(.., |(listed, _)| *listed == point)
            .next()?;
        Some(owner)
    }

    fn owner(&self, point: Point) -> Option<Owner> {
        self.0
            .iter()
            .find(|(listed, _)| *listed == point)
            .map(|&(_, owner)| owner)
    }

    /// The position with the engine to move.
    pub fn game(&self, size: Size, rule: Rule) -> Result<Game, MoveError> {
        self.game_for(Owner::Engine, size, rule)
    }

    /// The position with `mover` to move.
    pub fn game_for(&self, mover: Owner, size: Size, rule: Rule) -> Result<Game, MoveError> {
        let side = self.side_of(mover);
        let stones = self.0.iter().map(|&(point, owner)| match owner {
            Owner::Nobody => (point, Stone::Dead),
            _ => (
                point,
                Stone::from(if owner == mover { side } else { !side }),
            ),
        });
        Game::from_stones(size, rule, stones, side)
    }

    /// By the counts if a game could give them; otherwise the first stone is Black's.
    fn side_of(&self, mover: Owner) -> Side {
        let mut live = self
            .0
            .iter()
            .map(|&(_, owner)| owner)
            .filter(|&owner| owner != Owner::Nobody);
        let lead: i32 = live
            .clone()
            .map(|owner| if owner == mover { 1 } else { -1 })
            .sum();
        match lead {
            0 => Side::Black,
            -1 => Side::White,
            _ if live.next() == Some(mover) => Side::Black,
            _ => Side::White,
        }
    }
}
