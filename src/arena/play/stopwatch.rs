//! The arena's time, which stands still while the arena is suspended.
//!
//! Engines run on through Ctrl-Z, but their answers are read only when the arena wakes. No signal
//! announces every kind of suspension, so a thread reads the time often and looks for long gaps.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const READING_INTERVAL: Duration = Duration::from_millis(10);
const MIN_SUSPENSION: Duration = Duration::from_millis(60);

#[derive(Clone)]
pub(super) struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    real: Instant,
    suspended: Duration,
}

impl Stopwatch {
    pub fn start() -> io::Result<Self> {
        let reading = Arc::new(Mutex::new(Reading {
            real: Instant::now(),
            suspended: Duration::ZERO,
        }));
        let weak = Arc::downgrade(&reading);
        thread::Builder::new().spawn(move || {
            while let Some(reading) = weak.upgrade() {
                Self(reading).now();
                thread::sleep(READING_INTERVAL);
            }
        })?;
        Ok(Self(reading))
    }

    /// Comparable only with other readings of this stopwatch.
    pub fn now(&self) -> Instant {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let real = Instant::now();
        let gap = real - reading.real;
        if gap >= MIN_SUSPENSION {
            reading.suspended += gap - READING_INTERVAL;
        }
        reading.real = real;
        real - reading.suspended
    }

    pub fn since(&self, earlier: Instant) -> Duration {
        self.now() - earlier
    }
}
