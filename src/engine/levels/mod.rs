//! The six levels. The five below `master` have deliberate weaknesses. They use neither its search
//! nor its network, so they play the same when `master` gets stronger.

mod instant;
mod lookahead;
mod rating;
mod scorer;
mod spans;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::rules::{ParseError, quote};
pub(crate) use instant::{beginner, easy, medium};
pub(crate) use lookahead::{expert, hard};
pub use rating::Rating;

/// How well the engine plays. As text, and in serde, it is its name in lower case, or a rating
/// such as `elo1800`. The named levels are ordered by strength, and so are the ratings.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    SerializeDisplay,
    DeserializeFromStr,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Level {
    /// Like `Easy`, but overlooks some threats.
    Beginner,
    /// Looks one move ahead.
    Easy,
    /// Looks one move ahead, and knows threats and forks exactly.
    Medium,
    /// Searches four plies.
    Hard,
    /// Deals with threats, then searches for up to 700 ms.
    Expert,
    /// Plays at this rating. Its strength comes from counted nodes, and not from the clock.
    #[cfg_attr(test, ts(untagged, type = "`elo${number}`"))]
    Rated(Rating),
    /// Full strength.
    #[default]
    Master,
}

impl Level {
    /// The six named levels, the weakest first.
    ///
    /// ```
    /// let names: Vec<_> = fivestone::Level::all().map(|level| level.to_string()).collect();
    /// assert_eq!(names[0], "beginner");
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    pub(crate) const ALL: [Self; 6] = [
        Self::Beginner,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Master,
    ];

    /// Its rating on the dial's scale, by `fivestone rate`, to the nearest 50. That of `master` depends on its time.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub(crate) fn elo(self) -> Option<u16> {
        match self {
            Self::Beginner => Some(600),
            Self::Easy => Some(950),
            Self::Medium => Some(1100),
            Self::Hard => Some(1200),
            Self::Expert => Some(1500),
            Self::Rated(rating) => Some(rating.get()),
            Self::Master => None,
        }
    }

    /// `None` unless `word` is `elo` and a number, in any letter case.
    pub(crate) fn rating_in(word: &str) -> Option<Result<Rating, ParseError>> {
        let (prefix, digits) = word.split_at_checked("elo".len())?;
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        (prefix.eq_ignore_ascii_case("elo") && is_number).then(|| digits.parse())
    }

    #[cfg(feature = "messages")]
    pub(crate) fn uses_network(self) -> bool {
        matches!(self, Self::Rated(_) | Self::Master)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Beginner => formatter.pad("beginner"),
            Self::Easy => formatter.pad("easy"),
            Self::Medium => formatter.pad("medium"),
            Self::Hard => formatter.pad("hard"),
            Self::Expert => formatter.pad("expert"),
            Self::Rated(rating) => formatter.pad(&format!("elo{rating}")),
            Self::Master => formatter.pad("master"),
        }
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase();
        if let Some(rating) = Self::rating_in(&name) {
            return rating.map(Self::Rated);
        }
        let names = Self::ALL.map(|level| level.to_string());
        let index = names.iter().position(|known| *known == name);
        index.map(|index| Self::ALL[index]).ok_or_else(|| {
            let (text, names) = (quote(text), names.join(", "));
            ParseError(format!(
                "{text} is not a level: use {names}, or a rating such as elo1800"
            ))
        })
    }
}
