//! What the threads of one search share, beside the table.
//!
//! The first to finish an iteration posts its root moves, and the others drop theirs and go on from
//! those. All then search the same window, so each can use the bounds that another stores.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::claims::Claims;
use super::root_move::RootMove;

/// The root's moves and its reserve.
type Standing = (Vec<RootMove>, Vec<RootMove>);

pub(super) struct Team {
    pub claims: Claims,
    /// The depth of the iteration that `standing` is from. It changes only under that lock.
    pub finished: Arc<AtomicU32>,
    standing: Mutex<Standing>,
}

impl Team {
    pub fn new() -> Self {
        Self {
            claims: Claims::new(),
            finished: Arc::default(),
            standing: Mutex::default(),
        }
    }

    /// Does nothing if another thread has got as far already.
    pub fn post(&self, depth: u32, standing: Standing) {
        let mut posted = self.lock();
        if self.finished.fetch_max(depth, Relaxed) < depth {
            *posted = standing;
        }
    }

    /// `None` until some thread has finished an iteration of this depth.
    pub fn standing_after(&self, depth: u32) -> Option<Standing> {
        let posted = self.lock();
        (self.finished.load(Relaxed) >= depth).then(|| posted.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
