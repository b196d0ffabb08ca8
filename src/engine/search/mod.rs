//! The `master` level's search: iterative deepening (`root`) over a principal-variation search
//! (`node` and `moves`), pruned and reduced by `margins`. It prints nothing: it reports to an [`Observer`].

mod buckets;
mod claims;
mod correction;
mod eval_cache;
mod favourites;
mod history;
mod known_win;
mod limits;
mod margins;
mod memory;
mod move_table;
mod moves;
mod node;
mod picker;
mod proof;
mod replay;
mod report;
mod root;
mod root_move;
mod score;
mod stopper;
pub(crate) mod table;
mod team;
#[cfg(test)]
mod tests;
mod time_manager;
pub(crate) mod tunable;
pub(crate) mod value;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::engine::board::{CellSet, Position};
use crate::engine::nnue::Weights;
pub use limits::Limits;
pub(crate) use memory::Memory;
use node::Searcher;
pub(crate) use picker::candidates;
pub use report::{Control, Line, Observer, Report};
use root::Root;
pub use score::Score;
pub(crate) use stopper::Stopper;
use team::Team;

/// How much table one thread can fill: enough for several moves, at 16 bytes an entry.
const TABLE_BYTES_A_MILLISECOND: usize = 32 << 10;
const TABLE_BYTES_A_NODE: usize = 32;
/// Fewer are searched in about the time that a thread takes to start.
const MIN_NODES_A_THREAD: u64 = 500;

pub(crate) struct Setup<'a> {
    pub weights: &'a Weights,
    pub memory: &'a mut Memory,
    pub task: Task,
    pub threads: usize,
}

/// What is asked about the position, beyond its best move.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// MultiPV: how many of the best moves get a score of their own.
    pub multi_pv: usize,
    /// Moves to leave out, unless no other is legal.
    pub excluded: CellSet,
    /// Whether to search on when the move is forced.
    pub wants_score: bool,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            excluded: CellSet::default(),
            wants_score: false,
        }
    }
}

/// Helper threads search the same position, as a [`Team`].
/// The position must have a legal move.
pub(crate) fn think(position: Position, setup: Setup, stopper: &mut Stopper) -> Report<Score> {
    let Setup {
        weights,
        memory,
        task,
        threads,
    } = setup;
    let helpers = helper_count(threads, stopper);
    let milliseconds = stopper
        .time()
        .deadline()
        .map_or(usize::MAX, |deadline| deadline.as_millis() as usize);
    let by_nodes = (stopper.node_limit() as usize).saturating_mul(TABLE_BYTES_A_NODE);
    memory.begin_search(
        milliseconds
            .saturating_mul(TABLE_BYTES_A_MILLISECOND * (1 + helpers))
            .min(by_nodes),
    );

    let (memory, is_over) = (&*memory, &AtomicBool::new(false));
    let team = (helpers > 0).then(|| Team::new(stopper.node_limit()));
    let team = team.as_ref();
    thread::scope(|scope| {
        let leader = Leader(is_over);
        let help = move |position| {
            let mut follower = Follower(is_over);
            let mut stopper = Stopper::start(Limits::default(), 0, &mut follower);
            Root::new(
                Searcher::new(position, weights, memory, team, &mut stopper),
                task,
            )
            .deepen()
            .nodes
        };
        let crew = (helpers > 0).then(|| {
            let position = position.clone();
            spawn(scope, move || recruit(helpers, position, is_over, &help))
        });
        let mut report = Root::new(
            Searcher::new(position, weights, memory, team, stopper),
            task,
        )
        .deepen();
        drop(leader);
        report.nodes += crew.flatten().map_or(0, join);
        report
    })
}

fn helper_count(threads: usize, stopper: &Stopper) -> usize {
    let threads = (threads as u64).min(stopper.node_limit() / MIN_NODES_A_THREAD) as usize;
    if threads <= 1 {
        return 0;
    }
    // A thread without a core only keeps the one that watches the clock waiting.
    let cores = thread::available_parallelism().map_or(threads, usize::from);
    threads.min(cores.max(2)) - 1
}

/// Has `count` threads `help`, this one among them, and gives their nodes. Each starts half of those
/// that remain, so that no search waits for many to start.
fn recruit(
    count: usize,
    position: Position,
    is_over: &AtomicBool,
    help: &(impl Fn(Position) -> u64 + Sync),
) -> u64 {
    if is_over.load(Relaxed) {
        return 0;
    }
    if count == 1 {
        return help(position);
    }
    let copy = position.clone();
    thread::scope(|scope| {
        let others = spawn(scope, || recruit(count / 2, copy, is_over, help));
        recruit(count - count / 2, position, is_over, help) + others.map_or(0, join)
    })
}

/// A thread that the system refuses is done without.
fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> u64 + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, u64>> {
    thread::Builder::new().spawn_scoped(scope, work).ok()
}

fn join(helper: ScopedJoinHandle<u64>) -> u64 {
    helper
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Stops the helpers when it is dropped, so also when the main search panics.
struct Leader<'a>(&'a AtomicBool);

impl Drop for Leader<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Follower<'a>(&'a AtomicBool);

impl Observer for Follower<'_> {
    fn poll(&mut self) -> Control {
        Control::stop_if(self.0.load(Relaxed))
    }
}
