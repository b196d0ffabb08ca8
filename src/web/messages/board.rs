//! A board as the page draws it. Points are `x,y`, and sides go by their marks.

use serde_json::{Value, json};

use crate::rules::{Game, Outcome, Point, Side, VoidRow};
use crate::session::Mark;

/// A reply may come before there is time to read about the move before it.
const EXPLAINED_MOVES: usize = 2;

pub(super) fn view(game: &Game, first_mark: Mark) -> Value {
    let mark = |side| first_mark.of(side);
    let stones_of = |wanted| {
        let points = game.stones().map(|(point, _)| point);
        texts(points.filter(|&point| game.owner(point).map(mark) == Some(wanted)))
    };
    let row = match game.outcome() {
        Some(Outcome::Win { row, .. }) => &row[..],
        _ => &[],
    };
    let void_row = |(side, point, cause): (Side, Point, VoidRow)| {
        let cause = match cause {
            VoidRow::Blocked => "blocked",
            VoidRow::Overline => "overline",
        };
        json!({ "mark": mark(side), "point": point.to_string(), "cause": cause })
    };
    let void_rows = game.void_rows(EXPLAINED_MOVES).into_iter().map(void_row);
    let size = game.size();
    json!({
        "width": size.width(),
        "height": size.height(),
        "rule": game.rule().name(),
        "firstMark": first_mark,
        "stones": { "X": stones_of(Mark::X), "O": stones_of(Mark::O) },
        "ply": game.moves().len(),
        "last": game.moves().last().map(Point::to_string),
        "toMove": mark(game.to_move()),
        "forbidden": texts(size.points().filter(|&point| game.shows_foul(point))),
        "voidRows": Value::from_iter(void_rows),
        "isOver": game.is_over(),
        "hasOnlyFouls": game.has_only_fouls(),
        "foul": game.foul().map(|foul| foul.name()),
        "winner": game.winner().map(mark),
        "row": texts(row.iter().copied()),
    })
}

/// Each with its mark, from `first` on.
pub(super) fn moves(points: &[Point], first: Mark) -> Value {
    let marks = [first, !first].into_iter().cycle();
    let moves = points.iter().zip(marks);
    moves
        .map(|(point, mark)| json!({ "point": point.to_string(), "mark": mark }))
        .collect()
}

/// The same for a game, in which a side may have passed.
pub(super) fn played(game: &Game, first_mark: Mark) -> Value {
    let moves = game.moves().iter().enumerate();
    let one = |(index, point): (_, &Point)| json!({ "point": point.to_string(), "mark": first_mark.of(game.mover(index)) });
    moves.map(one).collect()
}

fn texts(points: impl Iterator<Item = Point>) -> Value {
    points.map(|point| point.to_string()).collect()
}
