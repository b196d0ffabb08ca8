//! The one way in to the levels and the search: settings, memory, and `think`.

pub(crate) mod board;
mod dial;
#[cfg(feature = "tools")]
mod draw_chance;
pub(crate) mod levels;
pub(crate) mod nnue;
pub(crate) mod order;
mod random;
pub(crate) mod scatter;
pub(crate) mod search;
pub(crate) mod solver;
mod soosorv;
mod survey;
pub(crate) mod swap2;
mod symmetry;
pub(crate) mod tactics;
#[cfg(test)]
mod tests;
mod variety;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use rand::SeedableRng;
use web_time::SystemTime;

use crate::engine::board::Position;
use crate::engine::levels::Level;
use crate::engine::nnue::Weights;
use crate::engine::search::{
    DrawTerms, Limits, Observer, Report, Score, SearchMemory, Setup, Stopper, Task,
};
use crate::engine::solver::{SolveOptions, SolveReport};
use crate::rules::{Game, MoveError, Point, Rule};
pub(crate) use random::Random;
pub(crate) use swap2::Swap2;

pub(crate) const DEFAULT_HASH_BYTES: usize = 64 << 20;

pub(crate) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 256 };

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
    is_against_person: bool,
    task: Task,
    threads: usize,
    /// By rule.
    weights: [Option<Arc<Weights>>; Rule::ALL.len()],
    fallback: Fallback,
    hash_bytes: usize,
    /// Allocated by the first search that needs it, when the settings are known.
    memory: Option<SearchMemory>,
}

