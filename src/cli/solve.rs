//! `fivestone solve`: whether the side to move wins by continuous threats.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::input::Input;
use super::interrupt::stop_on_interrupt;
use super::weights::WeightsOption;
use super::{output, parse_seconds};
use crate::engine::search::StopReason;
use crate::rules::{Game, Notation, Point};
use crate::{Attack, Goal, Proof, ProofStep, Solution, SolveOptions, SolveReport};
use crate::{Control, Engine, Observer};

const MAX_NODES: u64 = 100_000_000;

/// Look for a win by continuous fours (VCF) or threats (VCT)
#[derive(clap::Args)]
#[command(
    after_help = "Exit code: 0 a win, 1 no such win, 2 error, 3 a limit was reached.

Examples:
  fivestone solve h8a1i8a15i7o1 --rule caro
  fivestone solve puzzle.sgf --shortest --time 60 --sgf proof.sgf"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Allow the attacker fours only
    #[arg(long)]
    fours: bool,
    /// Go on until no shorter win is left
    #[arg(long)]
    shortest: bool,
    /// Find every first move that wins
    #[arg(long, conflicts_with = "shortest")]
    all: bool,
    /// The most positions to visit, up to 100 million
    /// [default: 5000000, or with --time the most]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_NODES))]
    nodes: Option<u64>,
    /// The most memory for the solver's tables and proofs
    #[arg(long, value_name = "MIB", default_value_t = SolveOptions::default().memory_mib)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
    /// The most seconds to search and to build the proof
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Print one JSON object, with the whole proof
    #[arg(long)]
    json: bool,
    /// Write the whole proof, with every defence
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// Let --sgf replace a file that exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    weights: WeightsOption,
}

/// Shows the node count, and stops the solver at Ctrl-C.
struct SolveProgress<'a> {
    bar: ProgressBar,
    is_interrupted: &'a AtomicBool,
}

impl Observer for SolveProgress<'_> {
    fn visited(&mut self, nodes: u64) {
        self.bar.set_position(nodes);
    }

    fn poll(&mut self) -> Control {
        Control::stop_if(self.is_interrupted.load(Ordering::Relaxed))
    }
}

struct Answer<'a> {
    game: &'a Game,
    notation: Notation,
    options: SolveOptions,
    report: SolveReport,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let files = arguments.input.files()?;
    let mut outputs = Input::outputs(arguments.force, &files, &arguments.weights);
    let sgf = arguments
        .sgf
        .as_ref()
        .map(|path| outputs.file(path))
        .transpose()?;
    let record = arguments.input.read(&files)?;
    let (game, options) = (&record.game, arguments.options());
    let engine = Engine::with_weights(Some(arguments.weights.read_for(game.rule())?));
    let answer = Answer {
        report: solve_with_progress(&engine, game, &options)?,
        notation: arguments.input.notation(&record),
        game,
        options,
    };
    let text = if arguments.json {
        answer.json().to_string()
    } else {
        answer.text()
    };
    let printed = output::print(text + "\n");
    if let Some(sgf) = sgf.filter(|_| !answer.report.proofs.is_empty()) {
        let mut tree = record.tree.clone();
        answer.report.write_into(&mut tree, answer.notation)?;
        sgf.write(tree.to_sgf())?;
        arguments.input.note_later_moves_left_out();
    }
    printed.map(|()| ExitCode::from(answer.result().1))
}

impl Arguments {
    fn options(&self) -> SolveOptions {
        let usual_nodes = self
            .time
            .map_or(SolveOptions::default().nodes, |_| MAX_NODES);
        SolveOptions {
            attack: if self.fours { Attack::Vcf } else { Attack::Vct },
            nodes: self.nodes.unwrap_or(usual_nodes),
            memory_mib: self.memory,
            time: self.time,
            goal: match self {
                Self { all: true, .. } => Goal::EveryFirstMove,
                Self { shortest: true, .. } => Goal::ShortestWin,
                _ => Goal::AnyWin,
            },
        }
    }
}

