//! `fivestone report`: statistics from results files.

mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::arena_options::{FaultOptions, with_advice};
use super::output;
use crate::arena::statistics::{Sprt, Verdict};
use crate::arena::summary::{LeagueSummary, RatingAnchor, Summary, Tally, plot};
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
    /// Give this engine its known rating, and rate the others from it [default: ratings average 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<RatingAnchor>,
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
    faults: FaultOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (files, fault_limits) = (&arguments.files, arguments.faults.limits());
    let mut outputs = Outputs::new(arguments.force, files);
    let mut claim = |path: &Option<PathBuf>| {
        path.as_deref()
            .map(|path| outputs.picture(path))
            .transpose()
    };
    let (ratings_svg, sprt_svg) = (claim(&arguments.svg)?, claim(&arguments.sprt_svg)?);
    let (tally, merged) =
        Tally::read(files, arguments.faults.allow_changes).map_err(with_advice)?;
    ensure!(
        !merged.matches.iter().any(|settings| settings.is_rating_run),
        "a rating run has no fixed opponent to report on: repeat its `fivestone rate` command instead"
    );
    if merged.duplicates > 0 {
        output::remark(format_args!(
            "note: left out {} games that were already counted from the same run",
            merged.duplicates
        ));
    }
    ensure!(
        arguments.sprt.is_none() || tally.players.len() == 2,
        "--sprt takes exactly two engines"
    );
    let is_shared = |test: &Sprt| merged.matches.iter().all(|other| other.sprt == Some(*test));
    let stored_sprt = merged.matches[0].sprt.filter(is_shared);
    let stored_sprt = stored_sprt.filter(|_| tally.players.len() == 2);
    let sprt = arguments.sprt.or(stored_sprt);
    ensure!(
        sprt_svg.is_none() || sprt.is_some(),
        "--sprt-svg needs a test: name one with --sprt"
    );
    let mut summary = Summary::new(&merged.matches[0], &tally, sprt, fault_limits, files);
    summary.league = LeagueSummary::of(&merged.matches);
    if let Some(anchor) = &arguments.anchor {
        summary.anchor_to(anchor, &tally)?;
    }
    let pairs = tally.first_pairing().pairs;
    if stored_sprt.is_none_or(|test| test.verdict(pairs) == Verdict::Undecided) {
        summary.missing_games = merged.missing_games();
        summary.missing_shards = merged.missing_shards();
    }
    let stage = summary.stage();
    let overruns = fault_limits.check_overruns(&tally, stage, sprt.is_some());
    let fair_play = merged.check_not_stopped().and(overruns);
    // The engines that were not withdrawn are rated among themselves, and that can be drawn.
    let has_ratings_to_draw =
        fair_play.is_ok() && sprt.is_none() && summary.players.iter().any(|it| it.rating.is_some());
    if let Err(error) = fair_play.and(fault_limits.check_forfeits(&tally, stage)) {
        summary.reject(&with_advice(error));
        if !has_ratings_to_draw {
            return conclude(&summary, arguments.json);
        }
    }
    if let Some(output) = ratings_svg {
        output.write(plot::draw_ratings(&summary)?)?;
    }
    if let Some((output, test)) = sprt_svg.zip(sprt) {
        output.write(plot::draw_sprt(test, &tally.pair_scores))?;
    }
    conclude(&summary, arguments.json)
}

/// Prints `summary` and returns the exit code that tells its SPRT's verdict, or else its error.
pub(super) fn conclude(summary: &Summary, as_json: bool) -> Result<ExitCode> {
    if as_json {
        output::print(serde_json::to_string(summary)? + "\n")?;
    } else {
        output::print(summary)?;
    }
    if let Some(error) = &summary.error {
        bail!("{error}");
    }
    let verdict = summary.sprt.as_ref().map(|sprt| sprt.verdict);
    Ok(ExitCode::from(match verdict {
        None | Some(Verdict::Passed) => 0,
        Some(Verdict::Failed) => 1,
        Some(Verdict::Undecided) => 3,
    }))
}
