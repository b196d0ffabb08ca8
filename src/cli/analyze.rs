//! `fivestone analyze`: the best lines of a position, and the review of a game.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::output;
use crate::analysis::review::Review;
use crate::analysis::source::{Reader, Source};
use crate::analysis::{Analysis, Analyst, json, picture};
use crate::game::{Game, Rule, Size};

/// Show the best lines of a position, or review a whole game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivestone analyze h8i9i8 --rule caro
  fivestone analyze game.psq --review --svg game.svg")]
pub(super) struct Arguments {
    /// A .psq or SGF file, or moves such as h8i9 with a1 at the top left
    #[arg(required = true, value_name = "FILE|MOVES")]
    input: Vec<OsString>,
    /// Name the missed wins and the move that lost the game
    #[arg(long)]
    review: bool,
    /// Unless the file states it: freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Unless the file states it: such as 19 or 30x12 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Take only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// Which game of an SGF file
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// How many lines to show, up to 32
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    lines: u8,
    /// Positions to search for each line, and for each move of a review; at least 1000
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1000..))]
    nodes: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Review the game, and draw the numbered board and the course of the evaluation
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    if let Some(path) = &arguments.svg {
        output::check_picture_path(path)?;
    }
    let source = read(arguments)?;
    for note in &source.notes {
        output::remark(format_args!("note: {note}"));
    }
    let nodes = arguments.nodes.saturating_mul(arguments.lines.into());
    let lines = Analyst::new(nodes).lines(&source.game, arguments.lines.into());
    let is_reviewed = arguments.review || arguments.svg.is_some();
    let analysis = Analysis {
        review: is_reviewed.then(|| review(&source.game, arguments.nodes)),
        source,
        lines,
    };
    // Neither output is lost to a failure of the other.
    let printed = if arguments.json {
        writeln!(io::stdout(), "{}", json::document(&analysis))
    } else {
        write!(io::stdout(), "{analysis}")
    };
    if let Some((path, review)) = arguments.svg.as_ref().zip(analysis.review.as_ref()) {
        fs::write(path, picture::draw(&analysis.source, review))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    printed.context("cannot write the output")?;
    Ok(ExitCode::SUCCESS)
}

fn read(arguments: &Arguments) -> Result<Source> {
    let reader = Reader {
        size: arguments.size,
        rule: arguments.rule,
        game: arguments.game.get(),
        after: arguments.after,
    };
    reader.read(&arguments.input)
}

fn review(game: &Game, nodes: u64) -> Review {
    let bar = ProgressBar::new(game.moves().len() as u64);
    let review = Review::new(game, &mut Analyst::new(nodes), || bar.inc(1));
    bar.finish_and_clear();
    review
}
