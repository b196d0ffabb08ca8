//! Stops a search: at its limits, when the observer says so, or when another thread is ahead.

use std::sync::Arc;
use std::time::Duration;

use super::limits::Limits;
use super::observer::{Control, Observer};
use super::report::Report;
use super::team::TeamProgress;
use super::time_manager::TimeManager;

/// Nodes between looks at the clock: a fraction of a millisecond.
const CHECK_INTERVAL: u64 = 256;

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StopReason {
    /// The limit on nodes, or on depth.
    Nodes,
    /// The solver's tables are full.
    Memory,
    Time,
    /// The observer said so.
    Interrupt,
}

pub(crate) struct Stopper<'a> {
    observer: &'a mut dyn Observer,
    limits: Limits,
    time: TimeManager,
    /// The depth of the iteration under way.
    depth: u32,
    next_check: u64,
    /// `None` for a thread that searches alone.
    team: Option<Arc<TeamProgress>>,
    /// This thread's nodes and those of all the others, as of the last check.
    own_nodes: u64,
    other_nodes: u64,
    /// For this thread's own count: what the other threads have left of the limit.
    node_limit: u64,
    /// Whether the iteration under way is over, and whether the whole search is.
    stopped: bool,
    ended: bool,
    /// Set by a stop that a new node limit cannot undo.
    final_reason: Option<StopReason>,
}

impl<'a> Stopper<'a> {
    /// `stones` is the number on the board, for sharing out a match clock.
    pub fn start(limits: Limits, stones: usize, observer: &'a mut dyn Observer) -> Self {
        Self {
            observer,
            limits,
            time: TimeManager::start(&limits, stones),
            depth: 0,
            next_check: 0,
            team: None,
            own_nodes: 0,
            other_nodes: 0,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stopped: false,
            ended: false,
            final_reason: None,
        }
    }

    /// Keeps the search under `cap`, unless depth or nodes are its only limit.
    pub fn cap_time(&mut self, cap: Duration) {
        let is_counted = self.limits.depth.is_some() || self.limits.nodes.is_some();
        if !is_counted || self.time.deadline().is_some() {
            self.time.set_cap(cap);
        }
    }

    /// From now on the node limit is the team's, and an iteration stops once any thread has finished it.
    pub(super) fn join(&mut self, team: Arc<TeamProgress>) {
        self.team = Some(team);
        self.count_nodes(0);
    }

    /// Whether to stop, given this thread's node count. To be asked before each move is made.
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

    /// Why the search has stopped, if it has.
    pub fn reason(&self) -> StopReason {
        self.final_reason.unwrap_or(StopReason::Nodes)
    }

    #[cold]
    pub fn stop(&mut self, reason: StopReason) {
        self.final_reason.get_or_insert(reason);
        (self.stopped, self.ended) = (true, true);
    }

    /// Like [`Self::is_over`], but it looks at the limits and asks the observer now.
    #[cold]
    pub fn check(&mut self, nodes: u64) -> bool {
        self.observer.visited(nodes + self.other_nodes);
        match self.observer.poll() {
            Control::Continue => {}
            Control::Stop => self.stop(StopReason::Interrupt),
            Control::Limit(limits) => {
                self.limits = limits;
                self.time.set_limits(&limits);
                self.node_limit = limits.nodes.unwrap_or(u64::MAX);
                if let Some(team) = &self.team {
                    team.set_node_limit(self.node_limit);
                }
            }
        }
        self.count_nodes(nodes);
        if self.time.is_up() {
            self.stop(StopReason::Time);
        }
        self.ended |= nodes >= self.node_limit || !self.allows_depth(self.depth);
        self.stopped = self.ended || self.is_finished_elsewhere();
        self.next_check = (nodes + CHECK_INTERVAL).min(self.node_limit);
        self.stopped
    }

    fn count_nodes(&mut self, nodes: u64) {
        if let Some(team) = &self.team {
            self.other_nodes = team.add_nodes(nodes - self.own_nodes) - nodes;
            self.own_nodes = nodes;
            self.node_limit = team.node_limit().saturating_sub(self.other_nodes);
        }
    }

    fn is_finished_elsewhere(&self) -> bool {
        (self.team.as_ref()).is_some_and(|team| team.has_finished(self.depth))
    }

    #[inline]
    pub fn node_limit(&self) -> u64 {
        self.node_limit
    }

    /// For a search in stages, on one thread. One that only the old limit had stopped may go on.
    pub fn set_node_limit(&mut self, limit: u64) {
        (self.node_limit, self.next_check) = (limit, 0);
        self.ended = self.final_reason.is_some();
    }

    /// False if an iteration of this depth is beyond the limit.
    pub fn begin_iteration(&mut self, depth: u32) -> bool {
        self.depth = depth;
        self.stopped = self.ended || self.is_finished_elsewhere();
        self.allows_depth(depth)
    }

    /// A search always has its first iteration.
    pub fn allows_depth(&self, depth: u32) -> bool {
        self.limits.depth.is_none_or(|limit| depth <= limit.max(1))
    }

    pub fn time(&self) -> &TimeManager {
        &self.time
    }

    /// Shows the observer this thread's report, with the nodes of the others added.
    pub fn report_progress(&mut self, mut report: Report) {
        report.nodes += self.other_nodes;
        self.observer.progress(&report);
    }
}
