//! Stops a search: at its limits, when the observer says so, or when another thread is ahead.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::limits::Limits;
use super::report::{Control, Observer, Report};
use super::time_manager::TimeManager;

/// Nodes between looks at the clock: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;

pub(crate) struct Stopper<'a> {
    observer: &'a mut dyn Observer,
    limits: Limits,
    time: TimeManager,
    /// Of the iteration under way.
    depth: u32,
    next_check: u64,
    /// The deepest iteration that any thread has finished.
    finished: Option<Arc<AtomicU32>>,
    /// Whether the iteration under way is over, and whether the whole search is.
    stopped: bool,
    ended: bool,
}

impl<'a> Stopper<'a> {
    /// `stones` is how many are on the board, which tells how long the game may yet last.
    pub fn start(limits: Limits, stones: usize, observer: &'a mut dyn Observer) -> Self {
        Self {
            observer,
            limits,
            time: TimeManager::start(&limits, stones),
            depth: 0,
            next_check: 0,
            finished: None,
            stopped: false,
            ended: false,
        }
    }

    /// Keeps the search under `cap`, unless depth or nodes are its only limit.
    pub fn cap_time(&mut self, cap: Duration) {
        let is_counted = self.limits.depth.is_some() || self.limits.nodes.is_some();
        if !is_counted || self.time.deadline().is_some() {
            self.time.set_cap(cap);
        }
    }

    /// Stops each iteration once `finished` has reached its depth.
    pub fn keep_up_with(&mut self, finished: Option<Arc<AtomicU32>>) {
        self.finished = finished;
    }

    /// To be asked before each move is made.
    #[inline]
    pub fn is_over(&mut self, nodes: u64) -> bool {
        if nodes >= self.next_check {
            self.check(nodes);
        }
        self.stopped
    }

    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.stopped
    }

    /// Looks at the limits and asks the observer now.
    #[cold]
    pub fn check(&mut self, nodes: u64) {
        match self.observer.poll() {
            Control::Continue => {}
            Control::Stop => self.ended = true,
            Control::Limit(limits) => {
                self.limits = limits;
                self.time.set_limits(&limits);
            }
        }
        self.ended |=
            nodes >= self.node_limit() || !self.allows_depth(self.depth) || self.time.is_up();
        self.stopped = self.ended || self.is_overtaken();
        self.next_check = (nodes + CHECK_INTERVAL).min(self.node_limit());
    }

    fn is_overtaken(&self) -> bool {
        self.finished
            .as_ref()
            .is_some_and(|finished| finished.load(Relaxed) >= self.depth)
    }

    #[inline]
    pub fn node_limit(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX)
    }

    /// False if an iteration of this depth is beyond the limit.
    pub fn begin_iteration(&mut self, depth: u32) -> bool {
        self.depth = depth;
        self.stopped = self.ended || self.is_overtaken();
        self.allows_depth(depth)
    }

    /// A search always has its first iteration.
    pub fn allows_depth(&self, depth: u32) -> bool {
        self.limits.depth.is_none_or(|limit| depth <= limit.max(1))
    }

    pub fn time(&self) -> &TimeManager {
        &self.time
    }

    pub fn tell(&mut self, report: &Report) {
        self.observer.progress(report);
    }
}
