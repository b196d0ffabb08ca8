//! What a set of games shows: totals, ratings, pictures, and whether faults spoil them.

mod anchor;
mod fault_limits;
mod league;
mod match_summary;
pub(crate) mod plot;
mod rating_run;
mod tally;
mod wdl;

pub(crate) use anchor::RatingAnchor;
pub(crate) use fault_limits::{FaultLimits, Stage, TooManyFaults};
pub(crate) use league::LeagueSummary;
pub(crate) use match_summary::{PairingSummary, PlayerSummary, Summary, format_elo};
pub(crate) use rating_run::{Beyond, RatingRun};
pub(crate) use tally::Tally;
pub(crate) use wdl::Wdl;
