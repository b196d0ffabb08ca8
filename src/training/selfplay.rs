//! `master` against itself, with a fixed number of nodes for each move.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use fxhash::FxHashSet;
use rand::RngExt;

use super::games::{Candidate, Chances, GamesHeader, PlayedGame, Ply, Writer};
use super::openings::{opening, random_for};
use crate::engine::nnue::Weights;
use crate::engine::search::value;
use crate::files::Output;
use crate::rules::Game;
use crate::{Engine, Limits, jobs};

/// A game ends when a five is this few plies away, since the search sees the rest unaided.
const ADJUDICATED_WIN_PLIES: usize = 7;
/// A game this long is a draw.
const MAX_STONES: usize = 200;
/// So is one in which a draw has been this likely for so many plies.
const DEAD_DRAW_CHANCE: f32 = 0.95;
const DEAD_DRAW_PLIES: usize = 10;
/// One game in this many goes on all the same, or the network could never unlearn a false draw.
const PLAYED_OUT_SHARE: u32 = 4;

const HASH_BYTES_A_NODE: u64 = 64;
const MAX_HASH_BYTES: u64 = 16 << 20;

/// Plays the games of these numbers that are not yet in the file. `progress` hears of each game,
/// with its plies, or with 0 if it was there already. Returns how many games the file then holds.
pub(crate) fn selfplay(
    output: &Output,
    header: GamesHeader,
    weights: &Arc<Weights>,
    numbers: impl Iterator<Item = u64> + Send,
    threads: usize,
    progress: impl Fn(usize) + Sync,
) -> Result<usize> {
    let mut found = FxHashSet::default();
    let mut writer = Writer::open(output, header, |number| found.extend([number]))?;
    let missing = numbers.filter(|number| {
        !found.contains(number) || {
            progress(0);
            false
        }
    });
    let mut count = found.len();
    let play = |number| play_itself(header, number, weights);
    jobs::run(threads, &AtomicBool::new(false), missing, play, |game| {
        writer.append(&game)?;
        progress(game.plies().len());
        count += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(count)
}

pub(super) fn play_itself(
    header: GamesHeader,
    number: u64,
    weights: &Arc<Weights>,
) -> Result<PlayedGame> {
    let mut random = random_for(header.seed, number);
    let game = opening(header, weights, &mut random);
    let is_played_out = random.random_ratio(1, PLAYED_OUT_SHARE);
    play(game, number, header.nodes, &[weights], is_played_out)
}

/// `weights` are Black's and White's, or one for both.
pub(super) fn play(
    mut game: Game,
    number: u64,
    nodes: u64,
    weights: &[&Arc<Weights>],
    is_played_out: bool,
) -> Result<PlayedGame> {
    // New engines, so that a game does not depend on those before it.
    let new_engine = |&weights| {
        let mut engine = Engine::with_weights(Some(Arc::clone(weights)));
        engine.set_hash_bytes(nodes.saturating_mul(HASH_BYTES_A_NODE).min(MAX_HASH_BYTES) as usize);
        engine
    };
    let mut engines: Vec<_> = weights.iter().map(new_engine).collect();
    let mut played = PlayedGame::default();
    for &point in game.moves() {
        played.add_unsearched(point);
    }
    played.number = number;
    played.winner = loop {
        match game.outcome() {
            Some(_) => break game.winner(),
            None if game.moves().len() >= MAX_STONES => break None,
            None if !is_played_out && is_dead_draw(played.plies()) => break None,
            None => {}
        }
        let mover = game.to_move();
        let engine = &mut engines[mover.index() % weights.len()];
        let best = add_move(engine, &game, nodes, &mut played)?;
        if i32::from(best.score) >= value::win_at(ADJUDICATED_WIN_PLIES) {
            break Some(mover);
        }
        if i32::from(best.score) <= value::loss_at(ADJUDICATED_WIN_PLIES)
            || game.play(best.point).is_err()
        {
            break Some(!mover);
        }
    };
    Ok(played)
}

fn is_dead_draw(plies: &[Ply]) -> bool {
    let is_drawn = |ply: &Ply| ply.chances.draw() >= Some(DEAD_DRAW_CHANCE);
    let latest = plies.last_chunk::<DEAD_DRAW_PLIES>();
    latest.is_some_and(|latest| latest.iter().all(is_drawn))
}

/// Searches `game`, records what it found, and returns the best move.
fn add_move(
    engine: &mut Engine,
    game: &Game,
    nodes: u64,
    played: &mut PlayedGame,
) -> Result<Candidate> {
    let report = engine.search(game, &Limits::of_nodes(nodes), &mut ())?;
    let (line, score) = (&report.lines[0], value::from_score(report.score()));
    let best = Candidate {
        point: line.moves[0],
        score: score as i16,
    };
    let chances = Chances::new(score, engine.draw_chance(game, &line.moves, line.score));
    let nodes = report.nodes.clamp(1, u32::MAX.into()) as u32;
    played.add(best.point, nodes, chances, &[best]);
    Ok(best)
}
