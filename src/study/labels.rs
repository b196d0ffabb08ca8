//! What is written on and around a drawn board.

use crate::rules::notation::format_move;
use crate::rules::{Game, Point, Side, Size};

/// The letter that stands for a side.
pub(crate) fn mark(side: Side) -> char {
    match side {
        Side::Black => 'X',
        Side::White => 'O',
    }
}

/// Who makes the move at `index`, counted from 0.
pub(crate) fn mover(index: usize) -> Side {
    Side::BOTH[index % 2]
}

/// Who stands on `point`.
pub(crate) fn owner(game: &Game, point: Point) -> Option<Side> {
    let stone = game.stone(point)?;
    Side::BOTH.into_iter().find(|&side| stone == side.into())
}

/// A column's label. Of numbers only the even ones are shown, since all would run together.
pub(crate) fn column(x: u8, size: Size) -> String {
    let (label, _) = split(Point::new(x, 0), size);
    let is_crowded = label.parse::<u8>().is_ok() && x % 2 == 1;
    if is_crowded { String::new() } else { label }
}

/// A row's label.
pub(crate) fn row(y: u8, size: Size) -> String {
    split(Point::new(0, y), size).1
}

/// The halves of a point's name: `h` and `8`, or `7` and `7` on a board too wide for letters.
fn split(point: Point, size: Size) -> (String, String) {
    let name = format_move(point, size);
    let (column, row) = name.split_once(',').unwrap_or_else(|| name.split_at(1));
    (column.to_owned(), row.to_owned())
}
