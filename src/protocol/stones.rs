//! The board as a manager describes it: by whose stones they are, not by colour.

use crate::rules::{Game, MoveError, ParseError, Point, Rule, Side, Size, Stone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
    /// A dead stone.
    Nobody,
}

/// The stones in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(super) struct Stones(Vec<(Point, Owner)>);

impl Stones {
    /// Adds a line of `BOARD`, where a stone may be repeated.
    pub fn add_listed(&mut self, point: Point, owner: Owner) -> Result<(), ParseError> {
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
        let mut owners = [Owner::Opponent; 2];
        owners[side.index()] = Owner::Engine;
        let owners = owners.into_iter().cycle();
        Self(moves.iter().copied().zip(owners).collect())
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
        let owner = self.owner(point);
        self.0.retain(|&(listed, _)| listed != point);
        owner
    }

    fn owner(&self, point: Point) -> Option<Owner> {
        let stone = self.0.iter().find(|(listed, _)| *listed == point);
        stone.map(|&(_, owner)| owner)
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
            _ if owner == mover => (point, side.into()),
            _ => (point, (!side).into()),
        });
        Game::from_stones(size, rule, stones, side)
    }

    /// The counts tell the colour, if a game could have them. Otherwise the first stone is Black's.
    fn side_of(&self, mover: Owner) -> Side {
        let owners = || self.0.iter().map(|&(_, owner)| owner);
        let live = || owners().filter(|&owner| owner != Owner::Nobody);
        let lead: i32 = live().map(|it| if it == mover { 1 } else { -1 }).sum();
        match lead {
            0 => Side::Black,
            -1 => Side::White,
            _ if live().next() == Some(mover) => Side::Black,
            _ => Side::White,
        }
    }
}
