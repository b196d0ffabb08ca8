//! The subcommands of the `fivestone` binary.

mod analyze;
mod arena_options;
mod bench;
mod explore;
mod export;
mod game_files;
mod input;
mod interrupt;
mod learn;
mod make_suite;
mod r#match;
mod openings;
mod output;
mod play;
mod progress;
mod rate;
mod report;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod subcommand;
mod suite;
mod training;
mod tune;
mod weights;

use std::time::Duration;

pub use subcommand::main;

/// The exit code of any error, the same that clap gives a wrong argument.
const ERROR: u8 = 2;

/// Reads a number of seconds, such as `0.5`.
fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 1e-3..=3.2e7) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("it must be seconds, from 0.001 up to a year"),
    }
}
