//! The clock and the other limits that an engine plays under.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde::{Deserialize, Serialize};

/// The most that the protocol's signed 32-bit numbers hold. As `time_left` it means no limit.
pub(super) const LONGEST_MS: u64 = i32::MAX as u64;

/// The default tolerance is a tenth of the time for a move, within these bounds.
const MIN_TOLERANCE: u64 = 5;
const MAX_TOLERANCE: u64 = 250;
/// Goes with the default tolerance.
const RESERVE: u64 = 250;
/// The default of release 0.1, which had no reserve.
const FORMER_TOLERANCE: u64 = 250;

pub(super) fn default_tolerance(move_time: u64) -> u64 {
    (move_time / 10).clamp(MIN_TOLERANCE, MAX_TOLERANCE)
}

/// Terms as the user gives them, for every engine or for one.
#[derive(Clone, Debug, clap::Parser)]
#[command(about = None, long_about = None)]
pub(crate) struct TermOptions {
    /// Time for each move [default: 1000; the match time if set; 60000 with --nodes or --depth]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS))]
    turn_time: Option<u64>,
    /// Time for all of an engine's moves in a game
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=LONGEST_MS))]
    match_time: Option<u64>,
    /// Added to the match time after each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS))]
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
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS))]
    tolerance: Option<u64>,
    /// How long to wait for OK, or for an overdue move, before calling it a hang [default: 10000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=LONGEST_MS))]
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

/// Terms with every default filled in. Times are in milliseconds, memory in MiB.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub turn_time: u64,
    pub match_time: Option<u64>,
    pub increment: u64,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub memory: u64,
    pub memory_tolerance: u64,
    pub tolerance: u64,
    /// How far moves that are later than the tolerance may run into debt.
    #[serde(default)]
    pub reserve: u64,
    pub patience: u64,
    /// `None` leaves it to the engine's name.
    pub pause: Option<u64>,
    pub info: BTreeMap<String, String>,
}

impl Terms {
    /// An engine's `own` options outrank the `shared` ones.
    pub fn new(own: &TermOptions, shared: &TermOptions) -> Result<Self> {
        let given = |field: fn(&TermOptions) -> Option<u64>| field(own).or(field(shared));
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
        let usual_turn_time = if is_limited_by_work { 60_000 } else { 1000 };
        let turn_time = given(|options| options.turn_time).or(match_time);
        let turn_time = turn_time.unwrap_or(usual_turn_time);
        let move_time = turn_time.min(match_time.unwrap_or(turn_time));
        let (tolerance, reserve) = match given(|options| options.tolerance) {
            Some(tolerance) => (tolerance, 0),
            None => (default_tolerance(move_time), RESERVE),
        };
        Ok(Self {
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
            info: shared.info.iter().chain(&own.info).cloned().collect(),
        })
    }

    pub(super) fn keep_margins_of(&mut self, begun: &Self) {
        if self.reserve > 0 && (begun.tolerance, begun.reserve) == (FORMER_TOLERANCE, 0) {
            (self.tolerance, self.reserve) = (FORMER_TOLERANCE, 0);
        }
    }

    /// The `INFO` lines that tell an engine its terms. The user's own replace those of their key.
    pub fn info_lines(&self) -> String {
        let limits = [
            ("timeout_turn", Some(self.turn_time)),
            ("timeout_match", Some(self.match_time.unwrap_or(0))),
            ("max_memory", Some(self.memory << 20)),
            (
                "time_increment",
                (self.increment > 0).then_some(self.increment),
            ),
            ("max_node", self.nodes),
            ("max_depth", self.depth),
        ];
        let limits = limits
            .into_iter()
            .filter(|(key, _)| !self.info.contains_key(*key))
            .filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
        let extras = self.info.iter();
        let extras = extras.map(|(key, value)| format!("INFO {key} {value}\n"));
        limits.chain(extras).collect()
    }
}
