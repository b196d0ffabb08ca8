//! Parses the command line, runs its subcommand, and reports an error.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

#[cfg(feature = "server")]
use super::serve;
use super::{ERROR, analyze, bench, export, learn, r#match, openings, output, play, report, solve};
use super::{explore, make_suite, rate, suite, training, tune};
use crate::files::FileExists;
use crate::formats::openings::WrongSize;

/// Tools for five in a row: Caro, Gomoku and Renju
#[derive(Parser)]
#[command(name = "fivestone", version)]
#[command(after_help = "Examples:
  fivestone play
  fivestone analyze game.psq --review")]
struct Arguments {
    #[command(subcommand)]
    subcommand: Subcommand,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    #[cfg(feature = "server")]
    Serve(serve::Serve),
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Explore(explore::Arguments),
    Match(Box<r#match::Arguments>),
    Rate(Box<rate::Arguments>),
    Report(report::Arguments),
    Export(export::Arguments),
    Tune(Box<tune::Arguments>),
    Suite(Box<suite::Arguments>),
    MakeSuite(make_suite::Arguments),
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
    let subcommand = Arguments::parse().subcommand;
    // The engine sets up its own log, in a form that managers accept.
    if !matches!(subcommand, Subcommand::Engine { .. }) {
        env_logger::init();
    }
    let result = match subcommand {
        #[cfg(feature = "server")]
        Subcommand::Serve(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        #[cfg(feature = "server")]
        Subcommand::Site(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Subcommand::Play(arguments) => play::run(&arguments),
        Subcommand::Analyze(arguments) => analyze::run(&arguments),
        Subcommand::Explore(arguments) => explore::run(&arguments),
        Subcommand::Match(arguments) => r#match::run(&arguments),
        Subcommand::Rate(arguments) => rate::run(*arguments),
        Subcommand::Report(arguments) => report::run(&arguments),
        Subcommand::Export(arguments) => export::run(&arguments),
        Subcommand::Tune(arguments) => tune::run(&arguments),
        Subcommand::Suite(arguments) => suite::run(&arguments),
        Subcommand::MakeSuite(arguments) => make_suite::run(&arguments),
        Subcommand::Solve(arguments) => solve::run(&arguments),
        Subcommand::Learn(arguments) => learn::run(arguments),
        Subcommand::Selfplay(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Subcommand::Train(arguments) => arguments.run().map(|()| ExitCode::SUCCESS),
        Subcommand::Openings(arguments) => openings::run(&arguments),
        Subcommand::Bench(arguments) => bench::run(&arguments).map(|()| ExitCode::SUCCESS),
        Subcommand::Engine { arguments } => Ok(crate::protocol::main(arguments)),
    };
    match result {
        Ok(code) => code,
        Err(error) if output::is_closed(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::remark(format_args!("error: {error:#}{}", advice(&error)));
            ExitCode::from(ERROR)
        }
    }
}

/// The flag that helps with an error from a module that knows no flags.
fn advice(error: &anyhow::Error) -> String {
    if error.is::<FileExists>() {
        ": name another file, or give --force to replace it".into()
    } else if let Some(WrongSize { found, .. }) = error.downcast_ref() {
        format!(": add --size {found}")
    } else {
        String::new()
    }
}
