//! Where a self-play game starts: a few random stones, then moves drawn from the policy.
//!
//! A search spends its time in positions that good play never reaches. Starting from careless
//! play shows the network those, and makes short games, which have less in common.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::games::Header;
use crate::engine::Random;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::network::POLICY_UNIT;
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::scatter::{inner_point, scatter};
use crate::engine::search::candidates;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Game, Size};

const MOST_DRAWN_MOVES: usize = 24;
/// How far from balanced the network may think the position, at most and at least.
const MARGINS: std::ops::Range<i32> = 50..400;
/// The margin of an opening for a match.
const MATCH_MARGIN: i32 = 80;
/// One game in this many starts with stones all over the board, on up to a twelfth of its cells.
const SCATTERED_SHARE: u32 = 16;
/// Beyond this many cells every second game does: a cluster there is like one on a smaller board.
const LARGE_BOARD: usize = 25 * 25;

/// The same for the same seed and number.
pub(super) fn random_for(seed: u64, number: u64) -> Random {
    Random::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number)
}

pub(super) fn opening(header: Header, weights: &Weights, number: u64) -> Game {
    let random = &mut random_for(header.seed, number);
    let share = if header.size.area() > LARGE_BOARD {
        2
    } else {
        SCATTERED_SHARE
    };
    let (margin, is_scattered) = (random.random_range(MARGINS), random.random_ratio(1, share));
    first_within(margin, |margin| {
        let game = match is_scattered {
            true => all_over(header, random)?,
            false => cluster(header, random)?,
        };
        // Half the games start from the random stones alone, as games from a book do.
        let drawn = random
            .random_range(0..=2 * MOST_DRAWN_MOVES)
            .saturating_sub(MOST_DRAWN_MOVES);
        go_on(game, drawn, weights, margin, random)
    })
}

pub(super) fn balanced_opening(header: Header, weights: &Weights, number: u64) -> Game {
    let random = &mut random_for(header.seed, number);
    first_within(MATCH_MARGIN, |margin| {
        go_on(cluster(header, random)?, 0, weights, margin, random)
    })
}

/// The margin widens, so that even weights which find nothing balanced get a game.
fn first_within(margin: i32, attempt: impl FnMut(i32) -> Option<Game>) -> Game {
    (margin..)
        .step_by(5)
        .find_map(attempt)
        .expect("some opening is within a wide enough margin")
}

/// Anywhere on the board: the network must learn the edges too.
fn cluster(Header { size, rule, .. }: Header, random: &mut Random) -> Option<Game> {
    let centre = inner_point(size, random);
    let (radius, stones) = (random.random_range(2..=5), random.random_range(2..=7));
    scatter(Game::new(size, rule), centre, radius, stones, random)
}

fn all_over(Header { size, rule, .. }: Header, random: &mut Random) -> Option<Game> {
    let stones = random.random_range(2..=2 + (size.area() / 12) as u8);
    scatter(
        Game::new(size, rule),
        size.centre(),
        Size::LONGEST_SIDE,
        stones,
        random,
    )
}

/// Adds `drawn` moves. `None` if the game is then decided, or beyond the margin.
fn go_on(
    mut game: Game,
    drawn: usize,
    weights: &Weights,
    margin: i32,
    random: &mut Random,
) -> Option<Game> {
    let mut position = Position::new(&game);
    let mut evaluator = Evaluator::new(weights, &position);
    for _ in 0..drawn {
        let cell = draw_move(&position, &mut evaluator, random)?;
        game.play(cell.point()).ok()?;
        position.make(cell);
    }
    let is_open = game.outcome().is_none() && tactics::static_win(&position).is_none();
    (is_open && evaluator.value(&position, Danger::of(&position)).abs() < margin).then_some(game)
}

fn draw_move(position: &Position, evaluator: &mut Evaluator, random: &mut Random) -> Option<Cell> {
    let danger = Danger::of(position);
    let mut moves = Vec::new();
    evaluator.score_moves(
        position,
        danger,
        &candidates(position, danger),
        |cell, score| {
            moves.push((cell, libm::exp(f64::from(score) / f64::from(POLICY_UNIT))));
        },
    );
    Some(moves.choose_weighted(random, |&(_, odds)| odds).ok()?.0)
}
