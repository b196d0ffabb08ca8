//! Matches between engines.
//!
//! [`settings`] fixes a match and its schedule. [`runner`] hands its games to the [`referee`],
//! who talks to each engine through a [`brain`]. Every finished game goes to the [`results`]
//! file and into a [`tally`], which is all that the [`summary`] needs.

pub(crate) mod book;
mod brain;
pub(crate) mod export;
pub(crate) mod game_record;
pub(crate) mod generator;
mod memory;
pub(crate) mod merge;
pub(crate) mod player;
pub(crate) mod plot;
mod process;
mod referee;
pub(crate) mod results;
pub(crate) mod runner;
pub(crate) mod settings;
pub(crate) mod statistics;
pub(crate) mod summary;
pub(crate) mod tally;
pub(crate) mod terms;

/// Serde for types that files hold in their text form.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(value)
    }

    pub fn deserialize<'de, T, D>(input: D) -> Result<T, D::Error>
    where
        T: FromStr<Err: Display>,
        D: Deserializer<'de>,
    {
        String::deserialize(input)?
            .parse()
            .map_err(de::Error::custom)
    }
}
