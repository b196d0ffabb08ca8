//! `fivestone analyze`: the best lines of a position, and the review of a game.

mod analysis;
mod files;
mod json;
mod picture;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::input::{Input, Selection};
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::weights::{self, WeightsOption};
use super::{ERROR, output, parse_seconds};
use crate::engine::MAX_THREADS;
use crate::engine::search::StopWhen;
use crate::formats::Record;
use crate::study::{Analyst, Continuation, Review};
use crate::{Engine, Limits, Observer, Report, Weights};
use analysis::Analysis;
use files::ReviewFiles;

const DEFAULT_NODES: u64 = 200_000;
/// The defences get as many nodes as this many lines.
const DEFENCE_LINES: u64 = 10;
/// Under `--time`. A search of a second or more would overfill a table of the usual size.
const HASH_BYTES_PER_THREAD: usize = 128 << 20;
const MAX_HASH_BYTES: usize = 1 << 30;

/// Show the best lines of a position, or review a whole game
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search and prints the results so far.

Examples:
  fivestone analyze h8i9i8 --rule caro --time 10 --threads 4
  fivestone analyze game.psq --review --svg game.svg
  fivestone analyze games.sgf --game all --sgf reviewed.sgf")]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Name the missed wins and the move that lost the game
    #[arg(long)]
    review: bool,
    /// How many lines to show, up to 32
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    lines: u8,
    /// Show every move that is not found to lose, in place of the best lines
    #[arg(long, conflicts_with = "lines")]
    defences: bool,
    /// Positions to search for each line, and for each move of a review; at least 1000
    /// [default: 200000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: Option<u64>,
    /// Seconds to search the position, and each move of a review
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Threads to search with, up to 256 and the cores
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Print one JSON object, on one line, for each game
    #[arg(long)]
    json: bool,
    /// Review the game, and draw the numbered board and a chart of the winning chance
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Review the game, and write it with comments and the line behind each remark
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Let --sgf and --svg replace a file that exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    weights: WeightsOption,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let input = &arguments.input;
    ensure!(
        matches!(input.game, Selection::One(_)) || arguments.svg.is_none(),
        "--svg draws one game, not all"
    );
    let stop = stop_on_interrupt()?;
    let is_interrupted = &|| stop.load(Ordering::Relaxed);
    let mut outputs = input.outputs(arguments.force, &arguments.weights);
    let svg = arguments
        .svg
        .as_ref()
        .map(|path| outputs.picture(path))
        .transpose()?;
    let sgf = arguments
        .sgf
        .as_ref()
        .map(|path| outputs.file(path))
        .transpose()?;
    let mut files = ReviewFiles::new(svg.as_ref(), sgf.as_ref());

    let weights = arguments.weights.read()?;
    let (mut code, mut printed) = (0, Ok(()));
    // Returns whether to go on to the next game. A closed pipe ends the run only if no SGF is wanted.
    let mut analyse = |record: Record, number| {
        let weights = weights::for_rule(weights.as_ref(), record.game.rule())?;
        let analysis = arguments.analyse(record, number, &weights, is_interrupted);
        if printed.is_ok() {
            printed = arguments.print(&analysis);
        }
        files.add(&analysis);
        anyhow::Ok(!is_interrupted() && (printed.is_ok() || files.wants_more_games()))
    };
    if let Selection::All = input.game {
        let source = input.source()?;
        let games = input.games(&source)?;
        for index in 0..games.count() {
            let record = input.record(&games, index);
            let goes_on = match record.and_then(|record| analyse(record, Some(index + 1))) {
                Ok(goes_on) => goes_on,
                Err(error) => {
                    output::remark(format_args!("error: game {}: {error:#}", index + 1));
                    code = ERROR;
                    !is_interrupted()
                }
            };
            if !goes_on {
                break;
            }
        }
    } else {
        analyse(input.read()?, None)?;
    }
    files.finish()?;
    match printed {
        Err(error) if !output::is_closed(&error) => Err(error),
        _ => Ok(ExitCode::from(if is_interrupted() {
            INTERRUPTED
        } else {
            code
        })),
    }
}

impl Arguments {
    /// With enough nodes for this many lines.
    fn analyst<'a>(
        &self,
        weights: &Arc<Weights>,
        lines: u64,
        observer: &'a mut dyn Observer,
    ) -> Analyst<'a> {
        let mut engine = Engine::with_weights(Some(Arc::clone(weights)));
        let threads = usize::from(self.threads);
        engine.set_threads(threads);
        if self.time.is_some() {
            engine
                .set_hash_bytes(MAX_HASH_BYTES.min(threads.saturating_mul(HASH_BYTES_PER_THREAD)));
        }
        let nodes = self.nodes.or(self.time.is_none().then_some(DEFAULT_NODES));
        let limits = Limits {
            nodes: nodes.map(|nodes| nodes.saturating_mul(lines)),
            turn: self.time,
            ..Limits::default()
        };
        Analyst::new(engine, limits, observer)
    }

    fn analyse(
        &self,
        record: Record,
        number: Option<usize>,
        weights: &Arc<Weights>,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Analysis {
        let (game, notation) = (&record.game, self.input.notation(&record));
        let style = ProgressStyle::with_template("{msg}").expect("it is a template");
        let live = ProgressBar::no_length().with_style(style);
        let show = |report: &Report| live.set_message(text::live_lines(report, notation));
        let observer = &mut StopWhen(is_interrupted).on_progress(show);
        let (lines, unexamined) = if self.defences {
            let (lines, unexamined) = self
                .analyst(weights, DEFENCE_LINES, observer)
                .defences(game);
            (lines, Some(unexamined))
        } else {
            let mut analyst = self.analyst(weights, self.lines.into(), observer);
            (analyst.lines(game, self.lines.into()), None)
        };
        live.finish_and_clear();
        let engine = Engine::with_weights(Some(Arc::clone(weights)));
        let draw_chance = |line: &Continuation| engine.draw_chance(game, &line.moves, line.score);
        let draw_chances = lines.iter().map(draw_chance).collect();

        let review = (self.review || self.svg.is_some() || self.sgf.is_some()).then(|| {
            let bar = ProgressBar::new(game.moves().len() as u64);
            let observer = &mut StopWhen(is_interrupted);
            let review = Review::new(game, &mut self.analyst(weights, 1, observer), || bar.inc(1));
            bar.finish_and_clear();
            review
        });
        Analysis {
            record,
            notation,
            number,
            lines,
            draw_chances,
            unexamined,
            review,
            was_interrupted: is_interrupted(),
        }
    }

    fn print(&self, analysis: &Analysis) -> Result<()> {
        let printed = if self.json {
            writeln!(io::stdout(), "{}", json::document(analysis))
        } else {
            write!(io::stdout(), "{analysis}")
        };
        printed.context("cannot write the output")
    }
}
