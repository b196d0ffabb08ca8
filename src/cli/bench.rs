//! `fivestone bench`: a fixed search, whose node count is the same on every machine.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;

use crate::rules::{Game, parse_moves};
use crate::{Engine, Limits, Rule};

/// About three million nodes: long enough to time, and to reach the techniques that need depth.
const DEPTH: u32 = 24;

/// Each is searched under every rule.
const POSITIONS: [(&str, &str); 6] = [
    ("15", "h8i9i6"),
    ("15", "d4e6g5f3"),
    ("15", "h8h7j8i8j9i7g6j7k7"),
    ("15", "c12e11d9f10f12g9e8d12h11i10"),
    ("19", "j10k11m10l9k8k12n12l13"),
    ("20", "q3p5r6n4o7p6"),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivestone bench\n  fivestone bench --depth 11")]
pub(super) struct Arguments {
    /// Plies to search
    #[arg(long, default_value_t = DEPTH, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let limits = Limits {
        depth: Some(arguments.depth),
        ..Limits::default()
    };
    let mut output = std::io::stdout().lock();
    let mut engine = Engine::new();
    let started = Instant::now();
    let mut total = 0;
    for rule in Rule::ALL {
        let mut nodes = 0;
        for (size, moves) in POSITIONS {
            let game = Game::from_moves(size.parse()?, rule, &parse_moves(moves)?)?;
            nodes += engine.think(&game, &limits, &mut ())?.nodes;
        }
        writeln!(output, "{rule:<10} {nodes:>10}")?;
        total += nodes;
    }
    let speed = total as f64 / started.elapsed().as_secs_f64();
    Ok(writeln!(output, "nodes {total} nps {speed:.0}")?)
}
