//! The one way in to the levels and the search: settings, memory, and `think`.

pub(crate) mod board;
pub(crate) mod levels;
pub(crate) mod nnue;
pub(crate) mod scatter;
pub(crate) mod search;
mod swap2;
pub(crate) mod tactics;

use std::hash::{BuildHasher, RandomState};

use std::sync::Arc;

use rand::SeedableRng;

use crate::engine::board::Position;
use crate::engine::levels::{Level, Random};
use crate::engine::nnue::Weights;
use crate::engine::search::table::Table;
use crate::engine::search::{Limits, Observer, Report, Setup, Watch};
use crate::rules::{Game, MoveError};
pub(crate) use swap2::Swap2;

pub(crate) const DEFAULT_HASH_BYTES: usize = 64 << 20;

pub(crate) const MOST_THREADS: usize = 256;

/// A player. One process can hold any number of them.
///
/// ```
/// use fivestone::{Engine, Game, Level, Limits, Point, Rule, Size};
///
/// let mut game = Game::new(Size::default(), Rule::Caro);
/// game.play(Point::new(7, 7))?;
///
/// let mut engine = Engine::new();
/// engine.set_level(Level::Hard);
/// let report = engine.think(&game, &Limits::default(), &mut ())?;
/// game.play(report.best_move())?;
/// # Ok::<(), fivestone::MoveError>(())
/// ```
pub struct Engine {
    level: Level,
    seed: Option<u64>,
    lines: usize,
    threads: usize,
    /// Used instead of the built-in weights, under their own rule.
    weights: Option<Arc<Weights>>,
    hash_bytes: usize,
    /// Allocated by the first search that needs it, when the settings are known.
    table: Option<Table>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// A `master` with one thread and 64 MiB of hash.
    pub fn new() -> Self {
        Self {
            level: Level::default(),
            seed: None,
            lines: 1,
            threads: 1,
            weights: None,
            hash_bytes: DEFAULT_HASH_BYTES,
            table: None,
        }
    }

    /// Sets the level, at any point of a game.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// With a seed, a level below `master` always picks the same move among equals.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Sets how many of the best moves `master` reports, each with its own score.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Sets how many threads `master` searches with. Under a node limit it uses one.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MOST_THREADS);
    }

    pub(crate) fn set_weights(&mut self, weights: Arc<Weights>) {
        self.weights = Some(weights);
    }

    /// Sets the most memory that `master` uses for its hash table.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            (self.hash_bytes, self.table) = (bytes, None);
        }
    }

    /// Forgets what earlier searches found. It takes no time.
    pub fn clear(&mut self) {
        if let Some(table) = &mut self.table {
            table.clear();
        }
    }

    /// Chooses a move for the side to move: a foul only if nothing else is left.
    /// Without any limit `master` goes on until the result is proven or the observer stops it.
    ///
    /// # Errors
    ///
    /// [`MoveError::GameOver`] if the game has ended.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        if game.outcome().is_some() {
            return Err(MoveError::GameOver);
        }
        let mut watch = Watch::start(*limits, game.stones().count(), observer);
        let mut position = Position::new(game);
        let mut empty_cells = position.empty_cells().iter();
        if !empty_cells.any(|cell| position.is_legal(cell)) {
            let foul = position
                .empty_cells()
                .iter()
                .next()
                .ok_or(MoveError::GameOver)?;
            return Ok(Report::of_move(foul.point(), None));
        }
        let random = &mut self.random(position.hash());
        let report = match self.level {
            Level::Beginner => Report::of_move(levels::beginner(&position, random).point(), None),
            Level::Easy => Report::of_move(levels::easy(&position, random).point(), None),
            Level::Medium => Report::of_move(levels::medium(&mut position, random).point(), None),
            Level::Hard => levels::hard(&mut position, random, &mut watch),
            Level::Expert => levels::expert(&mut position, random, &mut watch),
            Level::Master => {
                let table = self
                    .table
                    .get_or_insert_with(|| Table::new(self.hash_bytes));
                let given = self
                    .weights
                    .clone()
                    .filter(|weights| weights.rule() == game.rule());
                let weights = &given.unwrap_or_else(|| Weights::embedded(game.rule()));
                let setup = Setup {
                    weights,
                    table,
                    lines: self.lines,
                    threads: self.threads,
                };
                return Ok(search::think(position, setup, &mut watch));
            }
        };
        Ok(watch.report(report.lines, report.depth, position.nodes()))
    }

    /// Drawn from the position's hash, so that a move does not depend on what was asked before.
    fn random(&self, hash: u64) -> Random {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        Random::seed_from_u64(seed ^ hash)
    }
}
