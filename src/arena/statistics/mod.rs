//! Strength from results. The sample is a pair of games from one opening, not a game: the two
//! are correlated, and counting them apart would misjudge the error.

mod elo;
mod gaffke;
mod pentanomial;
mod performance;
mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use elo::Estimate;
pub(crate) use pentanomial::Pentanomial;
pub(crate) use performance::Performance;
pub(crate) use ratings::ratings;
pub(crate) use sprt::{Sprt, Verdict};
