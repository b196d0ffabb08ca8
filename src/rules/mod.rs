//! The game itself, written to be obviously right rather than fast.
//!
//! It referees matches, and it is the oracle that the fast board is tested against.

mod board;
#[cfg(test)]
pub(crate) mod fixtures;
mod geometry;
pub(crate) mod notation;
mod referee;
mod rule;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub use board::{Side, Stone};
pub(crate) use geometry::DIRECTIONS;
pub use geometry::{Point, Size};
pub use notation::ParseError;
pub use rule::Rule;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A side made a winning row.
    Win {
        /// Who made it.
        winner: Side,
        /// Its stones, from one end to the other.
        row: Vec<Point>,
    },
    /// The board is full.
    Draw,
}

/// Why a stone cannot go on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The point is not on the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// The point holds a stone.
    #[error("{0} is already taken")]
    Taken(Point),
    /// Renju forbids Black the point.
    #[error("{0} is forbidden to Black")]
    Forbidden(Point),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

/// A board, a rule and the stones played so far.
///
/// ```
/// use fivestone::{Game, Point, Rule, Side};
///
/// let mut game = Game::new("15".parse()?, Rule::Caro);
/// game.play(Point::new(7, 7))?;
/// assert_eq!(game.to_move(), Side::White);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rule: Rule,
    board: Board,
    /// Every stone in the order it came: first those set up, then those played.
    points: Vec<Point>,
    set_up: usize,
    to_move: Side,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            rule,
            board: Board::new(size),
            points: Vec::new(),
            set_up: 0,
            to_move: Side::Black,
            outcome: None,
        }
    }

    /// Any position, even one that no game could reach. Rows already on it end nothing.
    pub fn from_stones(
        size: Size,
        rule: Rule,
        stones: impl IntoIterator<Item = (Point, Stone)>,
        to_move: Side,
    ) -> Result<Self, MoveError> {
        let mut game = Self::new(size, rule);
        for (point, stone) in stones {
            game.board.check_empty(point)?;
            game.board.set(point, Some(stone));
            game.points.push(point);
        }
        game.set_up = game.points.len();
        game.to_move = to_move;
        game.outcome = game.is_full().then_some(Outcome::Draw);
        Ok(game)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// The moves played, oldest first, without the stones that were set up.
    pub fn moves(&self) -> &[Point] {
        &self.points[self.set_up..]
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.board.get(point)
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether Renju forbids the side to move this empty point.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.rule.has_fouls(self.to_move)
            && self.board.is_empty(point)
            && referee::is_foul(&self.board, point)
    }

    /// Whether the side to move may play `point`, and if not, why.
    pub fn check(&self, point: Point) -> Result<(), MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        self.board.check_empty(point)?;
        if self.is_forbidden(point) {
            return Err(MoveError::Forbidden(point));
        }
        Ok(())
    }

    /// Plays a move for the side to move. After an error the game is unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.check(point)?;
        let mover = self.to_move;
        let row = referee::winning_row(&self.board, point, mover, self.rule);
        self.board.set(point, Some(mover.into()));
        self.points.push(point);
        self.to_move = !mover;
        self.outcome = match row {
            Some(row) => Some(Outcome::Win { winner: mover, row }),
            None => self.is_full().then_some(Outcome::Draw),
        };
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = *self.moves().last()?;
        self.points.pop();
        self.board.set(point, None);
        self.to_move = !self.to_move;
        self.outcome = None;
        Some(point)
    }

    /// Every stone, oldest first.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.points
            .iter()
            .filter_map(|&point| Some((point, self.stone(point)?)))
    }

    /// The points that the side to move may play.
    pub(crate) fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.size()
            .points()
            .filter(|&point| self.check(point).is_ok())
    }

    fn is_full(&self) -> bool {
        self.points.len() == self.size().area()
    }
}
