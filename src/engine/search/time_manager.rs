//! Time management: how long a move may take.

use std::time::Duration;

use web_time::Instant;

use super::limits::Limits;

pub(crate) struct TimeManager {
    started: Instant,
    /// How many stones are on the board, which tells how long the game may yet last.
    stones: usize,
    time_limits: TimeLimits,
    /// The most time that a level below `master` allows itself.
    cap: Option<Duration>,
}

impl TimeManager {
    pub(super) fn start(limits: &Limits, stones: usize) -> Self {
        Self {
            started: Instant::now(),
            stones,
            time_limits: limits.time_limits(stones),
            cap: None,
        }
    }

    /// The times still count from the start of the search.
    pub(super) fn set_limits(&mut self, limits: &Limits) {
        self.time_limits = limits.time_limits(self.stones);
    }

    pub(super) fn set_cap(&mut self, cap: Duration) {
        self.cap = Some(usable(cap));
    }

    pub fn deadline(&self) -> Option<Duration> {
        [self.time_limits.deadline, self.cap]
            .into_iter()
            .flatten()
            .min()
    }

    pub(super) fn is_up(&self) -> bool {
        self.deadline()
            .is_some_and(|deadline| self.elapsed() >= deadline)
    }

    /// Whether `share` of the soft limit is gone.
    pub fn has_spent(&self, share: f64) -> bool {
        self.time_limits
            .target
            .is_some_and(|target| self.elapsed().as_secs_f64() >= target.as_secs_f64() * share)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

/// The [`Limits`] on time, counted from the start of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TimeLimits {
    /// The soft limit: what an ordinary move should take. `None` if time saved is of no use later.
    target: Option<Duration>,
    /// The hard limit.
    deadline: Option<Duration>,
}

/// Kept back for the pipe, the scheduler and the 16 ms steps of the Windows clock.
const OVERHEAD: Duration = Duration::from_millis(20);
/// A move may take this many times its target.
const MAX_TARGET_MULTIPLE: u32 = 4;

/// The part of `time` that the search may take.
fn usable(time: Duration) -> Duration {
    time - (OVERHEAD + time / 50).min(time / 5 * 2)
}

impl Limits {
    /// What an ordinary move takes.
    pub(crate) fn usual_time(&self, stones: usize) -> Option<Duration> {
        let TimeLimits { target, deadline } = self.time_limits(stones);
        [target, deadline].into_iter().flatten().min()
    }

    fn time_limits(&self, stones: usize) -> TimeLimits {
        let turn = self.turn.map(usable);
        let Some(clock) = self.clock else {
            return TimeLimits {
                target: None,
                deadline: turn,
            };
        };
        // Most games are decided early, but one that is not may fill the board.
        let moves_left = 18 + stones as u32 / 8;
        let spare = clock
            .saturating_sub(OVERHEAD * moves_left / 2)
            .max(clock / 4);
        let target = (spare / moves_left).saturating_add(self.increment / 4 * 3);
        let deadline = target
            .saturating_mul(MAX_TARGET_MULTIPLE)
            .min(usable(clock) / 3);
        TimeLimits {
            target: Some(target.min(deadline)),
            deadline: Some(turn.map_or(deadline, |turn| turn.min(deadline))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time_limits(turn: u64, clock: Option<u64>) -> TimeLimits {
        let turn = Some(Duration::from_millis(turn));
        Limits {
            turn,
            clock: clock.map(Duration::from_millis),
            ..Limits::default()
        }
        .time_limits(10)
    }

    #[test]
    fn a_turn_without_a_clock_is_mostly_used() {
        assert_eq!(
            time_limits(200, None),
            TimeLimits {
                target: None,
                deadline: Some(Duration::from_millis(176))
            }
        );
        assert_eq!(time_limits(0, None).deadline, Some(Duration::ZERO));
        assert_eq!(
            time_limits(200, Some(i32::MAX as u64)).deadline,
            Some(Duration::from_millis(176))
        );
    }

    #[test]
    fn the_clock_lasts_for_a_full_board_even_if_every_move_runs_to_its_deadline() {
        let mut clock = Duration::from_secs(12);
        for stones in (0..400).step_by(2) {
            let limits = Limits {
                clock: Some(clock),
                ..Limits::default()
            };
            let spent = limits.time_limits(stones).deadline.unwrap();
            assert!(spent < clock / 2);
            clock -= spent;
        }
    }
}
