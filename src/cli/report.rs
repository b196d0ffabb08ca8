//! `fivestone report`: statistics from results files.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::output;
use crate::arena::merge::Merged;
use crate::arena::plot;
use crate::arena::statistics::{Sprt, Verdict};
use crate::arena::summary::Summary;
use crate::arena::trust::Trust;
use crate::files::Outputs;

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
    /// Let a picture replace a file that Fivestone did not draw
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trust: Trust,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { files, trust, .. } = arguments;
    let mut outputs = Outputs::new(arguments.force, files);
    let mut claim = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| outputs.picture(path))
            .transpose()
    };
    let (ratings, course) = (claim(&arguments.svg)?, claim(&arguments.sprt_svg)?);
    let (merged, tally) = Merged::tally(files, trust.allow_changes)?;
    if merged.repeats > 0 {
        output::remark(format_args!(
            "note: left out {} games that were already counted from the same run",
            merged.repeats
        ));
    }
    let mut names = tally.entrants.iter().map(|entrant| &entrant.name);
    if let Some(name) = names.find(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        output::remark(format_args!(
            "note: the name {name} has bytes that are not in the encoding UTF-8"
        ));
    }
    ensure!(
        arguments.sprt.is_none() || tally.entrants.len() == 2,
        "--sprt takes exactly two engines"
    );
    let own = merged.matches[0].sprt.filter(|&own| {
        tally.entrants.len() == 2 && merged.matches.iter().all(|other| other.sprt == Some(own))
    });
    let sprt = arguments.sprt.or(own);
    ensure!(
        course.is_none() || sprt.is_some(),
        "--sprt-svg needs a test: name one with --sprt"
    );
    let mut summary = Summary::new(&merged.matches[0], &tally, sprt, trust, files);
    if own.is_none_or(|own| own.verdict(tally.first_duel().pairs) == Verdict::Undecided) {
        summary.missing_games = merged.missing_games();
        summary.missing_shards = merged.missing_shards();
    }
    let stage = summary.stage();
    let terms =
        (merged.check_not_stopped()).and(trust.check_overruns(&tally, stage, sprt.is_some()));
    // The engines that were not withdrawn are rated among themselves, and that can be drawn.
    let has_sound_ratings =
        terms.is_ok() && sprt.is_none() && summary.players.iter().any(|it| it.rating.is_some());
    if let Err(error) = terms.and(trust.check_forfeits(&tally, stage)) {
        summary.reject(&error);
        if !has_sound_ratings {
            return output::conclude(&summary, arguments.json);
        }
    }
    if let Some(output) = ratings {
        output.write(plot::draw(&summary)?)?;
    }
    if let Some((output, test)) = course.zip(sprt) {
        output.write(plot::draw_sprt(test, &tally.course))?;
    }
    output::conclude(&summary, arguments.json)
}
