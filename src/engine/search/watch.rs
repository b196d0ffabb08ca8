//! Decides when a search is over.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::limits::Budget;
use super::{Control, Limits, Line, Observer, Report};

/// Nodes between looks at the clock: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;

pub(crate) struct Watch<'a> {
    observer: &'a mut dyn Observer,
    started: Instant,
    stones: usize,
    limits: Limits,
    budget: Budget,
    /// A level's own ceiling on its time.
    cap: Option<Duration>,
    /// Of the pass under way.
    depth: u32,
    next_check: u64,
    /// The deepest pass that any thread has finished.
    finished: Option<Arc<AtomicU32>>,
    /// Whether the pass under way is over, and whether the whole search is.
    stopped: bool,
    ended: bool,
}

impl<'a> Watch<'a> {
    /// `stones` is how many are on the board, which tells how long the game may yet last.
    pub fn start(limits: Limits, stones: usize, observer: &'a mut dyn Observer) -> Self {
        let budget = limits.budget(stones);
        Self {
            observer,
            started: Instant::now(),
            stones,
            limits,
            budget,
            cap: None,
            depth: 0,
            next_check: 0,
            finished: None,
            stopped: false,
            ended: false,
        }
    }

    /// Keeps the search under `cap`, unless depth or nodes are its only limit.
    pub fn cap(&mut self, cap: Duration) {
        let is_counted = self.limits.depth.is_some() || self.limits.nodes.is_some();
        if !is_counted || self.budget.deadline.is_some() {
            self.cap = Limits {
                turn: Some(cap),
                ..Limits::default()
            }
            .budget(self.stones)
            .deadline;
        }
    }

    /// Stops each pass once `finished` has reached its depth.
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

    #[cold]
    fn check(&mut self, nodes: u64) {
        match self.observer.poll() {
            Control::Continue => {}
            Control::Stop => self.ended = true,
            Control::Limit(limits) => {
                (self.limits, self.budget) = (limits, limits.budget(self.stones))
            }
        }
        self.ended |= nodes >= self.node_limit()
            || !self.allows_depth(self.depth)
            || self
                .deadline()
                .is_some_and(|deadline| self.elapsed() >= deadline);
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

    /// False if a pass of this depth is beyond the limit.
    pub fn begin_pass(&mut self, depth: u32) -> bool {
        self.depth = depth;
        self.stopped = self.ended || self.is_overtaken();
        self.allows_depth(depth)
    }

    /// A search always has its first pass.
    pub fn allows_depth(&self, depth: u32) -> bool {
        self.limits.depth.is_none_or(|limit| depth <= limit.max(1))
    }

    pub fn deadline(&self) -> Option<Duration> {
        [self.budget.deadline, self.cap].into_iter().flatten().min()
    }

    /// Whether `share` of an ordinary move's time is gone, when the time saved would be of use.
    pub fn has_spent(&self, share: f64) -> bool {
        self.budget
            .target
            .is_some_and(|target| self.elapsed().as_secs_f64() >= target.as_secs_f64() * share)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn report(&self, lines: Vec<Line>, depth: Option<u32>, nodes: u64) -> Report {
        Report {
            lines,
            depth,
            nodes,
            time: self.elapsed(),
        }
    }

    pub fn tell(&mut self, report: &Report) {
        self.observer.progress(report);
    }
}
