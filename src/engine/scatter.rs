//! Random openings. The caller keeps those that a search finds balanced.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::engine::Random;
use crate::rules::{Game, Point, Size};

#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) const TOURNAMENT_STONES: RangeInclusive<u8> = 3..=13;
/// A tournament's opening begins within this many lines of an edge.
const EDGE_ZONE: u8 = 5;

/// Plays `stones` random moves at most `radius` steps from `centre`. `None` if they do not fit,
/// or if one of them is a foul or comes after the game's end.
pub(crate) fn scatter(
    mut game: Game,
    centre: Point,
    radius: u8,
    stones: u8,
    random: &mut Random,
) -> Option<Game> {
    let mut free: Vec<_> = game
        .size()
        .points()
        .filter(|point| point.distance(centre) <= radius)
        .collect();
    for _ in 0..stones {
        let last = free.len().checked_sub(1)?;
        game.play(free.swap_remove(random.random_range(0..=last)))
            .ok()?;
    }
    Some(game)
}

/// As tournaments have them: a close group at an edge or, half the time, in a corner.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn near_edge(
    mut game: Game,
    stones: RangeInclusive<u8>,
    random: &mut Random,
) -> Option<Game> {
    let size = game.size();
    let is_near = |index: u8, length: u8| index.min(length - 1 - index) < EDGE_ZONE;
    let edges = random.random_range(1..=2);
    let is_start = |point: &Point| {
        let near = [
            is_near(point.x, size.width()),
            is_near(point.y, size.height()),
        ];
        near.into_iter().filter(|&near| near).count() >= edges
    };
    game.play(size.points().filter(is_start).choose(random)?)
        .ok()?;
    for _ in 1..random.random_range(stones) {
        let (&stone, radius) = (game.moves().choose(random)?, random.random_range(1..=2));
        let is_free =
            |point: &Point| point.distance(stone) <= radius && game.stone(*point).is_none();
        game.play(size.points().filter(is_free).choose(random)?)
            .ok()?;
    }
    Some(game)
}

/// Any point but those on the edge.
pub(crate) fn inner_point(size: Size, random: &mut Random) -> Point {
    Point::new(
        random.random_range(1..size.width() - 1),
        random.random_range(1..size.height() - 1),
    )
}
