//! The command line of `fivestone analyze`.

use std::path::PathBuf;
use std::time::Duration;

use crate::cli::input::Input;
use crate::cli::parse_seconds;
use crate::cli::weights::WeightsOption;
use crate::engine::MAX_THREADS;

/// Show the best lines of a position, or review whole games
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C ends the search and prints the results so far.

Examples:
  fivestone analyze h8i9i8 --rule caro --time 10 --threads 4
  fivestone analyze game.psq --review --svg game.svg
  fivestone analyze games.sgf --game all --sgf reviewed.sgf
  fivestone analyze my-games --player Ann --threads 4

Of several files, a folder or a results file, every game is analysed.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    pub(super) input: Input,
    /// Name the missed wins and the move that lost the game
    #[arg(long)]
    pub(super) review: bool,
    /// Review only this player's games, and end with a summary of them
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    /// How many lines to show, up to 32
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    pub(super) lines: u8,
    /// Show every move that is not found to lose, in place of the best lines
    #[arg(long, conflicts_with = "lines")]
    pub(super) defences: bool,
    /// Positions to search for each line, and for each move of a review; at least 1000
    /// [default: 200000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1000..))]
    pub(super) nodes: Option<u64>,
    /// Seconds to search the position, and each move of a review
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) time: Option<Duration>,
    /// Threads to search with, up to 256 and the cores; of several games, each gets one
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    pub(super) threads: u16,
    /// Print one JSON object, on one line, for each game
    #[arg(long)]
    pub(super) json: bool,
    /// Review the game, and draw the numbered board and a chart of the winning chance
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
    /// Review the game, and write it with comments and the line behind each remark
    #[arg(long, value_name = "FILE")]
    pub(super) sgf: Option<PathBuf>,
    /// Let --sgf and --svg replace a file that exists
    #[arg(long)]
    pub(super) force: bool,
    #[command(flatten)]
    pub(super) weights: WeightsOption,
}
