//! A rating at which the engine can be asked to play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::{ParseError, quote};

/// An Elo rating from 800 to 2400, on the scale of Gomocup's engines.
///
/// ```
/// use fivestone::{Level, Rating};
///
/// let level = Level::Rated(Rating::try_from(1800)?);
/// assert_eq!(level.to_string(), "elo1800");
/// assert!(Rating::try_from(3000).is_err());
/// # Ok::<(), fivestone::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(try_from = "u16")]
pub struct Rating(u16);

impl Rating {
    /// The weakest.
    pub const MIN: Self = Self(800);
    /// The strongest.
    pub const MAX: Self = Self(2400);

    /// The number.
    pub const fn get(self) -> u16 {
        self.0
    }

    /// The rating that is nearest to `elo`.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn nearest(elo: i32) -> Self {
        Self(elo.clamp(Self::MIN.0.into(), Self::MAX.0.into()) as u16)
    }
}

impl TryFrom<u16> for Rating {
    type Error = ParseError;

    fn try_from(elo: u16) -> Result<Self, ParseError> {
        let is_in_range = (Self::MIN.0..=Self::MAX.0).contains(&elo);
        is_in_range
            .then_some(Self(elo))
            .ok_or_else(|| not_a_rating(&elo.to_string()))
    }
}

impl FromStr for Rating {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let elo: u16 = text.trim().parse().map_err(|_| not_a_rating(text))?;
        elo.try_into()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

fn not_a_rating(text: &str) -> ParseError {
    let (text, min, max) = (quote(text), Rating::MIN, Rating::MAX);
    ParseError(format!(
        "{text} is not a rating: use a whole number from {min} to {max}"
    ))
}
