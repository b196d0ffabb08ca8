//! How a caller follows a search and stops it. Every search takes an [`Observer`] beside its
//! [`Limits`], and asks a `Stopper`, which combines the two.

use super::limits::Limits;
use super::report::Report;

/// What an observer tells a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// Go on.
    Continue,
    /// Give the best move so far.
    Stop,
    /// Go on under these limits, counted from the start of the search.
    Limit(Limits),
}

impl Control {
    pub(crate) fn stop_if(condition: bool) -> Self {
        if condition {
            Self::Stop
        } else {
            Self::Continue
        }
    }
}

/// Follows a search, on the thread that started it. `()` is the observer that does nothing.
pub trait Observer {
    /// Called after each finished iteration.
    fn progress(&mut self, _report: &Report) {}

    /// Called before each [`Observer::poll`], with the number of positions visited so far.
    fn visited(&mut self, _nodes: u64) {}

    /// Called about once a millisecond.
    fn poll(&mut self) -> Control {
        Control::Continue
    }
}

impl Observer for () {}

/// Stops a search as soon as the closure returns true.
pub(crate) struct StopWhen<F>(pub F);

impl<F: FnMut() -> bool> StopWhen<F> {
    /// Also shows `progress` the report of each finished iteration.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub fn on_progress(self, progress: impl FnMut(&Report)) -> impl Observer {
        OnProgress(self, progress)
    }
}

impl<F: FnMut() -> bool> Observer for StopWhen<F> {
    fn poll(&mut self) -> Control {
        Control::stop_if((self.0)())
    }
}

struct OnProgress<O, F>(O, F);

impl<O: Observer, F: FnMut(&Report)> Observer for OnProgress<O, F> {
    fn progress(&mut self, report: &Report) {
        (self.1)(report);
    }

    fn poll(&mut self) -> Control {
        self.0.poll()
    }
}
