//! `fivestone solve`: whether the side to move wins by continuous threats.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::input::Input;
use crate::{Attack, Solution, SolveOptions, solve};

/// Look for a win by fours, or by threes and fours
#[derive(clap::Args)]
#[command(
    after_help = "Exit code: 0 a win, 1 no such win, 2 error, 3 the limit was reached.

Example:
  fivestone solve h8a1i8a15i7o1 --rule caro"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Allow the attacker fours only
    #[arg(long)]
    fours: bool,
    /// The most positions to visit, up to 100 million; each takes about 50 bytes
    #[arg(long, value_name = "N", default_value_t = SolveOptions::default().nodes)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    nodes: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let &Arguments {
        fours, nodes, json, ..
    } = arguments;
    let game = arguments.input.read()?.game;
    let attack = if fours { Attack::Vcf } else { Attack::Vct };
    let report = solve(&game, &SolveOptions { attack, nodes }).ok();
    let report = report.context("the game is over: pick an earlier position with --after")?;
    let means = match report.attack {
        Attack::Vcf => "fours",
        Attack::Vct => "threes and fours",
    };
    let (result, code, line) = match report.solution {
        Solution::Win(line) => ("win", 0, line),
        Solution::NoWin => ("no-win", 1, Vec::new()),
        Solution::LimitReached => ("limit", 3, Vec::new()),
    };
    let line: Vec<_> = line.iter().map(|point| point.name(game.size())).collect();
    let (side, rule, nodes) = (game.to_move(), game.rule(), report.nodes);
    let text = match result {
        _ if json => {
            let (side, rule) = (side.to_string().to_lowercase(), rule.to_string());
            let object = serde_json::json!({
                "version": 1,
                "rule": rule,
                "side": side,
                "by": means,
                "result": result,
                "line": line,
                "nodes": nodes,
            });
            object.to_string()
        }
        "win" => format!("{side} wins by {means} under {rule}: {}", line.join(" ")),
        "no-win" => format!("{side} has no win by {means} under {rule}."),
        _ => format!("The limit of {nodes} nodes was reached: raise it with --nodes."),
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(ExitCode::from(code))
}
