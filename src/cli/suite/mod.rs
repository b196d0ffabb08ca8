//! `fivestone suite`: asks an engine for its move in positions whose best moves are known.

mod scorecard;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use self::scorecard::Scorecard;
use super::arena_options::{LimitOptions, parse_player, with_advice};
use super::interrupt::{INTERRUPTED, stop_on_interrupt};
use super::progress::Progress;
use super::{input, output};
use crate::arena::play::{BuildWatcher, Referee};
use crate::arena::settings::Player;
use crate::arena::suite::{Problem, Verdict, built_in, examine, parse_suite};
use crate::jobs;
use crate::rules::{Rule, quote};

const TOO_FEW_SOLVED: u8 = 1;
const FAULTY: u8 = 3;

/// Test an engine on positions with known best moves
#[derive(clap::Args)]
#[command(
    after_help = "Exit code: 0 enough were solved, 1 too few, 2 error, 3 the engine made a fault.

Examples:
  fivestone suite ./pbrain-mine --rule caro --turn-time 500
  fivestone suite master suite.txt --nodes 20000 --json"
)]
pub(super) struct Arguments {
    /// A level or a command, after any KEY=VALUE options, as in a match
    engine: String,
    /// The suite [default: the built-in one]
    file: Option<PathBuf>,
    /// Only the positions of these rules [default: freestyle, or all those of FILE]
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    rule: Vec<Rule>,
    /// The share of the positions that must be solved, for the exit code 0
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = value_parser!(u8).range(..=100))]
    min_solved: u8,
    /// Stop after this many faults, such as crashes and illegal moves
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    max_faults: u16,
    /// Positions to ask at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=512))]
    concurrency: u16,
    /// Print one JSON object, with every answer
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Terms")]
    limits: LimitOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let problems = arguments.problems()?;
    let mut player = parse_player(&arguments.engine, &arguments.limits)
        .with_context(|| format!("engine {}", quote(&arguments.engine)))?;
    // Each position is a game of its own, so a reserve would let every answer be late.
    player.limits.reserve = 0;
    let stop = stop_on_interrupt()?;
    let card = (arguments.ask_all(&player, &problems, &stop)).map_err(with_advice)?;
    output::print(match arguments.json {
        true => format!("{}\n", card.json()),
        false => card.text(),
    })?;
    let (solved, faults) = (card.count(Verdict::Solved), card.count(Verdict::Fault));
    let is_interrupted = stop.load(Ordering::Relaxed) && faults < arguments.max_faults.into();
    Ok(ExitCode::from(if is_interrupted {
        INTERRUPTED
    } else if faults > 0 {
        FAULTY
    } else if 100 * solved < usize::from(arguments.min_solved) * problems.len() {
        TOO_FEW_SOLVED
    } else {
        0
    }))
}

impl Arguments {
    fn problems(&self) -> Result<Vec<(usize, Problem)>> {
        let Some(path) = &self.file else {
            let mut rules = Rule::distinct(&self.rule);
            rules.extend(self.rule.is_empty().then_some(Rule::Freestyle));
            let suites = rules.into_iter().map(|rule| parse_suite(built_in(rule)));
            return Ok(suites.collect::<Result<Vec<_>>>()?.concat());
        };
        let mut problems =
            parse_suite(&input::read_text(path)?).with_context(|| path.display().to_string())?;
        for &rule in &self.rule {
            ensure!(
                problems.iter().any(|(_, it)| it.game.rule() == rule),
                "{} holds no position of {rule}",
                path.display()
            );
        }
        problems.retain(|(_, it)| self.rule.is_empty() || self.rule.contains(&it.game.rule()));
        Ok(problems)
    }

    fn ask_all<'a>(
        &self,
        player: &'a Player,
        problems: &'a [(usize, Problem)],
        stop: &AtomicBool,
    ) -> Result<Scorecard<'a>> {
        let players = slice::from_ref(player);
        let watcher = BuildWatcher::new(players, false)?;
        let referee = Referee::new(players, &problems[0].1.game, stop, watcher, None)?;
        let mut card = Scorecard::new(player, problems);
        let mut progress = Progress::new(problems.len(), 0, "positions");
        let ask = |index: usize| {
            let (line, problem) = &problems[index];
            let answer = examine(&referee, player, problem);
            Ok((index, answer.with_context(|| format!("line {line}"))?))
        };
        let (threads, indices) = (self.concurrency.into(), 0..problems.len());
        jobs::run(threads, stop, indices, ask, |(index, answer)| {
            card.add(index, answer);
            progress.advance(format!("{} solved", card.count(Verdict::Solved)));
            Ok(match card.count(Verdict::Fault) < self.max_faults.into() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            })
        })?;
        Ok(card)
    }
}
