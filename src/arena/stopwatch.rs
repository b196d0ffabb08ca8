//! The arena's time, which stands still while the arena is suspended.
//!
//! Engines run on through Ctrl-Z, but nobody notes when their answers arrive. No signal announces
//! every kind of pause, so a thread reads the time often, and a long gap between readings is one.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_millis(10);
const MIN_PAUSE: Duration = Duration::from_millis(60);

#[derive(Clone)]
pub(super) struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    real: Instant,
    paused: Duration,
}

impl Stopwatch {
    pub fn start() -> io::Result<Self> {
        let reading = Arc::new(Mutex::new(Reading {
            real: Instant::now(),
            paused: Duration::ZERO,
        }));
        let weak = Arc::downgrade(&reading);
        thread::Builder::new().spawn(move || {
            while let Some(reading) = weak.upgrade() {
                Self(reading).now();
                thread::sleep(BEAT);
            }
        })?;
        Ok(Self(reading))
    }

    /// Comparable only with other readings of this stopwatch.
    pub fn now(&self) -> Instant {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let real = Instant::now();
        let gap = real - reading.real;
        if gap >= MIN_PAUSE {
            reading.paused += gap - BEAT;
        }
        reading.real = real;
        real - reading.paused
    }

    pub fn since(&self, earlier: Instant) -> Duration {
        self.now() - earlier
    }
}
