//! Everything that defines a match. The first line of a results file stores it.

mod adjudication;
mod changes;
mod clock;
mod league;
mod limits;
mod match_settings;
mod player;
mod shard;

pub(crate) use adjudication::Adjudication;
pub(crate) use changes::{ChangedSetting, check_unchanged};
pub(crate) use clock::Clock;
pub(crate) use league::League;
pub(crate) use limits::{DEFAULT_RESERVE, EngineLimits, MAX_MS, default_tolerance};
pub(crate) use match_settings::{MAX_GAMES, MAX_PLAYERS, MatchSettings};
pub(crate) use player::{Player, is_level};
pub(crate) use shard::Shard;
