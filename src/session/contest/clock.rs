//! A clock's terms: each player's time, and what each turn adds to it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::rules::{ParseError, quote};

const MAX_MINUTES: f64 = 180.0;
const MAX_INCREMENT: u16 = 180;

/// As text, and in serde, it is minutes and seconds, such as `5+3` or `0.5+0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct TimeControl {
    base_seconds: u16,
    increment_seconds: u16,
}

impl TimeControl {
    /// Those that the front ends offer.
    pub const USUAL: [Self; 6] = [
        Self::new(1, 1),
        Self::new(3, 2),
        Self::new(5, 3),
        Self::new(10, 0),
        Self::new(10, 5),
        Self::new(20, 10),
    ];

    const fn new(minutes: u16, increment_seconds: u16) -> Self {
        Self {
            base_seconds: 60 * minutes,
            increment_seconds,
        }
    }

    pub fn base(self) -> Duration {
        Duration::from_secs(self.base_seconds.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Three decimals tell every second apart.
        let minutes = (f64::from(self.base_seconds) / 0.06).round() / 1000.0;
        write!(formatter, "{minutes}+{}", self.increment_seconds)
    }
}

impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        let parse = || {
            let minutes = minutes.trim().parse::<f64>().ok();
            let seconds = (60.0 * minutes.filter(|&it| it <= MAX_MINUTES)?).round() as u16;
            Some(Self {
                base_seconds: Some(seconds).filter(|&it| it > 0)?,
                increment_seconds: increment
                    .trim()
                    .parse()
                    .ok()
                    .filter(|&it| it <= MAX_INCREMENT)?,
            })
        };
        parse().ok_or_else(|| {
            ParseError(format!(
                "{} is not a clock like 5+3: minutes from 0.01 to {MAX_MINUTES}, and whole seconds a move up to {MAX_INCREMENT}",
                quote(text)
            ))
        })
    }
}
