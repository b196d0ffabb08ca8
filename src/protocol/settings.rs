//! What `INFO` has set, and the limits, level and memory that follow from it.

use std::time::Duration;

use super::info::{LevelChoice, Limit, UNLIMITED_TIME};
use super::search_messages::{MessageFormat, MessageStyle};
use crate::engine::DEFAULT_HASH_BYTES;
use crate::engine::levels::Level;
use crate::engine::search::{DrawTerms, Limits};
use crate::rules::{Rule, Side};

const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// A league is won by beating its weaker engines. `docs/strength.md` has the matches that chose this.
const MATCH_CONTEMPT: i8 = 15;
/// Gomocup draws a game of Renju at so many stones, and does not tell the engines.
const RENJU_LEAGUE_STONES: u64 = 200;
/// Everything but the hash table: code, pattern tables, boards, stacks and waiting input.
const RESERVED_BYTES: u64 = 20 << 20;
/// The board and stack of each thread after the first.
const THREAD_BYTES: u64 = 1 << 20;
/// The largest hash table, as a power of two of KiB: 64 GiB.
pub(super) const MAX_HASH_EXPONENT: u32 = 26;

/// The limits as the manager gave them.
#[derive(Clone, Copy, Default)]
pub(super) struct ManagerLimits {
    turn: Option<Duration>,
    whole_match: Option<Duration>,
    /// The engine counts this down too, for managers that do not send it before every move.
    time_left: Option<Duration>,
    /// Whether a move has been made since the manager last gave `time_left`.
    is_time_left_estimated: bool,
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
                self.time_left = self.time_left.filter(|_| !self.is_time_left_estimated);
                self.whole_match = time;
            }
            Limit::TimeLeft(time) => {
                (self.time_left, self.is_time_left_estimated) = (Some(time), false)
            }
            Limit::Increment(time) => self.increment = time,
            Limit::Depth(depth) => self.depth = depth,
            Limit::Nodes(nodes) => self.nodes = nodes,
        }
    }

    /// Charges a move's time to the clock.
    pub fn spend(&mut self, time: Duration) {
        let before = self.clock().map(|clock| clock + self.increment);
        self.time_left = before.map(|clock| clock.saturating_sub(time));
        self.is_time_left_estimated = true;
    }

    /// Resets the match clock, unless the manager has already sent a new one.
    pub fn new_game(&mut self) {
        if self.is_time_left_estimated && self.whole_match.is_some() {
            self.time_left = None;
        }
    }

    fn clock(&self) -> Option<Duration> {
        self.time_left.or(self.whole_match)
    }

    fn has_depth_or_nodes(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub fn for_search(&self) -> Limits {
        let untimed = Limits {
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        };
        let turn = match self.turn {
            Some(Duration::ZERO) if self.has_depth_or_nodes() => return untimed,
            None if self.clock().is_some() || self.has_depth_or_nodes() => Some(UNLIMITED_TIME),
            turn => turn.or(Some(DEFAULT_TURN)),
        };
        Limits {
            turn,
            clock: self.clock(),
            increment: self.increment,
            ..untimed
        }
    }
}

pub(super) struct InfoSettings {
    pub limits: ManagerLimits,
    pub rule: Rule,
    pub level: Option<LevelChoice>,
    /// `None` until the manager says who the opponent is. A script that analyses never does.
    pub against_human: Option<bool>,
    pub contempt: Option<i8>,
    /// Zero is no limit.
    pub draw_after: Option<u64>,
    pub max_memory: Option<u64>,
    pub hash_bytes: Option<u64>,
    pub threads: usize,
    pub pondering: bool,
    pub style: MessageStyle,
    /// Whether the manager has introduced itself as Yixin-Board.
    pub is_yixin: bool,
}

impl InfoSettings {
    pub fn new(level: Option<LevelChoice>, messages: MessageFormat) -> Self {
        Self {
            limits: ManagerLimits::default(),
            rule: Rule::Freestyle,
            level,
            against_human: None,
            contempt: None,
            draw_after: None,
            max_memory: None,
            hash_bytes: None,
            threads: 1,
            pondering: false,
            style: MessageStyle {
                messages,
                show_detail: 0,
            },
            is_yixin: false,
        }
    }

    pub fn level(&self) -> Level {
        let by_turn_time = || match self.limits.turn.unwrap_or(DEFAULT_TURN).as_millis() {
            0 => Level::Easy,
            1..=400 => Level::Hard,
            401..=700 => Level::Expert,
            _ => Level::Master,
        };
        match self.level {
            Some(LevelChoice::Fixed(level)) => level,
            Some(LevelChoice::Auto) => by_turn_time(),
            None if self.is_against_person() && !self.limits.has_depth_or_nodes() => by_turn_time(),
            Some(LevelChoice::Tournament) | None => Level::Master,
        }
    }

    pub fn is_against_person(&self) -> bool {
        self.against_human == Some(true) && self.level != Some(LevelChoice::Tournament)
    }

    /// For a move of `side` in a game. Yixin-Board asks for its analysis as for a move.
    pub fn draw_terms(&self, side: Side) -> DrawTerms {
        if self.is_yixin {
            return DrawTerms::default();
        }
        let is_match = self.against_human.is_some() && !self.is_against_person();
        let contempt = self.contempt.or(is_match.then_some(MATCH_CONTEMPT));
        let is_renju_league =
            self.level == Some(LevelChoice::Tournament) && self.rule == Rule::Renju;
        let last_stone = self
            .draw_after
            .or(is_renju_league.then_some(RENJU_LEAGUE_STONES));
        let last_stone = last_stone.and_then(|stones| stones.try_into().ok());
        DrawTerms::new(side, contempt.unwrap_or(0), last_stone)
    }

    /// As many threads as were asked for, but no more than fit in half of the spare memory.
    pub fn threads(&self) -> usize {
        let spare = (self.max_memory.unwrap_or(u64::MAX)).saturating_sub(RESERVED_BYTES);
        (self.threads as u64).min(1 + spare / 2 / THREAD_BYTES) as usize
    }

    pub fn hash_table_bytes(&self) -> usize {
        let reserved = RESERVED_BYTES + (self.threads() as u64 - 1) * THREAD_BYTES;
        let room = self.max_memory.map(|bytes| bytes.saturating_sub(reserved));
        let bytes = [room, self.hash_bytes].into_iter().flatten().min();
        bytes.map_or(DEFAULT_HASH_BYTES, |bytes| {
            usize::try_from(bytes.min(1024 << MAX_HASH_EXPONENT)).unwrap_or(usize::MAX / 4)
        })
    }
}
