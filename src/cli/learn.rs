//! `fivestone learn`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::value_parser;

use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::output::remark;
use crate::arena::summary::format_elo;
use crate::files;
use crate::rules::{Rule, Size};
use crate::training::learn::{
    self, FirstWeights, GateResult, LearnEvent, LearnOptions, LearnStatus, RunLimits,
};
use crate::training::{Loss, MeanLoss};

/// Make a stronger network, by self-play, training and matches
#[derive(clap::Args)]
#[command(
    after_help = "FOLDER/best.weights is the strongest so far, and FOLDER/curve.svg shows the gain.
The same command goes on after Ctrl-C or a kill.

Examples:
  fivestone learn work --concurrency 8
  fivestone learn work --worker --concurrency 32     (on any machine that sees the folder)"
)]
pub(super) struct Arguments {
    /// Where the run keeps everything: a new or empty folder, or that of an earlier run
    folder: PathBuf,
    /// One or more of freestyle, standard, caro, caro-exact and renju; one named twice gets twice the games [default: all five, with caro-exact and freestyle three times]
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',')]
    rules: Vec<Rule>,
    /// One or more boards, likewise [default: mostly 15, with 10, 19, 20 and 32]
    #[arg(long = "size", value_name = "SIZE", value_delimiter = ',')]
    sizes: Vec<Size>,
    /// Start from a weights file, or from `random` [default: the built-in network]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    concurrency: u16,
    /// Stop after this long, with a last gate
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// Stop when the run has played this many games in all, with a last gate
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Nodes for each move [default: 500; from random, 100 at first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(100..=learn::MAX_NODES))]
    nodes: Option<u64>,
    /// Games from one gate to the next [default: more as the run goes on]
    #[arg(long, value_name = "GAMES", value_parser = value_parser!(u64).range(1..))]
    cycle: Option<u64>,
    /// The most plies to learn from; up to 10000 older games are kept beside them
    #[arg(long, value_name = "PLIES", default_value_t = 100_000_000, value_parser = value_parser!(u64).range(10_000..))]
    window: u64,
    /// Also learn from these files of selfplay, which are left as they are
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    take: Vec<PathBuf>,
    /// Another seed gives a new run other games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Only play games, for the run that another process has in the folder
    #[arg(long, conflicts_with_all = ["rules", "sizes", "from", "nodes", "cycle", "window", "take", "seed"])]
    worker: bool,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes = text
        .parse()
        .ok()
        .filter(|minutes| (0.0..=1e7).contains(minutes));
    let minutes: f64 = minutes.context("it must be a number from 0 to 10000000")?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

pub(super) fn run(arguments: Arguments) -> Result<ExitCode> {
    let limits = RunLimits {
        threads: arguments.concurrency.into(),
        deadline: arguments.minutes.map(|minutes| Instant::now() + minutes),
        games: arguments.games,
        interrupt: &*stop_on_interrupt()?,
    };
    let folder = &arguments.folder;
    if arguments.worker {
        learn::work(folder, &limits, |games| match games {
            Some(games) => remark(format_args!("{games} games delivered")),
            None => remark(format_args!(
                "waiting for a run of learn in {}",
                folder.display()
            )),
        })?;
    } else {
        let from = match arguments.from {
            None => None,
            Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => {
                Some(FirstWeights::Random)
            }
            Some(path) => Some(FirstWeights::File(files::read_weights(&path)?.into())),
        };
        let options = LearnOptions {
            from,
            rules: arguments.rules,
            sizes: arguments.sizes,
            nodes: arguments.nodes,
            cycle: arguments.cycle,
            seed: arguments.seed,
            window: arguments.window,
            take: arguments.take,
        };
        learn::learn(folder, &options, &limits, &mut |event| {
            remark(describe(event))
        })?;
        let best = folder.join("best.weights");
        remark(format_args!(
            "Stopped. The strongest weights so far are in {}",
            best.display()
        ));
    }
    Ok(ExitCode::from(if limits.is_interrupted() {
        INTERRUPTED
    } else {
        0
    }))
}

fn describe(event: LearnEvent) -> String {
    match event {
        LearnEvent::Saved(status) => status_line(&status),
        LearnEvent::Gate(number, gate) => format!(
            "gate {number}: {} games, {} Elo over the best, {}; {} over the first weights",
            gate.games,
            format_elo(gate.gain),
            verdict(gate),
            format_elo(gate.rating)
        ),
        LearnEvent::Taken(games) => format!("new games from --take: {games}"),
        LearnEvent::Rejected(path, error) => {
            format!("warning: {error:#}; it is now {}", path.display())
        }
    }
}

fn verdict(gate: &GateResult) -> &'static str {
    if gate.is_promoted {
        "promoted"
    } else {
        "not promoted"
    }
}

fn status_line(status: &LearnStatus) -> String {
    let LearnStatus {
        games,
        positions,
        positions_a_second,
        nodes,
        ..
    } = status;
    let mut line = format!(
        "{:.2} processor hours, {} {} at {:.0}%: {games} games, {positions} positions, {positions_a_second:.0} a second at {nodes} nodes",
        status.processor_seconds / 3600.0,
        if status.is_gating { "gate" } else { "cycle" },
        status.gates.len() + 1,
        100.0 * status.done,
    );
    if let Some([trained, validated]) = &status.losses {
        line += &format!("; {}", losses(trained, validated));
    }
    if let Some(gate) = status.gates.last() {
        line += &format!("; last gate {:+.0}, {}", gate.gain.value, verdict(gate));
    }
    line
}

pub(super) fn losses(trained: &Loss, validated: &Loss) -> String {
    let parts = [
        ("value", trained.value, validated.value),
        ("draw", trained.draw, validated.draw),
        ("policy", trained.policy, validated.policy),
    ];
    let describe = |(name, trained, validated): (_, MeanLoss, MeanLoss)| match validated.count {
        0 => format!("{name} loss {:.4}", trained.mean()),
        _ => format!(
            "{name} loss {:.4} (validation {:.4})",
            trained.mean(),
            validated.mean()
        ),
    };
    parts.map(describe).join(", ")
}
