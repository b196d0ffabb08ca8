//! The subcommands of the `fivestone` binary.

mod analyze;
mod arena_options;
mod bench;
mod export;
mod input;
mod interrupt;
mod learn;
mod r#match;
mod openings;
mod output;
mod play;
mod progress;
mod report;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod training;
mod tune;
mod weights;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

/// The exit code of any error, the same that clap gives a wrong argument.
const ERROR: u8 = 2;

/// Tools for five in a row: Caro, Gomoku and Renju
#[derive(Parser)]
#[command(name = "fivestone", version)]
#[command(after_help = "Examples:
  fivestone play
  fivestone analyze game.psq --review")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "server")]
    Serve(serve::Serve),
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Match(Box<r#match::Arguments>),
    Report(report::Arguments),
    Export(export::Arguments),
    Tune(Box<tune::Arguments>),
    Solve(solve::Arguments),
    Learn(learn::Arguments),
    Selfplay(training::Selfplay),
    Train(training::Train),
    Openings(openings::Arguments),
    /// Search fixed positions, and print the nodes and the speed
    Bench(bench::Arguments),
    /// The last step of scripts/site
    #[cfg(feature = "server")]
    #[command(hide = true)]
    Site(serve::Site),
    /// Act as pbrain-fivestone, which is how a match plays a level
    #[command(hide = true, disable_help_flag = true)]
    Engine {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

/// Runs the subcommand that the command line names.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    // The engine sets up its own log, in a form that managers accept.
    if !matches!(command, Command::Engine { .. }) {
        env_logger::init();
    }
    let result = match command {
        #[cfg(feature = "server")]
        Command::Serve(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        #[cfg(feature = "server")]
        Command::Site(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Command::Play(arguments) => play::run(&arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Match(arguments) => r#match::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Learn(arguments) => learn::run(arguments),
        Command::Selfplay(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Command::Train(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Command::Openings(arguments) => openings::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments).map(|()| ExitCode::SUCCESS),
        Command::Engine { arguments } => Ok(crate::protocol::main(arguments)),
    };
    match result {
        Ok(code) => code,
        Err(error) if output::is_closed(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::remark(format_args!("error: {error:#}"));
            ExitCode::from(ERROR)
        }
    }
}

/// A time of more than nothing and up to a year, such as `0.5`.
fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (1e-3..=3.2e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("it must be seconds, from 0.001 up to a year")
}
