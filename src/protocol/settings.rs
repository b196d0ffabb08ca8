//! What `INFO` has set, and the limits, level and memory that follow from it.

use std::time::Duration;

use super::info::{FOR_EVER, LevelChoice, Limit};
use super::narration::{Messages, Style};
use crate::engine::DEFAULT_HASH_BYTES;
use crate::engine::levels::Level;
use crate::engine::search::Limits;
use crate::rules::Rule;

const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// Everything but the hash table: code, pattern tables, boards, stacks and waiting input.
const RESERVED_BYTES: u64 = 20 << 20;
/// A further thread's board and stack.
const THREAD_BYTES: u64 = 1 << 20;
/// The largest hash table, as a power of two of KiB: 64 GiB.
pub(super) const LARGEST_HASH_EXPONENT: u32 = 26;

/// The limits as the manager gave them.
#[derive(Clone, Copy, Default)]
pub(super) struct ManagerLimits {
    turn: Option<Duration>,
    whole_match: Option<Duration>,
    /// Kept up by the engine too, for managers that do not send it before every move.
    time_left: Option<Duration>,
    /// Whether a move has been made since the manager last gave `time_left`.
    time_left_is_ours: bool,
    increment: Duration,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl ManagerLimits {
    pub fn apply(&mut self, limit: Limit) {
        match limit {
            Limit::Turn(time) => self.turn = Some(time),
            Limit::Match(time) if time == self.whole_match => {}
            Limit::Match(time) => {
                self.time_left = self.time_left.filter(|_| !self.time_left_is_ours);
                self.whole_match = time;
            }
            Limit::TimeLeft(time) => (self.time_left, self.time_left_is_ours) = (Some(time), false),
            Limit::Increment(time) => self.increment = time,
            Limit::Depth(depth) => self.depth = depth,
            Limit::Nodes(nodes) => self.nodes = nodes,
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.time_left = self
            .clock()
            .map(|clock| (clock + self.increment).saturating_sub(time));
        self.time_left_is_ours = true;
    }

    /// A match clock that the last game ran down starts again.
    pub fn new_game(&mut self) {
        if self.time_left_is_ours && self.whole_match.is_some() {
            self.time_left = None;
        }
    }

    fn clock(&self) -> Option<Duration> {
        self.time_left.or(self.whole_match)
    }

    fn is_counted(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub fn limits(&self) -> Limits {
        let counted = Limits {
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        };
        let turn = match self.turn {
            Some(Duration::ZERO) if self.is_counted() => return counted,
            None if self.clock().is_some() || self.is_counted() => Some(FOR_EVER),
            turn => turn.or(Some(DEFAULT_TURN)),
        };
        Limits {
            turn,
            clock: self.clock(),
            increment: self.increment,
            ..counted
        }
    }
}

pub(super) struct InfoSettings {
    pub manager_limits: ManagerLimits,
    pub rule: Rule,
    pub level: Option<LevelChoice>,
    pub against_human: bool,
    pub max_memory: Option<u64>,
    pub hash_bytes: Option<u64>,
    pub threads: usize,
    pub pondering: bool,
    pub style: Style,
    /// Whether the manager has introduced itself as Yixin-Board.
    pub is_yixin: bool,
}

impl InfoSettings {
    pub fn new(level: Option<LevelChoice>, messages: Messages) -> Self {
        Self {
            manager_limits: ManagerLimits::default(),
            rule: Rule::Freestyle,
            level,
            against_human: false,
            max_memory: None,
            hash_bytes: None,
            threads: 1,
            pondering: false,
            style: Style {
                messages,
                show_detail: 0,
            },
            is_yixin: false,
        }
    }

    pub fn level(&self) -> Level {
        let by_turn_time = || match self.manager_limits.turn.unwrap_or(DEFAULT_TURN).as_millis() {
            0 => Level::Easy,
            1..=400 => Level::Hard,
            401..=700 => Level::Expert,
            _ => Level::Master,
        };
        match self.level {
            Some(LevelChoice::Fixed(level)) => level,
            Some(LevelChoice::Auto) => by_turn_time(),
            None if self.against_human && !self.manager_limits.is_counted() => by_turn_time(),
            None => Level::Master,
        }
    }

    /// As many as were asked for, if half the spare memory holds them.
    pub fn threads(&self) -> usize {
        let spare = self
            .max_memory
            .map_or(u64::MAX, |bytes| bytes.saturating_sub(RESERVED_BYTES));
        (self.threads as u64).min(1 + spare / 2 / THREAD_BYTES) as usize
    }

    pub fn table_bytes(&self) -> usize {
        let reserved = RESERVED_BYTES + (self.threads() as u64 - 1) * THREAD_BYTES;
        let room = self.max_memory.map(|bytes| bytes.saturating_sub(reserved));
        let bytes = [room, self.hash_bytes].into_iter().flatten().min();
        bytes.map_or(DEFAULT_HASH_BYTES, |bytes| {
            bytes
                .min(1024 << LARGEST_HASH_EXPONENT)
                .try_into()
                .unwrap_or(usize::MAX / 4)
        })
    }
}
