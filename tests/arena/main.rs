//! The arena, through the real binary. Its opponents are shell scripts, so these need Unix.
#![cfg(all(unix, feature = "tools"))]

mod forfeits;
mod matches;
mod openings;
mod results;
mod tuning;
mod verdicts;
mod workspace;