fn solve_with_progress(
    engine: &Engine,
    game: &Game,
    options: &SolveOptions,
) -> Result<SolveReport> {
    let style = ProgressStyle::with_template("{human_pos} of {human_len} nodes, {elapsed}")?;
    let mut progress = SolveProgress {
        is_interrupted: &*stop_on_interrupt()?,
        bar: ProgressBar::new(options.nodes).with_style(style),
    };
    let report = engine.solve(game, options, &mut progress).ok();
    progress.bar.finish_and_clear();
    report.context("the game is over: pick an earlier position with --after")
}

impl Answer<'_> {
    /// The result's name in JSON, and its exit code.
    fn result(&self) -> (&'static str, u8) {
        match self.report.solution {
            Solution::Win(_) => ("win", 0),
            Solution::NoWin => ("no-win", 1),
            Solution::LimitReached => ("limit", 3),
        }
    }

    fn attack_name(&self) -> &'static str {
        match self.report.attack {
            Attack::Vcf => "fours",
            Attack::Vct => "threes and fours",
        }
    }

    fn text(&self) -> String {
        let (side, rule, means) = (self.game.to_move(), self.game.rule(), self.attack_name());
        let win = |proof: &Proof| {
            let line = self.notation.list(&proof.line(self.game));
            format!("{side} wins by {means} under {rule}: {line}")
        };
        let mut lines: Vec<_> = self.report.proofs.iter().map(win).collect();
        let undecided = self.notation.list(&self.report.undecided);
        lines.extend(match (self.options.goal, self.report.stop_reason) {
            (_, None) if lines.is_empty() => {
                Some(format!("{side} has no win by {means} under {rule}."))
            }
            (Goal::ShortestWin, None) => Some("No such win is shorter.".into()),
            (Goal::EveryFirstMove, None) => Some("No other first move wins so.".into()),
            (Goal::ShortestWin, _) if !lines.is_empty() => Some("A shorter win may exist.".into()),
            (Goal::EveryFirstMove, _) => Some(format!("Undecided: {undecided}")),
            _ => None,
        });
        lines.extend(self.report.stop_reason.map(|limit| match limit {
            StopReason::Nodes if self.options.nodes == MAX_NODES => {
                format!("The limit of {MAX_NODES} nodes was reached, which is the most.")
            }
            StopReason::Nodes => format!(
                "The limit of {} nodes was reached: raise it with --nodes.",
                self.options.nodes
            ),
            StopReason::Memory => format!(
                "The limit of {} MiB was reached: raise it with --memory.",
                self.options.memory_mib
            ),
            StopReason::Time => "The limit on time was reached: raise it with --time.".into(),
            StopReason::Interrupt => "The search was interrupted.".into(),
        }));
        lines.join("\n")
    }

    fn json(&self) -> Value {
        let name = |point: Point| self.notation.name(point);
        let names = |points: &[Point]| Value::from_iter(points.iter().copied().map(name));
        let step = |step: &ProofStep| {
            let defences = step
                .defences
                .iter()
                .map(|&(point, next)| (name(point), next));
            json!({"move": name(step.attack), "plies": step.plies, "defences": Value::from_iter(defences), "otherwise": step.otherwise})
        };
        let proofs = self.report.proofs.iter();
        json!({
            "version": 1,
            "rule": self.game.rule().name(),
            "side": self.game.to_move().to_string().to_lowercase(),
            "by": self.attack_name(),
            "result": self.result().0,
            "line": names(&proofs.clone().next().map(|proof| proof.line(self.game)).unwrap_or_default()),
            "nodes": self.report.nodes,
            "limit": self.report.stop_reason,
            "first_moves": Value::from_iter(proofs.clone().map(|proof| name(proof.steps[0].attack))),
            "undecided": names(&self.report.undecided),
            "proofs": Value::from_iter(proofs.map(|proof| Value::from_iter(proof.steps.iter().map(step)))),
        })
    }
}
