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
use crate::rules::Game;

const MOST_DRAWN_MOVES: usize = 24;
/// How far from balanced the network may think the position, at most and at least.
const MARGINS: std::ops::Range<i32> = 50..400;

/// The same for the same header and number.
pub(super) fn opening(header: Header, weights: &Weights, number: u64) -> Game {
    let mut random =
        Random::seed_from_u64(header.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number);
    let mut margin = random.random_range(MARGINS);
    loop {
        if let Some(game) = attempt(header, weights, margin, &mut random) {
            return game;
        }
        // So that even weights which find nothing balanced get a game.
        margin += 5;
    }
}

fn attempt(header: Header, weights: &Weights, margin: i32, random: &mut Random) -> Option<Game> {
    // Anywhere on the board: the network must learn the edges too.
    let centre = inner_point(header.size, random);
    let (radius, stones) = (random.random_range(2..=5), random.random_range(2..=7));
    let mut game = scatter(
        Game::new(header.size, header.rule),
        centre,
        radius,
        stones,
        random,
    )?;
    let mut position = Position::new(&game);
    let mut evaluator = Evaluator::new(weights, &position);
    // Half the games start from the random stones alone, as games from a book do.
    let drawn = random
        .random_range(0..=2 * MOST_DRAWN_MOVES)
        .saturating_sub(MOST_DRAWN_MOVES);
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
