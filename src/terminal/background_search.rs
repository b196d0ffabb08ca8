//! One search on a thread of its own, so that the screen keeps responding.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crate::engine::search::StopWhen;
use crate::jobs::STACK_BYTES;
use crate::rules::MoveError;
use crate::session::{SearchRequest, SessionCommand};
use crate::{Engine, Limits};

/// Dropping it ends the search.
pub(super) struct BackgroundSearch {
    pub request: SearchRequest,
    pub started: Instant,
    thread: JoinHandle<Result<SessionCommand, MoveError>>,
    /// The search stops when this is dropped.
    _running: Arc<()>,
}

impl BackgroundSearch {
    pub fn start(request: SearchRequest, mut engine: Engine, mut limits: Limits) -> Self {
        let SearchRequest {
            game,
            level,
            question,
            time,
        } = request.clone();
        limits.turn = limits.turn.map(|usual| usual.min(time));
        let running = Arc::new(());
        let watch = Arc::downgrade(&running);
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                engine.set_level(level);
                engine.set_against_person(true);
                let observer = &mut StopWhen(|| watch.strong_count() == 0);
                Ok(match question {
                    Some(it) => {
                        SessionCommand::Decide(it.decide(&game, &mut engine, &limits, observer)?)
                    }
                    None => {
                        SessionCommand::Answer(engine.think(&game, &limits, observer)?.best_move())
                    }
                })
            });
        Self {
            request,
            started: Instant::now(),
            thread: thread.expect("the system can start a thread"),
            _running: running,
        }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the command that answers the request.
    pub fn answer(self) -> Option<Result<SessionCommand, MoveError>> {
        self.thread.join().ok()
    }
}
