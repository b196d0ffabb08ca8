//! `master` against itself, at a fixed number of nodes a move.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use fxhash::FxHashSet;
use rand::{RngExt, SeedableRng};

use super::games::{Header, PlayedGame, Writer};
use crate::engine::scatter::{inner_point, scatter};
use crate::eval::Weights;
use crate::game::{Game, Outcome};
use crate::levels::Random;
use crate::search::value;
use crate::{Engine, Limits, Score};

/// A game this long is counted as a draw.
const LONGEST_GAME: usize = 120;
/// The value of a move that has none, which happens when the search's favourite was just refuted.
const DOUBTFUL: i32 = -600;
const HASH_BYTES: usize = 16 << 20;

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
        let mut engine = Engine::new();
        engine.set_hash_bytes(HASH_BYTES);
        engine.set_weights(Arc::clone(weights));
        loop {
            let Some(number) = missing.lock().map_err(|_| poisoned())?.next() else {
                return Ok(());
            };
            let game = play(&mut engine, header, number)?;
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

/// It ends as soon as the result is proven, since the tables learn nothing from the rest.
fn play(engine: &mut Engine, header: Header, number: u64) -> Result<PlayedGame> {
    engine.clear();
    let limits = Limits {
        nodes: Some(header.nodes),
        ..Limits::default()
    };
    let mut game = opening(engine, header, number)?;
    let opening = game.moves().len() as u8;
    let mut moves: Vec<_> = game.moves().iter().map(|&point| (point, 0)).collect();
    let winner = loop {
        match game.outcome() {
            Some(&Outcome::Win { winner, .. }) => break Some(winner),
            Some(_) => break None,
            None if moves.len() >= LONGEST_GAME => break None,
            None => {}
        }
        let (mover, report) = (game.to_move(), engine.think(&game, &limits, &mut ())?);
        let score = report.score().map_or(DOUBTFUL, value::from_score);
        moves.push((report.best_move(), score as i16));
        if value::is_win(score) {
            break Some(mover);
        }
        if value::is_loss(score) || game.play(report.best_move()).is_err() {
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

/// Anywhere on the board, and only roughly level: the tables must learn the edges and bad positions too.
fn opening(engine: &mut Engine, header: Header, number: u64) -> Result<Game> {
    let mut random =
        Random::seed_from_u64(header.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number);
    let limits = Limits {
        nodes: Some(1000),
        ..Limits::default()
    };
    let mut margin = 100;
    loop {
        let (centre, radius, stones) = (
            inner_point(header.size, &mut random),
            random.random_range(2..=4),
            random.random_range(2..=8),
        );
        let Some(game) = scatter(
            Game::new(header.size, header.rule),
            centre,
            radius,
            stones,
            &mut random,
        ) else {
            continue;
        };
        if matches!(engine.think(&game, &limits, &mut ())?.score(), Some(Score::Estimate(value)) if value.abs() < margin)
        {
            return Ok(game);
        }
        // So that even weights which find nothing level get a game.
        margin += 5;
    }
}
