//! The subcommands of the `fivestone` binary.

mod export;
mod r#match;
mod output;
mod report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit code of any error, the same that clap gives a wrong argument.
const ERROR: u8 = 2;

/// Tools for five in a row: Caro, Gomoku and Renju
#[derive(Parser)]
#[command(name = "fivestone", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Match(Box<r#match::Arguments>),
    Report(report::Arguments),
    Export(export::Arguments),
}

/// Runs the subcommand that the command line names.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    env_logger::init_from_env(env_logger::Env::new().filter_or("FIVESTONE_LOG", "off"));
    let result = match command {
        Command::Match(arguments) => r#match::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
    };
    result.unwrap_or_else(|error| {
        output::remark(format_args!("error: {error:#}"));
        ExitCode::from(ERROR)
    })
}
