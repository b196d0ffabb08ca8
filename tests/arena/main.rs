//! The arena, through the real binary. Its opponents are shell scripts, so these need Unix.
#![cfg(all(unix, feature = "tools"))]

mod anchors;
mod clocks;
mod forfeits;
mod leagues;
mod matches;
mod openings;
mod outputs;
mod ratings;
mod results;
mod seeds;
mod tuning;
mod verdicts;
mod workspace;
