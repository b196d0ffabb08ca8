//! `fivestone analyze`: the best lines of a position, and the review of a game.

mod analysis;
mod json;
mod picture;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::input::Input;
use super::output;
use crate::files;
use crate::rules::Game;
use crate::study::{Analyst, Review};
use analysis::Analysis;

/// Show the best lines of a position, or review a whole game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  fivestone analyze h8i9i8 --rule caro
  fivestone analyze game.psq --review --svg game.svg")]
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
    let record = arguments.input.read()?;
    let nodes = arguments.nodes.saturating_mul(arguments.lines.into());
    let lines = Analyst::new(nodes).lines(&record.game, arguments.lines.into());
    let is_reviewed = arguments.review || arguments.svg.is_some();
    let analysis = Analysis {
        review: is_reviewed.then(|| review(&record.game, arguments.nodes)),
        record,
        lines,
    };
    // Neither output is lost to a failure of the other.
    let printed = if arguments.json {
        writeln!(io::stdout(), "{}", json::document(&analysis))
    } else {
        write!(io::stdout(), "{analysis}")
    };
    if let Some((path, review)) = arguments.svg.as_ref().zip(analysis.review.as_ref()) {
        files::write(path, picture::draw(&analysis.record, review))?;
    }
    printed.context("cannot write the output")?;
    Ok(ExitCode::SUCCESS)
}

fn review(game: &Game, nodes: u64) -> Review {
    let bar = ProgressBar::new(game.moves().len() as u64);
    let review = Review::new(game, &mut Analyst::new(nodes), || bar.inc(1));
    bar.finish_and_clear();
    review
}
