//! `fivestone match`, and the running of a match, which `fivestone rate` shares.

mod arguments;
mod run;
mod state;

use std::process::ExitCode;

use anyhow::Result;

pub(super) use self::arguments::Arguments;
pub(super) use self::run::{PlayedMatch, RunOptions};
use super::arena_options::with_advice;
use super::{output, report};

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let play = |settings| arguments.run.play(settings, &arguments.engines, "match");
    let played = arguments.settings().and_then(play).map_err(with_advice)?;
    let code = report::conclude(&played.summary, arguments.run.json)?;
    if played.only_repeats {
        output::remark("The games only repeat themselves: the test needs more openings.");
    }
    Ok(played.exit_code(code))
}
