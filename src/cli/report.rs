//! `fivestone report`: statistics from results files.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::arena_options::TrustOptions;
use super::output;
use crate::arena::merge::Merged;
use crate::arena::plot;
use crate::arena::statistics::Sprt;
use crate::arena::summary::Summary;
use crate::files;

/// Merge results files and print their statistics
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivestone report shard-*.jsonl --svg ratings.svg")]
pub(super) struct Arguments {
    /// Files written by `fivestone match`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Judge the games by an SPRT: exit 0 if it passes, 1 if it fails, 3 if it is undecided
    /// [default: the files' own]
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        allow_hyphen_values = true
    )]
    sprt: Option<Sprt>,
    /// Draw the ratings with their intervals
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw the course of the SPRT
    #[arg(long, value_name = "FILE")]
    sprt_svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trust: TrustOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (merged, tally) = Merged::tally(&arguments.files)?;
    if merged.repeats > 0 {
        output::remark(format_args!(
            "note: left out {} games already counted, with the same settings and number",
            merged.repeats
        ));
    }
    ensure!(
        arguments.sprt.is_none() || tally.entrants.len() == 2,
        "--sprt takes exactly two engines"
    );
    if !arguments.trust.allow_changes {
        merged.check_builds()?;
    }
    let own = merged.matches[0].sprt.filter(|&own| {
        tally.entrants.len() == 2 && merged.matches.iter().all(|other| other.sprt == Some(own))
    });
    let sprt = arguments.sprt.or(own);
    let summary = Summary::new(&merged.matches[0], &tally, sprt, &arguments.files);
    if summary.has_verdict() {
        tally.check_forfeits(arguments.trust.max_forfeits.into(), true)?;
    }
    if let Some(path) = &arguments.sprt_svg {
        let test = sprt.context("--sprt-svg needs a test: name one with --sprt")?;
        output::check_path(path, "svg")?;
        files::write(path, plot::draw_sprt(test, &tally.course))?;
    }
    if let Some(path) = &arguments.svg {
        output::check_path(path, "svg")?;
        files::write(path, plot::draw(&summary)?)?;
    }
    output::conclude(&summary, arguments.json)
}
