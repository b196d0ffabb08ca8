//! What a set of games shows: totals, ratings, pictures, and whether faults spoil them.

mod fault_limits;
mod match_summary;
pub(crate) mod plot;
mod tally;
mod wdl;

pub(crate) use fault_limits::{FaultLimits, Stage, TooManyFaults};
pub(crate) use match_summary::{PairingSummary, PlayerSummary, Summary, format_elo};
pub(crate) use tally::Tally;
pub(crate) use wdl::Wdl;
