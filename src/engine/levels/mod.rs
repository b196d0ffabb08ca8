//! The six levels. The five below `master` have deliberate weaknesses. They use neither its search
//! nor its network, so they play the same when `master` gets stronger.

mod instant;
mod lookahead;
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

/// How well the engine plays. As text, and in serde, it is its name in lower case.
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
    /// Full strength.
    #[default]
    Master,
}

impl Level {
    /// Every level, the weakest first.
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

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Master => "master",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text.trim()));
        level.ok_or_else(|| {
            ParseError(format!(
                "{} is not a level: use {}",
                quote(text),
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}
