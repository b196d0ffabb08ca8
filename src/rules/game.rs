//! A game, and every fact about it.

use super::board::{Board, MoveError};
use super::geometry::{Point, Size};
use super::notation::{Notation, Turn};
use super::referee::{self, Foul};
use super::rule::Rule;
use super::stone::{Side, Stone};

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
    /// Black played a point that Renju forbids, and lost. Only a game read from a file ends so.
    Foul,
    /// Black is to move, and Renju forbids every empty point. White wins.
    OnlyFouls,
}

/// A move of a list that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({}): {}", notation.name(*point), cause.without_point())]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the list, counted from 1.
    pub number: usize,
    /// The point of the move.
    pub point: Point,
    /// Why it cannot be played.
    pub cause: MoveError,
    notation: Notation,
}

impl IllegalMove {
    pub(crate) fn named_in(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }
}

/// Why a row of five or more does not win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum VoidRow {
    /// The opponent blocks both ends.
    Blocked,
    /// It is longer than five.
    Overline,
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
    set_up_count: usize,
    to_move: Side,
    /// The win or the foul that the last move made. The other outcomes are read from the board.
    last_move_outcome: Option<Outcome>,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            rule,
            board: Board::new(size),
            points: Vec::new(),
            set_up_count: 0,
            to_move: Side::Black,
            last_move_outcome: None,
        }
    }

    /// The game after `moves`, Black's first.
    ///
    /// ```
    /// use fivestone::{Game, Rule, Size, parse_moves};
    ///
    /// let replay = |text| Game::from_moves(Size::default(), Rule::Caro, &parse_moves(text).unwrap());
    /// assert_eq!(replay("h8i9").unwrap().moves().len(), 2);
    /// assert_eq!(replay("h8i9h8").unwrap_err().number, 3);
    /// ```
    pub fn from_moves(size: Size, rule: Rule, moves: &[Point]) -> Result<Self, IllegalMove> {
        Self::new(size, rule).followed_by(moves)
    }

    pub(crate) fn followed_by(mut self, moves: &[Point]) -> Result<Self, IllegalMove> {
        for &point in moves {
            self.play(point)
                .map_err(|cause| self.illegal_move(point, cause))?;
        }
        Ok(self)
    }

    /// Plays the turns of a game file. They may include passes, and the last move may be a foul.
    pub(crate) fn replay(mut self, turns: &[Turn]) -> Result<Self, IllegalMove> {
        let last_move = turns.iter().rposition(Option::is_some);
        for (index, &turn) in turns.iter().enumerate() {
            let Some(point) = turn else {
                self.pass();
                continue;
            };
            match self.play(point) {
                Err(MoveError::Forbidden(_)) if Some(index) == last_move => {
                    self.place(point);
                    self.last_move_outcome = Some(Outcome::Foul);
                }
                result => result.map_err(|cause| self.illegal_move(point, cause))?,
            }
        }
        Ok(self)
    }

    /// The moves with the passes between them. Two passes in a row cancel out.
    pub(crate) fn turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        for (index, &point) in self.moves().iter().enumerate() {
            turns.push(Some(point));
            if self.mover(index + 1) == self.mover(index) {
                turns.push(None);
            }
        }
        turns
    }

    /// Gives the turn to the other side, unless the game has ended. In a game file, Black may pass
    /// instead of losing with only fouls left.
    pub(crate) fn pass(&mut self) {
        if self.has_turn() {
            self.to_move = !self.to_move;
        }
    }

    /// Any position, even one that no game could reach. A five among these stones does not
    /// end the game.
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
        game.set_up_count = game.points.len();
        game.to_move = to_move;
        Ok(game)
    }

    /// Ends a game without moves if its stones hold a winning row, first that of the side not to move.
    pub(crate) fn ended_by_any_five(mut self) -> Self {
        let win = |winner| {
            let mut own = (self.points.iter()).filter(|&&point| self.owner(point) == Some(winner));
            let row =
                own.find_map(|&it| referee::winning_row(&self.board, it, winner, self.rule))?;
            Some(Outcome::Win { winner, row })
        };
        self.last_move_outcome = win(!self.to_move).or_else(|| win(self.to_move));
        self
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
        &self.points[self.set_up_count..]
    }

    /// The stone on `point`, if there is one.
    pub fn stone(&self, point: Point) -> Option<Stone> {
        self.board.get(point)
    }

    /// How the game ended, or `None` while the side to move has a legal move.
    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.last_move_outcome {
            Some(outcome) => Some(outcome),
            None if self.is_full() => Some(&Outcome::Draw),
            None if self.legal_moves().next().is_none() => Some(&Outcome::OnlyFouls),
            None => None,
        }
    }

    /// Whether the game has an [outcome](Game::outcome).
    ///
    /// ```
    /// use fivestone::{Game, Rule, Side, Size, parse_moves};
    ///
    /// let moves = parse_moves("a1a2b1b2c1c2d1d2e1")?;
    /// let game = Game::from_moves(Size::default(), Rule::Caro, &moves)?;
    /// assert_eq!((game.is_over(), game.winner()), (true, Some(Side::Black)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Who has won, if the game has an [outcome](Game::outcome) other than a draw.
    pub fn winner(&self) -> Option<Side> {
        match *self.outcome()? {
            Outcome::Win { winner, .. } => Some(winner),
            Outcome::Foul | Outcome::OnlyFouls => Some(Side::White),
            Outcome::Draw => None,
        }
    }

    /// The points that the side to move may play, row by row.
    ///
    /// ```
    /// use fivestone::{Game, Rule, Size};
    ///
    /// assert_eq!(Game::new(Size::default(), Rule::Renju).legal_moves().count(), 225);
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.size()
            .points()
            .filter(|&point| self.check(point).is_ok())
    }

    /// Whether Renju forbids the side to move this empty point.
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.rule.has_fouls(self.to_move)
            && self.board.is_empty(point)
            && referee::foul(&self.board, point).is_some()
    }

    /// Whether the side to move may play `point`, and if not, why.
    pub fn check(&self, point: Point) -> Result<(), MoveError> {
        if !self.has_turn() {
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
        let winner = self.to_move;
        let row = referee::winning_row(&self.board, point, winner, self.rule);
        self.place(point);
        self.last_move_outcome = row.map(|row| Outcome::Win { winner, row });
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = *self.moves().last()?;
        self.to_move = self.owner(point)?;
        self.points.pop();
        self.board.set(point, None);
        self.last_move_outcome = None;
        Some(point)
    }

    /// The game as it was after `plies` moves.
    pub(crate) fn rewound_to(&self, plies: usize) -> Self {
        let mut game = self.clone();
        while game.moves().len() > plies {
            game.undo();
        }
        game
    }

    /// Every stone, oldest first.
    pub(crate) fn stones(&self) -> impl Iterator<Item = (Point, Stone)> {
        self.points
            .iter()
            .filter_map(|&point| Some((point, self.stone(point)?)))
    }

    /// Who made the move at `index` of [`Game::moves`], or is to make it.
    pub(crate) fn mover(&self, index: usize) -> Side {
        let owner = self.moves().get(index).and_then(|&point| self.owner(point));
        owner.unwrap_or(self.to_move)
    }

    /// The foul that ended the game.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn foul(&self) -> Option<Foul> {
        let &point = self.moves().last()?;
        (self.outcome() == Some(&Outcome::Foul)).then(|| referee::foul(&self.board, point))?
    }

    /// Whose stone is on `point`.
    pub(crate) fn owner(&self, point: Point) -> Option<Side> {
        let stone = self.stone(point)?;
        Side::BOTH.into_iter().find(|&side| stone == side.into())
    }

    pub(crate) fn has_only_fouls(&self) -> bool {
        self.outcome() == Some(&Outcome::OnlyFouls)
    }

    /// Whether a drawn board should mark `point` as forbidden.
    pub(crate) fn shows_foul(&self, point: Point) -> bool {
        matches!(self.check(point), Err(MoveError::Forbidden(_)))
    }

    /// The moves among the last `count` that made five or more in a row and did not win.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn void_rows(&self, count: usize) -> Vec<(Side, Point, VoidRow)> {
        let moves = self.moves();
        let void_row = |index| Some((self.mover(index), moves[index], self.void_row(index)?));
        (moves.len().saturating_sub(count)..moves.len())
            .filter_map(void_row)
            .collect()
    }

    /// Why the move at `index` did not win, if it stands in a row of five or more.
    pub(crate) fn void_row(&self, index: usize) -> Option<VoidRow> {
        let (point, side) = (self.moves()[index], self.mover(index));
        match self.last_move_outcome {
            Some(Outcome::Win { winner, .. }) if winner == side => return None,
            Some(Outcome::Foul) => return None,
            _ => {}
        }
        match self.longest_row(point, side).len() {
            ..5 => None,
            5 => Some(VoidRow::Blocked),
            6.. => Some(VoidRow::Overline),
        }
    }

    /// The longest unbroken row of `side` through `point`, from one end to the other.
    pub(crate) fn longest_row(&self, point: Point, side: Side) -> Vec<Point> {
        referee::longest_row(&self.board, point, side)
    }

    fn place(&mut self, point: Point) {
        self.board.set(point, Some(self.to_move.into()));
        self.points.push(point);
        self.to_move = !self.to_move;
    }

    fn illegal_move(&self, point: Point, cause: MoveError) -> IllegalMove {
        IllegalMove {
            number: self.moves().len() + 1,
            point,
            cause,
            notation: self.size().into(),
        }
    }

    /// Whether the side to move still has a turn, even if every empty point is forbidden to it.
    fn has_turn(&self) -> bool {
        self.last_move_outcome.is_none() && !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.points.len() == self.size().area()
    }
}
