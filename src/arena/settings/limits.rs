//! The clock and the other limits that an engine plays under.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The most that the protocol's signed 32-bit numbers hold. As `time_left` it means no limit.
pub(crate) const MAX_MS: u64 = i32::MAX as u64;

/// The default tolerance is a tenth of the time for a move, within these bounds.
const MIN_TOLERANCE: u64 = 5;
const MAX_TOLERANCE: u64 = 250;
/// A tolerance that the user chooses has no reserve.
pub(crate) const DEFAULT_RESERVE: u64 = 250;
/// The default that the files of release 0.1 hold, with no reserve.
const FIRST_RELEASE_TOLERANCE: u64 = 250;

pub(crate) fn default_tolerance(move_time: u64) -> u64 {
    (move_time / 10).clamp(MIN_TOLERANCE, MAX_TOLERANCE)
}

/// Times are in milliseconds, memory in MiB.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default))]
pub(crate) struct EngineLimits {
    pub turn_time: u64,
    pub match_time: Option<u64>,
    pub increment: u64,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub memory: u64,
    pub memory_tolerance: u64,
    /// How late each move may be.
    pub tolerance: u64,
    /// How far moves that are later than the tolerance may run into debt.
    #[serde(default)]
    pub reserve: u64,
    /// How long to wait for `OK`, or for a move that is already late.
    pub patience: u64,
    /// Between an answer and the next command. With `None`, only Fivestone gets no pause.
    pub pause: Option<u64>,
    /// Further `INFO` lines, by key.
    pub info: BTreeMap<String, String>,
}

impl EngineLimits {
    pub fn keep_margins_of(&mut self, begun: &Self) {
        if self.reserve > 0 && (begun.tolerance, begun.reserve) == (FIRST_RELEASE_TOLERANCE, 0) {
            (self.tolerance, self.reserve) = (FIRST_RELEASE_TOLERANCE, 0);
        }
    }

    /// Whether `info` has one of these keys.
    pub fn replaces(&self, keys: &[&str]) -> bool {
        keys.iter().any(|&key| self.info.contains_key(key))
    }

    /// The lines that tell an engine its limits. An entry of `info` replaces the limit with its key.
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
            .filter(|(key, _)| !self.replaces(&[key]))
            .filter_map(|(key, value)| Some(format!("INFO {key} {}\n", value?)));
        let extras = self.info.iter();
        let extras = extras.map(|(key, value)| format!("INFO {key} {value}\n"));
        limits.chain(extras).collect()
    }
}
