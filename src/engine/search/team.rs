//! What the threads of one search share, beside the table.
//!
//! The first to finish an iteration posts its root moves, and the others drop theirs and go on from
//! those. All then search the same window, so each can use the bounds that another stores.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::claims::Claims;
use super::root_move::RootMove;

/// The root's `moves` and its `reserve`.
type RootMoves = (Vec<RootMove>, Vec<RootMove>);

pub(super) struct Team {
    pub claims: Claims,
    pub progress: Arc<TeamProgress>,
    root_moves: Mutex<RootMoves>,
}

/// How far the threads have got together. Each thread's stopper watches it.
pub(super) struct TeamProgress {
    /// The deepest finished iteration. It changes only under the lock of the root moves.
    depth: AtomicU32,
    nodes: AtomicU64,
    node_limit: AtomicU64,
}

impl TeamProgress {
    pub fn has_finished(&self, depth: u32) -> bool {
        self.depth.load(Relaxed) >= depth
    }

    /// Adds a thread's latest nodes, and gives the count of all threads.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn node_limit(&self) -> u64 {
        self.node_limit.load(Relaxed)
    }

    pub fn set_node_limit(&self, limit: u64) {
        self.node_limit.store(limit, Relaxed);
    }
}

impl Team {
    pub fn new(node_limit: u64) -> Self {
        Self {
            claims: Claims::new(),
            progress: Arc::new(TeamProgress {
                depth: 0.into(),
                nodes: 0.into(),
                node_limit: node_limit.into(),
            }),
            root_moves: Mutex::default(),
        }
    }

    /// Does nothing if another thread has got as far already.
    pub fn post(&self, depth: u32, root_moves: RootMoves) {
        let mut posted = self.lock();
        if self.progress.depth.fetch_max(depth, Relaxed) < depth {
            *posted = root_moves;
        }
    }

    /// `None` until some thread has finished an iteration of this depth.
    pub fn root_moves_after(&self, depth: u32) -> Option<RootMoves> {
        let posted = self.lock();
        self.progress.has_finished(depth).then(|| posted.clone())
    }

    fn lock(&self) -> MutexGuard<'_, RootMoves> {
        self.root_moves
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
