//! The Gomocup protocol, with Yixin-Board's additions.

mod command;
mod command_loop;
mod inbox;
mod info;
mod lines;
mod listener;
mod options;
mod outbox;
mod responder;
mod search_messages;
mod settings;
mod stones;
#[cfg(test)]
mod tests;
mod yixin;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use options::{Invocation, Options};

/// Runs the engine on standard input and output. `arguments` leaves out the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: impl IntoIterator<Item = OsString>) -> anyhow::Result<()> {
    let options = match Options::parse(arguments)? {
        Invocation::Play(options) => options,
        Invocation::Print(text) => {
            let _ = io::stdout().write_all(text.as_bytes());
            return Ok(());
        }
    };
    options.start_logging()?;
    // Piskvork reads stderr as protocol, so the usual panic message would lose the game.
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    command_loop::run(options, io::stdin(), io::stdout());
    Ok(())
}
