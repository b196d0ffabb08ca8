//! `master` against itself, with a fixed number of nodes for each move.
//!
//! Most moves are cheap, since they only have to bring the game to a result. A few get a deep search
//! of several lines, which shows the network what it overlooks (playout cap randomisation).

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use fxhash::FxHashSet;
use rand::RngExt;

use super::games::{Candidate, Chances, GamesHeader, PlayedGame, Ply, Writer};
use super::openings::{opening, random_for};
use crate::engine::Random;
use crate::engine::nnue::Weights;
use crate::engine::search::{StopWhen, value};
use crate::files::Output;
use crate::rules::Game;
use crate::{Engine, Limits, Line, Report, Score, jobs};

/// One move in this many gets a deep search, of so many nodes and lines.
const DEEP_SHARE: u32 = 25;
const DEEP_NODES: u64 = 10_000;
const DEEP_LINES: usize = 4;
/// Games with fewer nodes a move are for young weights, which gain more from many cheap games.
const MIN_NODES_FOR_DEEP_MOVES: u64 = 400;
/// Beyond this score a position is decided, and no deep search would change that.
const MAX_OPEN_SCORE: i32 = 600;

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
/// with its plies, or with 0 if it was there already.
pub(crate) fn selfplay(
    output: &Output,
    header: GamesHeader,
    weights: &Arc<Weights>,
    numbers: impl Iterator<Item = u64> + Send,
    threads: usize,
    progress: impl Fn(usize) + Sync,
) -> Result<()> {
    let mut found = FxHashSet::default();
    let mut writer = Writer::open(output, header, |number| found.extend([number]))?;
    let missing = numbers.filter(|number| {
        !found.contains(number) || {
            progress(0);
            false
        }
    });
    let play = |number| play_itself(header, number, weights);
    jobs::run(threads, &AtomicBool::new(false), missing, play, |game| {
        writer.append(&game)?;
        progress(game.plies().len());
        Ok(ControlFlow::Continue(()))
    })
}

pub(super) fn play_itself(
    header: GamesHeader,
    number: u64,
    weights: &Arc<Weights>,
) -> Result<PlayedGame> {
    let mut random = random_for(header.seed, number);
    let game = opening(header, weights, &mut random);
    let is_played_out = random.random_ratio(1, PLAYED_OUT_SHARE);
    let has_deep_moves = (MIN_NODES_FOR_DEEP_MOVES..DEEP_NODES).contains(&header.nodes);
    let player = Player::new(weights, header.nodes, has_deep_moves.then_some(random));
    play(game, number, &mut [player], is_played_out)
}

/// A game between Black's weights and White's, with no deep moves.
pub(super) fn play_match_game(
    game: Game,
    number: u64,
    nodes: u64,
    weights: [&Arc<Weights>; 2],
) -> Result<PlayedGame> {
    let mut players = weights.map(|weights| Player::new(weights, nodes, None));
    play(game, number, &mut players, false)
}

/// `players` are Black and White, or one for both.
fn play(
    mut game: Game,
    number: u64,
    players: &mut [Player],
    is_played_out: bool,
) -> Result<PlayedGame> {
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
        let best = players[mover.index() % players.len()].add_move(&game, &mut played)?;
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

struct Player {
    engine: Engine,
    nodes: u64,
    /// Picks the moves that get a deep search, if any do.
    random: Option<Random>,
}

impl Player {
    /// With a new engine, so that a game does not depend on those before it.
    fn new(weights: &Arc<Weights>, nodes: u64, random: Option<Random>) -> Self {
        let mut engine = Engine::without_weights();
        let max_nodes = if random.is_some() { DEEP_NODES } else { nodes };
        let hash_bytes = max_nodes.saturating_mul(HASH_BYTES_A_NODE);
        engine.set_hash_bytes(hash_bytes.min(MAX_HASH_BYTES) as usize);
        engine.set_weights(Arc::clone(weights));
        Self {
            engine,
            nodes,
            random,
        }
    }

    /// Searches `game`, records what it found, and returns the best move.
    fn add_move(&mut self, game: &Game, played: &mut PlayedGame) -> Result<Candidate> {
        let mut report = self
            .engine
            .search(game, &Limits::of_nodes(self.nodes), &mut ())?;
        let mut chances = self.chances(game, &report);
        // A forced move is decided long before the limit.
        let is_open = report.nodes >= self.nodes
            && i32::from(candidate(&report.lines[0]).score).abs() < MAX_OPEN_SCORE
            && !chances.is_drawish();
        let is_picked = |random: &mut Random| random.random_ratio(1, DEEP_SHARE);
        if is_open && self.random.as_mut().is_some_and(is_picked) {
            report = self.search_deeply(game)?;
            chances = self.chances(game, &report);
        }
        let candidates: Vec<_> = report.lines.iter().map(candidate).collect();
        let nodes = report.nodes.clamp(1, u32::MAX.into()) as u32;
        played.add(candidates[0].point, nodes, chances, &candidates);
        Ok(candidates[0])
    }

    /// It ends with the iteration that comes nearest to [`DEEP_NODES`], since scores from two
    /// depths do not compare.
    fn search_deeply(&mut self, game: &Game) -> Result<Report<Score>> {
        let nodes = Cell::new(0);
        let mut observer = StopWhen(|| nodes.get() >= DEEP_NODES * 4 / 5)
            .on_progress(|report| nodes.set(report.nodes));
        self.engine.set_lines(DEEP_LINES);
        let limits = Limits::of_nodes(2 * DEEP_NODES);
        let report = self.engine.search(game, &limits, &mut observer)?;
        self.engine.set_lines(1);
        Ok(report)
    }

    fn chances(&self, game: &Game, report: &Report<Score>) -> Chances {
        let best = &report.lines[0];
        Chances::new(
            candidate(best).score.into(),
            self.engine.draw_chance(game, &best.moves, best.score),
        )
    }
}

fn candidate(line: &Line<Score>) -> Candidate {
    Candidate {
        point: line.moves[0],
        score: value::from_score(line.score) as i16,
    }
}
