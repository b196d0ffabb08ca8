//! Random openings. The caller keeps those that a search finds balanced.

use rand::RngExt;

use crate::engine::Random;
use crate::rules::{Game, Point, Size};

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

/// Any point but those on the edge.
pub(crate) fn inner_point(size: Size, random: &mut Random) -> Point {
    Point::new(
        random.random_range(1..size.width() - 1),
        random.random_range(1..size.height() - 1),
    )
}
