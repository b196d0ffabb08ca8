//! The `master` level's search: iterative deepening (`root`) over a principal-variation search
//! (`node`), pruned and reduced by `margins`. It prints nothing: it reports to an [`Observer`].

mod claims;
mod eval_cache;
mod history;
mod known_win;
mod limits;
mod margins;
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
use std::thread;

use crate::engine::board::{CellSet, Position};
use crate::engine::nnue::Weights;
pub use limits::Limits;
use node::Searcher;
pub(crate) use picker::candidates;
pub use report::{Control, Line, Observer, Report};
use root::Root;
pub use score::Score;
pub(crate) use stopper::Stopper;
use table::Table;
use team::Team;

/// How much table one thread can fill: enough for several moves, at 16 bytes an entry.
const TABLE_BYTES_A_MILLISECOND: usize = 32 << 10;
const TABLE_BYTES_A_NODE: usize = 32;

pub(crate) struct Setup<'a> {
    pub weights: &'a Weights,
    pub table: &'a mut Table,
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
pub(crate) fn think(position: Position, setup: Setup, stopper: &mut Stopper) -> Report {
    let Setup {
        weights,
        table,
        task,
        threads,
    } = setup;
    // A node limit is there to make the search repeatable, which threads are not.
    let helpers = if stopper.node_limit() < u64::MAX {
        0
    } else {
        threads - 1
    };
    let milliseconds = stopper
        .time()
        .deadline()
        .map_or(usize::MAX, |deadline| deadline.as_millis() as usize);
    let by_nodes = (stopper.node_limit() as usize).saturating_mul(TABLE_BYTES_A_NODE);
    table.grow_to(
        milliseconds
            .saturating_mul(TABLE_BYTES_A_MILLISECOND * (1 + helpers))
            .min(by_nodes),
    );
    table.begin_search();

    let (table, is_over) = (&*table, &AtomicBool::new(false));
    let team = (helpers > 0).then(Team::new);
    let team = team.as_ref();
    thread::scope(|scope| {
        let leader = Leader(is_over);
        let help = |position| {
            let mut follower = Follower(is_over);
            let mut stopper = Stopper::start(Limits::default(), 0, &mut follower);
            Root::new(
                Searcher::new(position, weights, table, team, &mut stopper),
                task,
            )
            .deepen()
            .nodes
        };
        // A thread that the system refuses is done without.
        let spawn = |position| {
            thread::Builder::new()
                .spawn_scoped(scope, move || help(position))
                .ok()
        };
        let helpers: Vec<_> = (0..helpers)
            .map_while(|_| spawn(position.clone()))
            .collect();
        let mut report =
            Root::new(Searcher::new(position, weights, table, team, stopper), task).deepen();
        drop(leader);
        for helper in helpers {
            report.nodes += helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        report
    })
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
