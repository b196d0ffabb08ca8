//! The time by which the rooms' clocks run. It passes only while the server does, and it goes on
//! from one start to the next, so time while the server was down is charged to nobody.

use std::time::{Duration, Instant};

/// After a start with games under way, the time stands still for this long, so that the players can
/// connect again. A page tries at least every eight seconds.
const GRACE: Duration = Duration::from_secs(10);

/// What the database keeps of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct StoredUptime {
    pub reached: Duration,
    /// No room's clock runs past this.
    pub last_deadline: Duration,
}

#[derive(Clone, Copy)]
pub(super) struct Uptime {
    at_start: Duration,
    runs_from: Instant,
}

impl StoredUptime {
    pub fn has_running_clocks(self) -> bool {
        self.reached < self.last_deadline
    }
}

impl Uptime {
    pub fn resume(stored: StoredUptime, start: Instant) -> Self {
        Self {
            at_start: stored.reached,
            runs_from: start + GRACE * stored.has_running_clocks().into(),
        }
    }

    /// In whole milliseconds, as it is stored.
    pub fn at(self, instant: Instant) -> Duration {
        let passed = instant.saturating_duration_since(self.runs_from);
        self.at_start + Duration::from_millis(passed.as_millis() as u64)
    }

    /// For how much longer it stands still.
    pub fn pause_at(self, instant: Instant) -> Duration {
        self.runs_from.saturating_duration_since(instant)
    }

    /// When it will have reached `time`.
    pub fn instant_of(self, time: Duration) -> Option<Instant> {
        self.runs_from
            .checked_add(time.saturating_sub(self.at_start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_on_where_it_stopped_and_first_waits_for_any_players() {
        let (start, seconds) = (Instant::now(), Duration::from_secs);
        for (deadline, grace) in [(100, 0), (101, 10)] {
            let stored = StoredUptime {
                reached: seconds(100),
                last_deadline: seconds(deadline),
            };
            let uptime = Uptime::resume(stored, start);
            assert_eq!(
                (uptime.at(start), uptime.pause_at(start)),
                (seconds(100), seconds(grace))
            );
            assert_eq!(uptime.at(start + seconds(grace + 3)), seconds(103));
            assert_eq!(
                uptime.instant_of(seconds(103)),
                Some(start + seconds(grace + 3))
            );
        }
    }
}
