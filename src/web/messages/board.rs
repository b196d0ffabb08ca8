//! A board as the page draws it. The page knows the sides only by their marks.

use serde::Serialize;

use crate::rules::{Foul, Game, Mark, Outcome, Point, Rule, Score, VoidRow};

/// The opponent may reply at once, so the move before the last is still explained.
const EXPLAINED_MOVES: usize = 2;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct BoardView {
    width: u8,
    height: u8,
    rule: Rule,
    first_mark: Mark,
    stones: ByMark<Vec<Point>>,
    ply: usize,
    last: Option<Point>,
    to_move: Mark,
    forbidden: Vec<Point>,
    void_rows: Vec<VoidRowView>,
    is_over: bool,
    has_only_fouls: bool,
    /// Only a game from a file can end in a foul.
    foul: Option<Foul>,
    winner: Option<Mark>,
    /// The winning row, from one end to the other.
    row: Vec<Point>,
}

/// A recent move that made five or more in a row and did not win.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VoidRowView {
    mark: Mark,
    point: Point,
    cause: VoidRow,
    row: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MoveView {
    pub point: Point,
    pub mark: Mark,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "UPPERCASE")]
pub(super) struct ByMark<Value> {
    pub x: Value,
    pub o: Value,
}

/// If the result is forced, `moves` counts the winner's moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChanceView {
    percent: f64,
    moves: Option<u32>,
}

impl From<Score> for ChanceView {
    fn from(score: Score) -> Self {
        let (percent, moves) = (score.percent(), score.winners_moves());
        Self { percent, moves }
    }
}

impl BoardView {
    pub fn new(game: &Game, first_mark: Mark) -> Self {
        let (size, mark) = (game.size(), |side| first_mark.of(side));
        let stones_of = |wanted| {
            let points = game.stones().map(|(point, _)| point);
            let is_wanted = |&point: &Point| game.owner(point).map(mark) == Some(wanted);
            points.filter(is_wanted).collect()
        };
        let void_rows = game.void_rows(EXPLAINED_MOVES).into_iter();
        let void_rows = void_rows.map(|(side, point, cause)| VoidRowView {
            mark: mark(side),
            point,
            cause,
            row: game.longest_row(point, side),
        });
        Self {
            width: size.width(),
            height: size.height(),
            rule: game.rule(),
            first_mark,
            stones: ByMark::new(stones_of),
            ply: game.moves().len(),
            last: game.moves().last().copied(),
            to_move: mark(game.to_move()),
            forbidden: Vec::from_iter(size.points().filter(|&point| game.shows_foul(point))),
            void_rows: void_rows.collect(),
            is_over: game.is_over(),
            has_only_fouls: game.has_only_fouls(),
            foul: game.foul(),
            winner: game.winner().map(mark),
            row: match game.outcome() {
                Some(Outcome::Win { row, .. }) => row.clone(),
                _ => Vec::new(),
            },
        }
    }
}

impl MoveView {
    /// A line in which the marks take turns, starting with `first`.
    pub fn line(points: &[Point], first: Mark) -> Vec<Self> {
        let moves = points.iter().zip([first, !first].into_iter().cycle());
        moves.map(|(&point, mark)| Self { point, mark }).collect()
    }
}

impl<Value> ByMark<Value> {
    pub fn new(value_of: impl Fn(Mark) -> Value) -> Self {
        let [x, o] = [Mark::X, Mark::O].map(value_of);
        Self { x, o }
    }
}
