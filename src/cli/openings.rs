//! `fivestone openings`: prints balanced openings.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;

use crate::arena::openings::{Generator, OpeningCriteria};
use crate::engine::scatter::TOURNAMENT_STONES;
use crate::formats::openings::format_offsets;
use crate::rules::{Rule, Size, format_moves};

/// Print balanced openings, one a line
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivestone openings --rule caro --size 19 --count 500 > caro19.txt"
)]
pub(super) struct Arguments {
    /// freestyle, standard, caro, caro-exact or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// The board, such as 20 or 30x12
    #[arg(long, default_value = "15")]
    size: Size,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stones in each [default: 3 to 6; 3 to 13 with --edge]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=40))]
    stones: Option<u8>,
    /// How far from the centre a stone may be
    #[arg(long, value_name = "STEPS", default_value_t = OpeningCriteria::default().radius)]
    radius: u8,
    /// Put the stones in a close group at an edge or in a corner, as Gomocup does
    #[arg(long, conflicts_with = "radius")]
    edge: bool,
    /// The size of the search that judges each
    #[arg(long, value_name = "N", default_value_t = OpeningCriteria::default().nodes, value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// The largest score, for either side, that counts as balanced
    #[arg(long, value_name = "SCORE", default_value_t = OpeningCriteria::default().margin)]
    margin: u16,
    /// Print offsets from the centre, as Piskvork reads them, instead of pos notation
    #[arg(long)]
    offsets: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let size = arguments.size;
    let usual_stones = match arguments.edge {
        true => TOURNAMENT_STONES,
        false => OpeningCriteria::default().stones,
    };
    let criteria = OpeningCriteria {
        stones: arguments
            .stones
            .map_or(usual_stones, |stones| stones..=stones),
        radius: arguments.radius,
        is_near_edge: arguments.edge,
        nodes: arguments.nodes,
        margin: arguments.margin,
    };
    let mut generator = Generator::new(size, arguments.rule, criteria, arguments.seed);
    let format = if arguments.offsets {
        format_offsets
    } else {
        format_moves
    };
    for made in 0..arguments.count {
        let opening = generator.next().with_context(|| {
            format!("found only {made} balanced openings: raise --margin, --radius or --stones")
        })?;
        writeln!(io::stdout(), "{}", format(&opening, size))?;
    }
    Ok(ExitCode::SUCCESS)
}