/// What `master` does under a rule for which it was given no weights.
#[derive(Clone, Copy)]
enum Fallback {
    /// A function pointer, so that the linker drops the weights from a program that never uses them.
    BuiltIn(fn(Rule) -> Arc<Weights>),
    PlayAsExpert,
    Refuse,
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
            fallback: Fallback::BuiltIn(Weights::embedded),
            ..Self::without_weights()
        }
    }

    /// Like [`Engine::new`], but without the built-in weights, which saves a program some
    /// megabytes. Under a rule that has had no [`Engine::set_weights`], `master` and the rated
    /// levels play as `expert`.
    ///
    /// ```
    /// use fivestone::{Engine, Game, Limits, Rule, Size};
    ///
    /// let mut limits = Limits::default();
    /// limits.depth = Some(2);
    /// let game = Game::new(Size::default(), Rule::Caro);
    /// let report = Engine::without_weights().think(&game, &limits, &mut ())?;
    /// assert_eq!(game.check(report.best_move()), Ok(()));
    /// # Ok::<(), fivestone::MoveError>(())
    /// ```
    pub fn without_weights() -> Self {
        Self {
            level: Level::default(),
            seed: None,
            is_against_person: false,
            task: Task::default(),
            threads: 1,
            weights: Default::default(),
            fallback: Fallback::PlayAsExpert,
            hash_bytes: DEFAULT_HASH_BYTES,
            memory: None,
        }
    }

    /// An engine with only these weights, or with the built-in ones for `None`.
    #[cfg(feature = "tools")]
    pub(crate) fn with_weights(weights: Option<Arc<Weights>>) -> Self {
        let mut engine = Self::new();
        if let Some(weights) = weights {
            engine.set_weights(weights);
        }
        engine
    }

    /// Sets the level, at any point of a game.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// With a seed, a level below `master` always picks the same move among equals.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Against a person, `master` varies its opening, and moves at once on an empty board.
    pub(crate) fn set_against_person(&mut self, is_against_person: bool) {
        self.is_against_person = is_against_person;
    }

    /// Sets how many of the best moves `master` reports, each with its own score (MultiPV).
    pub fn set_lines(&mut self, lines: usize) {
        self.task.multi_pv = lines.max(1);
    }

    pub(crate) fn set_draw_terms(&mut self, draws: DrawTerms) {
        self.task.draws = draws;
    }

    /// Has `master` leave these moves out, unless no other is legal.
    pub(crate) fn exclude(&mut self, points: impl IntoIterator<Item = Point>) {
        self.task.excluded = points.into_iter().map(Into::into).collect();
    }

    /// Sets how many threads `master` searches with, up to the processor's cores. Only with one
    /// does a search under a node or depth limit find the same on every run.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Has `master` use these [`Weights`] under their own rules. Engines can share them in an `Arc`.
    ///
    /// The built-in weights are then out of use under every rule, so that they are never measured
    /// in place of these. Call it again to add other rules.
    pub fn set_weights(&mut self, weights: impl Into<Arc<Weights>>) {
        let weights = weights.into();
        for &rule in weights.rules() {
            self.weights[rule as usize] = Some(Arc::clone(&weights));
        }
        if let Fallback::BuiltIn(_) = self.fallback {
            self.fallback = Fallback::Refuse;
        }
        if let Some(memory) = &mut self.memory {
            memory.clear_evals();
        }
    }

    /// Sets the most memory that `master` uses for its hash tables.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            (self.hash_bytes, self.memory) = (bytes, None);
        }
    }

    /// Forgets what earlier searches found. It takes no time.
    pub fn clear(&mut self) {
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
    }

    /// Chooses a move for the side to move: a foul only if nothing else is left.
    /// Without any limit `master` goes on until the result is proven or the observer stops it.
    ///
    /// # Errors
    ///
    /// [`MoveError::GameOver`] if the game has ended, and [`MoveError::NoWeights`] if `master` or a
    /// rated level is to play a rule that [`Engine::set_weights`] has left out.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        if self.plays_as_master(game.rule()) {
            let report = match self.is_against_person {
                true => self.search_with_variety(game, limits, observer),
                false => self.search(game, limits, observer),
            };
            return report.map(Into::into);
        }
        if let Some(foul) = forced_foul(game)? {
            return Ok(foul.into());
        }
        if let Level::Rated(rating) = self.level
            && !self.falls_back_to_expert(game.rule())
        {
            return self.think_rated(rating, game, limits, observer);
        }
        let mut stopper = Stopper::start(*limits, game.stones().count(), observer);
        let mut position = Position::new(game);
        let random = &mut self.random(position.hash());
        let report = match self.level {
            Level::Beginner => Report::of_move(levels::beginner(&position, random).point(), None),
            Level::Easy => Report::of_move(levels::easy(&position, random).point(), None),
            Level::Medium => Report::of_move(levels::medium(&mut position, random).point(), None),
            Level::Hard => levels::hard(&mut position, random, &mut stopper),
            Level::Expert | Level::Master | Level::Rated(_) => {
                levels::expert(&mut position, random, &mut stopper)
            }
        };
        Ok(Report {
            nodes: position.nodes(),
            time: stopper.time().elapsed(),
            ..report
        })
    }

    /// Like [`Engine::think`], but always as `master`, so every line has a score.
    ///
    /// ```
    /// use fivestone::{Engine, Game, Limits, Rule, Size, parse_moves};
    ///
    /// let game = Game::from_moves(Size::default(), Rule::Caro, &parse_moves("h8 a1 i8")?)?;
    /// let mut limits = Limits::default();
    /// limits.nodes = Some(1000);
    /// let report = Engine::new().search(&game, &limits, &mut ())?;
    /// assert!(report.score().winning_chance() < 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`MoveError::GameOver`] if the game has ended, and [`MoveError::NoWeights`] if the engine
    /// has no weights for the game's rule.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        let mut stopper = Stopper::start(*limits, game.stones().count(), observer);
        let weights = &self.weights_for(game.rule())?;
        if let Some(foul) = forced_foul(game)? {
            return Ok(foul);
        }
        let memory = self
            .memory
            .get_or_insert_with(|| SearchMemory::new(self.hash_bytes));
        let setup = Setup {
            weights,
            memory,
            task: self.task,
            threads: self.threads,
        };
        Ok(search::think(Position::new(game), setup, &mut stopper))
    }

    /// Like [`solve`](crate::solve), with this engine's weights.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn solve(
        &self,
        game: &Game,
        options: &SolveOptions,
        observer: &mut dyn Observer,
    ) -> Result<SolveReport, MoveError> {
        let weights = self.weights_for(game.rule())?;
        solver::solve_with(game, options, &weights, observer)
    }

    /// Runs `work` with another task than the one that was set.
    fn with_task<T>(&mut self, task: Task, work: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.task, task);
        let result = work(self);
        self.task = usual;
        result
    }

    pub(crate) fn weights_for(&self, rule: Rule) -> Result<Arc<Weights>, MoveError> {
        match (&self.weights[rule as usize], self.fallback) {
            (Some(given), _) => Ok(Arc::clone(given)),
            (None, Fallback::BuiltIn(load)) => Ok(load(rule)),
            (None, _) => Err(MoveError::NoWeights(rule)),
        }
    }

    fn plays_as_master(&self, rule: Rule) -> bool {
        self.level == Level::Master && !self.falls_back_to_expert(rule)
    }

    fn falls_back_to_expert(&self, rule: Rule) -> bool {
        self.weights[rule as usize].is_none() && matches!(self.fallback, Fallback::PlayAsExpert)
    }

    /// Seeded from the position's hash, so that a move does not depend on what was asked before.
    fn random(&self, hash: u64) -> Random {
        // The clock is for WebAssembly, where `RandomState` has no entropy.
        let entropy = || RandomState::new().hash_one(SystemTime::now());
        let seed = self.seed.unwrap_or_else(entropy);
        Random::seed_from_u64(seed ^ hash)
    }
}

/// The answer when Renju's Black has only fouls left. `None` if there is a legal move.
fn forced_foul(game: &Game) -> Result<Option<Report<Score>>, MoveError> {
    if !game.is_over() {
        return Ok(None);
    }
    let mut points = game.size().points();
    let foul = points.find(|&point| matches!(game.check(point), Err(MoveError::Forbidden(_))));
    let foul = foul.ok_or(MoveError::GameOver)?;
    Ok(Some(Report::of_move(foul, Score::of_result(game))))
}
