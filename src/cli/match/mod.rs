//! `fivestone match`, and the running of a match, which `fivestone rate` shares.

mod arguments;
mod run;
mod state;
#[cfg(feature = "server")]
mod watch;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

pub(super) use self::arguments::Arguments;
pub(super) use self::run::{PlayedMatch, RunOptions};
use super::arena_options::with_advice;
use super::{output, report};

#[cfg(feature = "server")]
pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let mut watch = watch::Watch::new(arguments.watch)?;
    let (code, is_finished) = play(arguments, &mut |results| watch.begin(results))?;
    watch.end(is_finished).map(|()| code)
}

#[cfg(not(feature = "server"))]
pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    Ok(play(arguments, &mut |_| Ok(()))?.0)
}

/// Also returns whether the match is finished.
fn play(
    arguments: &Arguments,
    on_start: &mut dyn FnMut(&Path) -> Result<()>,
) -> Result<(ExitCode, bool)> {
    let play = |settings| (arguments.run).play(settings, &arguments.engines, "match", on_start);
    let played = arguments.settings().and_then(play).map_err(with_advice)?;
    let code = report::conclude(&played.summary, arguments.run.json)?;
    if played.only_repeats {
        output::remark("The games only repeat themselves: the test needs more openings.");
    }
    Ok((played.exit_code(code), played.is_finished))
}
