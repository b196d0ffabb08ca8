//! One search on a thread of its own, so that the screen stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crate::rules::{MoveError, Point};
use crate::session::Request;
use crate::{Control, Engine, Limits, Observer};

/// As much as a main thread has, since the search recurses.
pub(super) const STACK_BYTES: usize = 8 << 20;

/// Dropping it ends the search.
pub(super) struct Thinker {
    pub request: Request,
    pub started: Instant,
    thread: JoinHandle<Result<Point, MoveError>>,
    _stop_flag: StopFlag,
}

/// Dropping either copy tells the search to stop.
#[derive(Clone, Default)]
struct StopFlag(Arc<AtomicBool>);

impl Thinker {
    pub fn start(request: Request, mut engine: Engine, limits: Limits) -> Self {
        let Request { game, level } = request.clone();
        let stop_flag = StopFlag::default();
        let mut observer = stop_flag.clone();
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                engine.set_level(level);
                let report = engine.think(&game, &limits, &mut observer)?;
                Ok(report.best_move())
            });
        Self {
            request,
            started: Instant::now(),
            thread: thread.expect("the system can start a thread"),
            _stop_flag: stop_flag,
        }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the move.
    pub fn answer(self) -> Option<Result<Point, MoveError>> {
        self.thread.join().ok()
    }
}

impl Drop for StopFlag {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Observer for StopFlag {
    fn poll(&mut self) -> Control {
        Control::stop_if(self.0.load(Ordering::Relaxed))
    }
}
