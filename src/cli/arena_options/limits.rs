//! An engine's limits, given as flags for every engine or as `KEY=VALUE` for one.

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::arena::settings::{DEFAULT_RESERVE, EngineLimits, League, MAX_MS, default_tolerance};

#[derive(Clone, Debug, Default, clap::Parser)]
pub(in crate::cli) struct LimitOptions {
    /// Time for each move [default: 1000; the match time if set; 60000 with --nodes or --depth]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS))]
    turn_time: Option<u64>,
    /// Time for all of an engine's moves in a game
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MS))]
    match_time: Option<u64>,
    /// Added to the match time after each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS))]
    increment: Option<u64>,
    /// Nodes for each move, sent as INFO max_node
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth for each move, sent as INFO max_depth
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u64).range(1..))]
    depth: Option<u64>,
    /// Memory of an engine and its child processes; 0 for no limit [default: 350]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(..=1 << 30))]
    memory: Option<u64>,
    /// How far past its memory an engine may go without losing the game [default: 32]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(..=1 << 30))]
    memory_tolerance: Option<u64>,
    /// How late each move may be [default: a tenth of its time, from 5 to 250, and a reserve of 250 for the game]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MS))]
    tolerance: Option<u64>,
    /// How long to wait for OK, or for an overdue move, before calling it a hang [default: 10000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MS))]
    patience: Option<u64>,
    /// Rest off the clock between an answer and the next command [default: 20; 0 for Fivestone]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=1000))]
    pause: Option<u64>,
    /// Send INFO KEY VALUE before each game; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_info)]
    info: Vec<(String, String)>,
}

fn parse_info(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').unwrap_or_default();
    ensure!(
        !key.is_empty() && !key.contains(char::is_whitespace) && !text.contains(char::is_control),
        "write it as KEY=VALUE, on one line"
    );
    Ok((key.to_owned(), value.to_owned()))
}

impl LimitOptions {
    /// The league's terms, with its clocks times `scale`, for whatever these leave open.
    pub fn or_league(&self, league: League, scale: f64) -> Result<Self> {
        let [turn_time, match_time] =
            [league.turn_time, league.match_time].map(|ms| (ms as f64 * scale).round() as u64);
        ensure!(
            turn_time > 0 && match_time <= MAX_MS,
            "--time-scale must leave at least 1 ms a move, and at most {MAX_MS} ms a game"
        );
        Ok(Self {
            turn_time: self.turn_time.or(Some(turn_time)),
            match_time: self.match_time.or(Some(match_time)),
            memory: self.memory.or(Some(League::MEMORY)),
            ..self.clone()
        })
    }

    /// Fills in the defaults. An engine's `own` options outrank these.
    pub fn resolve(&self, own: &Self) -> Result<EngineLimits> {
        let given = |field: fn(&Self) -> Option<u64>| field(own).or(field(self));
        let match_time = given(|options| options.match_time);
        let increment = given(|options| options.increment).unwrap_or(0);
        let nodes = given(|options| options.nodes);
        let depth = given(|options| options.depth);
        ensure!(
            increment == 0 || match_time.is_some(),
            "--increment needs --match-time"
        );
        // A search limited by work still needs a clock, or a hang would never be noticed.
        let is_limited_by_work = nodes.or(depth).is_some();
        let default_turn_time = if is_limited_by_work { 60_000 } else { 1000 };
        let turn_time = given(|options| options.turn_time).or(match_time);
        let turn_time = turn_time.unwrap_or(default_turn_time);
        let move_time = turn_time.min(match_time.unwrap_or(turn_time));
        let (tolerance, reserve) = match given(|options| options.tolerance) {
            Some(tolerance) => (tolerance, 0),
            None => (default_tolerance(move_time), DEFAULT_RESERVE),
        };
        Ok(EngineLimits {
            turn_time,
            match_time,
            increment,
            nodes,
            depth,
            memory: given(|options| options.memory).unwrap_or(350),
            // Many engines give all of their memory to the table, and run on top of that.
            memory_tolerance: given(|options| options.memory_tolerance).unwrap_or(32),
            tolerance,
            reserve,
            patience: given(|options| options.patience).unwrap_or(10_000),
            pause: given(|options| options.pause),
            info: self.info.iter().chain(&own.info).cloned().collect(),
        })
    }
}
