//! Matches between engines.
//!
//! [`settings`] fixes a match and its schedule. Its games go to the [`referee`],
//! who talks to each engine through a [`brain`]. Every finished game goes to the [`results`]
//! file and into a [`tally`], which is all that the [`summary`] needs, and which [`trust`] may
//! object to. [`tuning`] plays an engine against itself.

pub(crate) mod adjudication;
mod answers;
pub(crate) mod book;
mod brain;
pub(crate) mod builds;
mod clock;
mod difference;
pub(crate) mod export;
pub(crate) mod game_record;
pub(crate) mod generator;
pub(crate) mod logs;
mod memory;
pub(crate) mod merge;
pub(crate) mod player;
pub(crate) mod plot;
mod process;
mod process_group;
pub(crate) mod referee;
pub(crate) mod results;
pub(crate) mod run_id;
mod search_limits;
pub(crate) mod settings;
pub(crate) mod statistics;
mod stopwatch;
pub(crate) mod summary;
pub(crate) mod tally;
pub(crate) mod terms;
mod transcript;
pub(crate) mod trust;
pub(crate) mod tuning;
