//! Starts a search, and the helper threads that search the same position as a [`Team`].

use std::sync::{Arc, Weak};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::history::History;
use super::limits::Limits;
use super::memory::SearchMemory;
use super::node::Searcher;
use super::observer::StopWhen;
use super::report::Report;
use super::root::Root;
use super::stopper::Stopper;
use super::task::Task;
use super::team::Team;
use crate::engine::board::Position;
use crate::engine::nnue::Weights;
use crate::rules::Score;

/// How much table one thread can fill: enough for several moves, at 16 bytes an entry.
const TABLE_BYTES_PER_MILLISECOND: usize = 32 << 10;
const TABLE_BYTES_PER_NODE: usize = 32;
/// Fewer nodes are searched in about the time that a thread takes to start.
const MIN_NODES_PER_THREAD: u64 = 500;

pub(crate) struct Setup<'a> {
    pub weights: &'a Weights,
    pub memory: &'a mut SearchMemory,
    pub task: Task,
    pub threads: usize,
}

/// The position must have a legal move.
pub(crate) fn think(position: Position, setup: Setup, stopper: &mut Stopper) -> Report<Score> {
    let helpers = helper_count(setup.threads, stopper);
    setup
        .memory
        .begin_search(table_bytes(1 + helpers, stopper), setup.task.draws);
    let team = (helpers > 0).then(|| Team::new(stopper.node_limit()));
    let search = |position, stopper: &mut Stopper| {
        let searcher = Searcher::new(
            position,
            setup.weights,
            setup.memory,
            team.as_ref(),
            stopper,
        );
        Root::new(searcher, setup.task).deepen()
    };
    let (report, history) = match helpers {
        0 => search(position, stopper),
        _ => search_with_helpers(helpers, position, stopper, &search),
    };
    setup.memory.history = history;
    report
}

/// The main thread's result, with the nodes of all.
fn search_with_helpers(
    helpers: usize,
    position: Position,
    stopper: &mut Stopper,
    search: &(impl Fn(Position, &mut Stopper) -> (Report<Score>, History) + Sync),
) -> (Report<Score>, History) {
    thread::scope(|scope| {
        // The helpers stop when this is dropped, so also when the main search panics.
        let running = Arc::new(());
        let (watch, copy) = (Arc::downgrade(&running), position.clone());
        let others = spawn(scope, move || {
            spawn_helpers(helpers, copy, &watch, &|position| {
                let observer = &mut StopWhen(|| watch.strong_count() == 0);
                let stopper = &mut Stopper::start(Limits::default(), 0, observer);
                search(position, stopper).0.nodes
            })
        });
        let (mut report, history) = search(position, stopper);
        drop(running);
        report.nodes += others.map_or(0, join);
        (report, history)
    })
}

/// How much of the table the search can fill within its limits.
fn table_bytes(threads: usize, stopper: &Stopper) -> usize {
    let deadline = stopper.time().deadline();
    let milliseconds = deadline.map_or(usize::MAX, |time| time.as_millis() as usize);
    let by_time = milliseconds.saturating_mul(TABLE_BYTES_PER_MILLISECOND * threads);
    by_time.min((stopper.node_limit() as usize).saturating_mul(TABLE_BYTES_PER_NODE))
}

pub(super) fn helper_count(threads: usize, stopper: &Stopper) -> usize {
    let threads = (threads as u64).min(stopper.node_limit() / MIN_NODES_PER_THREAD) as usize;
    if threads <= 1 {
        return 0;
    }
    // A thread without a core would only delay the main one, which watches the clock.
    let cores = thread::available_parallelism().map_or(threads, usize::from);
    threads.min(cores.max(2)) - 1
}

/// Runs `help` on `count` threads, this one among them, and adds up their nodes. Each thread starts
/// half of those that remain, so that none waits for many to start.
pub(super) fn spawn_helpers(
    count: usize,
    position: Position,
    running: &Weak<()>,
    help: &(impl Fn(Position) -> u64 + Sync),
) -> u64 {
    if running.strong_count() == 0 {
        return 0;
    }
    if count == 1 {
        return help(position);
    }
    let copy = position.clone();
    thread::scope(|scope| {
        let others = spawn(scope, || spawn_helpers(count / 2, copy, running, help));
        spawn_helpers(count - count / 2, position, running, help) + others.map_or(0, join)
    })
}

/// `None` if the system refuses a thread. The search then goes on without it.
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
