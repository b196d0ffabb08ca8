//! Where a self-play game starts: a few random stones, then moves sampled from the policy.
//!
//! A search spends its time in positions that good play never reaches. Starting from careless
//! play shows the network those, and makes short games, which have less in common.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::games::GamesHeader;
use crate::engine::Random;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::network::POLICY_UNIT;
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::scatter::{TOURNAMENT_STONES, inner_point, near_edge, scatter};
use crate::engine::search::candidates;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Game, Rule, Size};

const MAX_SAMPLED_MOVES: usize = 24;
/// Each game picks from this range the most that the network may think one side ahead.
const MARGINS: Range<i32> = 50..400;
/// How far ahead one side is in the opening of a match. Level games of Caro are mostly drawn, and
/// tell nothing, so there it has 60 to 75%.
const MATCH_LEAD: Range<i32> = 0..80;
const CARO_MATCH_LEAD: Range<i32> = 80..220;
/// One game in this many starts with stones all over the board, on up to a twelfth of its cells.
const SCATTERED_SHARE: u32 = 16;
/// Beyond this many cells every second game does: a cluster there is like one on a smaller board.
const LARGE_BOARD: usize = 25 * 25;

/// The same for the same seed and number.
pub(super) fn random_for(seed: u64, number: u64) -> Random {
    Random::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number)
}

pub(super) fn opening(header: GamesHeader, weights: &Weights, random: &mut Random) -> Game {
    let share = if header.size.area() > LARGE_BOARD {
        2
    } else {
        SCATTERED_SHARE
    };
    let (margin, is_scattered) = (random.random_range(MARGINS), random.random_ratio(1, share));
    let is_near_edge = random.random_ratio(1, 3);
    first_opening_within(0..margin, |lead| {
        let game = match (is_scattered, is_near_edge) {
            (true, _) => scattered(header, random)?,
            (_, true) => tournament(header, random)?,
            _ => cluster(header, random)?,
        };
        // Half the games start from the random stones alone, as games from a book do.
        let sampled = random
            .random_range(0..=2 * MAX_SAMPLED_MOVES)
            .saturating_sub(MAX_SAMPLED_MOVES);
        extend_opening(game, sampled, weights, lead, random)
    })
}

pub(super) fn match_opening(header: GamesHeader, weights: &Weights, number: u64) -> Game {
    let random = &mut random_for(header.seed, number);
    let lead = match header.rule {
        Rule::Caro | Rule::CaroExact => CARO_MATCH_LEAD,
        _ => MATCH_LEAD,
    };
    let start = if random.random() { tournament } else { cluster };
    first_opening_within(lead, |lead| {
        extend_opening(start(header, random)?, 0, weights, lead, random)
    })
}

/// The range widens, so that even weights which find nothing in it get a game.
fn first_opening_within(
    lead: Range<i32>,
    mut attempt: impl FnMut(Range<i32>) -> Option<Game>,
) -> Game {
    (0..)
        .step_by(5)
        .find_map(|slack| attempt(lead.start - slack / 4..lead.end + slack))
        .expect("some opening is within a wide enough range")
}

fn tournament(GamesHeader { size, rule, .. }: GamesHeader, random: &mut Random) -> Option<Game> {
    near_edge(Game::new(size, rule), TOURNAMENT_STONES, random)
}

/// Anywhere on the board: the network must learn the edges too.
fn cluster(GamesHeader { size, rule, .. }: GamesHeader, random: &mut Random) -> Option<Game> {
    let centre = inner_point(size, random);
    let (radius, stones) = (random.random_range(2..=5), random.random_range(2..=7));
    scatter(Game::new(size, rule), centre, radius, stones, random)
}

fn scattered(GamesHeader { size, rule, .. }: GamesHeader, random: &mut Random) -> Option<Game> {
    let stones = random.random_range(2..=2 + (size.area() / 12) as u8);
    scatter(
        Game::new(size, rule),
        size.centre(),
        Size::LONGEST_SIDE,
        stones,
        random,
    )
}

/// Adds `sampled` moves from the policy. `None` if the game is then decided, or the better side's `lead` is not in range.
fn extend_opening(
    mut game: Game,
    sampled: usize,
    weights: &Weights,
    lead: Range<i32>,
    random: &mut Random,
) -> Option<Game> {
    let mut position = Position::new(&game);
    let mut evaluator = Evaluator::new(weights, &position);
    for _ in 0..sampled {
        let cell = sample_move(&position, &mut evaluator, random)?;
        game.play(cell.point()).ok()?;
        position.make(cell);
    }
    let is_open = game.outcome().is_none() && tactics::static_win(&position).is_none();
    let danger = Danger::of(&position);
    let is_usable = is_open
        && danger != Danger::Five
        && lead.contains(&evaluator.value(&position, danger).abs());
    is_usable.then_some(game)
}

fn sample_move(
    position: &Position,
    evaluator: &mut Evaluator,
    random: &mut Random,
) -> Option<Cell> {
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
