//! `fivestone selfplay` and `fivestone train`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use clap::value_parser;
use indicatif::ProgressBar;

use super::learn::losses;
use super::output::remark;
use super::weights::WeightsOption;
use crate::arena::settings::Shard;
use crate::files::{self, Outputs};
use crate::rules::{Rule, Size};
use crate::training::{self, GamesHeader, TrainOptions, learn};

/// Play master against itself, and save the games for training
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivestone selfplay --rule caro --games 5000 --out caro-1.games"
)]
pub(super) struct Selfplay {
    /// The games file; if it exists, the run goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// freestyle, standard, caro, caro-exact or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 30x12
    #[arg(long, default_value = "15")]
    size: Size,
    /// Games in all, over every shard
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, value_name = "N", default_value_t = learn::NODES, value_parser = value_parser!(u64).range(100..))]
    nodes: u64,
    /// Another seed gives other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    weights: WeightsOption,
    /// Play only the Ith of N parts of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    concurrency: u16,
}

/// Fit a network to self-play games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivestone train caro-1.games caro-2.games --out caro.weights")]
pub(super) struct Train {
    /// Files from selfplay
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Where to write the weights; a run that was killed goes on from its last epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The rule that the weights are for, or several; games of any other rule teach the first
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',')]
    rules: Vec<Rule>,
    /// Start from these weights, of any rule, instead of from random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Times to go through the games [default: 6; with --from, 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    epochs: Option<u16>,
    /// How much of a position's target comes from later play; 0 is its own score, 100 the result
    #[arg(long, value_name = "PERCENT", default_value_t = 70, value_parser = value_parser!(u8).range(..=100))]
    td_lambda: u8,
    /// Replace the file of --out if it exists
    #[arg(long)]
    force: bool,
}

impl Selfplay {
    pub(super) fn run(&self) -> Result<()> {
        let &Self {
            rule,
            size,
            nodes,
            seed,
            ..
        } = self;
        let weights = self.weights.read_for(rule)?;
        let header = GamesHeader {
            rule,
            size,
            nodes,
            seed,
            weights_checksum: weights.checksum(),
        };
        let numbers = (0..self.games)
            .filter(|&number| self.shard.holds(number))
            .map(u64::from);
        let (bar, plies) = (
            ProgressBar::new(numbers.clone().count() as u64),
            AtomicUsize::new(0),
        );
        let games = training::selfplay(
            &Outputs::new(false, &self.weights.path).resumable(&self.out)?,
            header,
            &weights,
            numbers,
            self.concurrency.into(),
            |new_plies| {
                plies.fetch_add(new_plies, Relaxed);
                bar.inc(1);
            },
        )?;
        bar.finish_and_clear();
        remark(format_args!(
            "{games} games are in {}; {} plies are new",
            self.out.display(),
            plies.into_inner()
        ));
        Ok(())
    }
}

impl Train {
    pub(super) fn run(&self) -> Result<()> {
        let output =
            Outputs::new(self.force, self.files.iter().chain(&self.from)).file(&self.out)?;
        let from = self.from.as_deref().map(files::read_weights).transpose()?;
        let usual_epochs = if from.is_some() {
            learn::EPOCHS as u16
        } else {
            6
        };
        let options = TrainOptions {
            files: &self.files,
            rules: &Rule::distinct(&self.rules),
            from: from.as_ref(),
            epochs: self.epochs.unwrap_or(usual_epochs).into(),
            td_lambda: f32::from(self.td_lambda) / 100.0,
        };
        training::train(&options, &output, |epoch| {
            remark(format_args!(
                "epoch {} of {}: {} positions, {}",
                epoch.number,
                options.epochs,
                epoch.trained.value.count,
                losses(&epoch.trained, &epoch.validated)
            ));
        })
    }
}
