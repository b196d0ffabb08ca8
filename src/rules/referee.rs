//! Wins and Renju fouls, found by walking the board.

use super::board::Board;
use super::geometry::{DIRECTIONS, Point};
use super::rule::Rule;
use super::stone::Side;

/// What Renju forbids Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    #[cfg(any(feature = "tools", feature = "messages"))]
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The unbroken row that a stone on `point` is, or would be, part of.
#[derive(Clone, Copy)]
struct StoneRow {
    direction: (i8, i8),
    length: usize,
    /// The points just past each end, which may be off the board.
    ends: [Point; 2],
}

impl StoneRow {
    fn through(board: &Board, point: Point, side: Side, direction: (i8, i8)) -> Self {
        let mut length = 1;
        let ends = [-1, 1].map(|sign| {
            let mut end = point.step(direction, sign);
            while board.get(end) == Some(side.into()) {
                length += 1;
                end = end.step(direction, sign);
            }
            end
        });
        Self {
            direction,
            length,
            ends,
        }
    }

    fn all_through(board: &Board, point: Point, side: Side) -> [Self; 4] {
        DIRECTIONS.map(|direction| Self::through(board, point, side, direction))
    }

    fn points(self) -> Vec<Point> {
        let point = |count| self.ends[0].step(self.direction, count);
        (1..=self.length as i8).map(point).collect()
    }

    fn free_ends(self, board: &Board) -> impl Iterator<Item = Point> {
        self.ends.into_iter().filter(|&end| board.is_empty(end))
    }

    /// The number of ends at which one more black stone makes exactly five.
    fn five_points(self, board: &Board) -> usize {
        self.free_ends(board)
            .filter(|&end| Self::through(board, end, Side::Black, self.direction).length == 5)
            .count()
    }

    fn is_straight_four(self, board: &Board) -> bool {
        self.length == 4 && self.five_points(board) == 2
    }

    /// `.XXXX.` is one four, but `X.XXX.X` is two.
    fn fours(self, board: &Board) -> usize {
        if self.is_straight_four(board) {
            1
        } else {
            self.five_points(board)
        }
    }

    /// A three counts only if a legal move can make it a straight four without also making a five.
    fn is_three(self, board: &Board) -> bool {
        self.free_ends(board).any(|end| {
            let longer = Self::through(board, end, Side::Black, self.direction);
            longer.is_straight_four(&board.with_stone(end, Side::Black))
                && winning_row(board, end, Side::Black, Rule::Renju).is_none()
                && foul(board, end).is_none()
        })
    }
}

/// The row that `side` wins with by playing `point`, if it does.
pub(super) fn winning_row(
    board: &Board,
    point: Point,
    side: Side,
    rule: Rule,
) -> Option<Vec<Point>> {
    let is_blocked = |end| board.get(end) == Some((!side).into());
    let wins = |row: &StoneRow| rule.wins(side, row.length, row.ends.into_iter().all(is_blocked));
    let row = StoneRow::all_through(board, point, side)
        .into_iter()
        .find(wins)?;
    Some(row.points())
}

pub(super) fn longest_row(board: &Board, point: Point, side: Side) -> Vec<Point> {
    let rows = StoneRow::all_through(board, point, side).into_iter();
    rows.max_by_key(|row| row.length)
        .map_or(Vec::new(), StoneRow::points)
}

/// The foul that a black stone on `point` is, or would be, under Renju.
pub(super) fn foul(board: &Board, point: Point) -> Option<Foul> {
    let rows = StoneRow::all_through(board, point, Side::Black);
    if rows.iter().any(|row| row.length == 5) {
        return None;
    }
    if rows.iter().any(|row| row.length > 5) {
        return Some(Foul::Overline);
    }
    let board = board.with_stone(point, Side::Black);
    if rows.iter().map(|row| row.fours(&board)).sum::<usize>() > 1 {
        return Some(Foul::DoubleFour);
    }
    let threes = rows
        .iter()
        .filter(|row| row.fours(&board) == 0 && row.is_three(&board));
    (threes.count() > 1).then_some(Foul::DoubleThree)
}
