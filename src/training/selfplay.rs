//! `master` against itself, at a fixed number of nodes a move.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use fxhash::FxHashSet;

use super::games::{Header, PlayedGame, Writer};
use super::openings::opening;
use crate::engine::nnue::Weights;
use crate::engine::search::value;
use crate::rules::{Game, Outcome, Point};
use crate::{Engine, Limits};

/// A game this long is counted as a draw.
const LONGEST_GAME: usize = 140;
/// So is one of at least 50 plies, if the values of the last 20 are all within 25 of zero.
const LIFELESS: (usize, usize, i16) = (50, 20, 25);
/// The value of a move that has none, which happens when the search's favourite was just refuted.
const DOUBTFUL: i32 = -600;
/// A game ends when a five is this few plies away, since the search sees the rest unaided.
const PLAIN_WIN: usize = 7;
const HASH_BYTES_A_NODE: u64 = 64;
const MOST_HASH_BYTES: u64 = 16 << 20;

/// Plays the games of these numbers that are not yet in the file. `progress` hears of each game,
/// with its plies, or with 0 if it was there already.
pub(crate) fn selfplay(
    path: &Path,
    header: Header,
    weights: &Arc<Weights>,
    numbers: impl Iterator<Item = u64> + Send,
    threads: usize,
    progress: impl Fn(usize) + Sync,
) -> Result<()> {
    let mut found = FxHashSet::default();
    let writer = Writer::open(path, header, |number| found.extend([number]))?;
    let missing = numbers.filter(|number| {
        !found.contains(number) || {
            progress(0);
            false
        }
    });
    let (missing, writer) = (Mutex::new(missing), Mutex::new(writer));
    let poisoned = || anyhow!("a self-play thread failed");
    let work = || {
        loop {
            let Some(number) = missing.lock().map_err(|_| poisoned())?.next() else {
                return Ok(());
            };
            let game = play_itself(header, number, weights)?;
            writer.lock().map_err(|_| poisoned())?.append(&game)?;
            progress(game.moves.len());
        }
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| poisoned())?)
    })
}

pub(super) fn play_itself(
    header: Header,
    number: u64,
    weights: &Arc<Weights>,
) -> Result<PlayedGame> {
    play(header, number, &[weights], opening(header, weights, number))
}

/// `players` are Black's and White's weights, or one set for both.
pub(super) fn play(
    header: Header,
    number: u64,
    players: &[&Arc<Weights>],
    mut game: Game,
) -> Result<PlayedGame> {
    // New engines, so that a game does not depend on those before it.
    let engine = |weights: &&Arc<Weights>| {
        let mut engine = Engine::without_weights();
        engine.set_hash_bytes(
            header
                .nodes
                .saturating_mul(HASH_BYTES_A_NODE)
                .min(MOST_HASH_BYTES) as usize,
        );
        engine.set_weights(Arc::clone(weights));
        engine
    };
    let mut engines: Vec<_> = players.iter().map(engine).collect();
    let limits = Limits {
        nodes: Some(header.nodes),
        ..Limits::default()
    };
    let opening = game.moves().len() as u8;
    let mut moves: Vec<_> = game.moves().iter().map(|&point| (point, 0)).collect();
    let winner = loop {
        match game.outcome() {
            Some(&Outcome::Win { winner, .. }) => break Some(winner),
            Some(_) => break None,
            None if is_drawn(&moves) => break None,
            None => {}
        }
        let mover = game.to_move();
        let report = engines[mover.index() % players.len()].think(&game, &limits, &mut ())?;
        let score = report.score().map_or(DOUBTFUL, value::from_score);
        moves.push((report.best_move(), score as i16));
        if score >= value::win_at(PLAIN_WIN) {
            break Some(mover);
        }
        if score <= value::loss_at(PLAIN_WIN) || game.play(report.best_move()).is_err() {
            break Some(!mover);
        }
    };
    Ok(PlayedGame {
        number,
        opening,
        winner,
        moves,
    })
}

fn is_drawn(moves: &[(Point, i16)]) -> bool {
    let (length, span, margin) = LIFELESS;
    let mut latest = moves.iter().rev().take(span);
    moves.len() >= LONGEST_GAME
        || (moves.len() >= length && latest.all(|(_, score)| score.abs() < margin))
}
