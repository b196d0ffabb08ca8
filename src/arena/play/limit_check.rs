//! Notices an engine that ignores `INFO max_node` or `INFO max_depth`, which not every engine knows.
//!
//! The bounds are wide. An engine that obeys may look at its count only now and then, and one that
//! does not is far out, since it thinks by the clock.

use crate::arena::results::Note;
use crate::arena::settings::Player;

const NODE_FACTOR: u64 = 2;
/// The most nodes between two looks at the count.
const NODE_SLACK: u64 = 4096;
const DEPTH_FACTOR: u64 = 2;
const DEPTH_SLACK: u64 = 4;
/// In nodes a second. An engine that reports its nodes is allowed to be slower.
const MIN_SPEED_IF_SILENT: u64 = 5000;
const MIN_SPEED_IF_REPORTING: u64 = 200;
const TIME_SLACK_MS: u64 = 1000;

#[derive(Debug, thiserror::Error)]
#[error("{engine} ignores its limit of {value} on {limit}: {evidence}")]
pub(crate) struct IgnoredLimit {
    pub engine: String,
    /// `nodes` or `depth`.
    pub limit: &'static str,
    pub value: u64,
    pub evidence: String,
}

/// For one engine in one game or one suite.
pub(crate) struct LimitCheck<'a> {
    engine: &'a str,
    nodes: Option<u64>,
    depth: Option<u64>,
    turn_time: u64,
    has_been_slow: bool,
}

impl<'a> LimitCheck<'a> {
    pub fn new(Player { name, limits, .. }: &'a Player) -> Self {
        let unless_replaced =
            |key, limit: Option<u64>| limit.filter(|_| !limits.info.contains_key(key));
        Self {
            engine: name,
            nodes: unless_replaced("max_node", limits.nodes),
            depth: unless_replaced("max_depth", limits.depth),
            turn_time: limits.turn_time,
            has_been_slow: false,
        }
    }

    /// `note` is what the engine has said so far about the move that it is thinking of.
    pub fn check_report(&self, note: &Note) -> Result<(), IgnoredLimit> {
        if let Some((nodes, limit)) = note.nodes.zip(self.nodes)
            && nodes.saturating_sub(NODE_SLACK) > limit.saturating_mul(NODE_FACTOR)
        {
            return Err(self.ignored("nodes", limit, format!("it reports {nodes} nodes")));
        }
        // The depth of a forced win is often its length.
        if let Some((depth, limit)) = note.depth.zip(self.depth)
            && note.mate.is_none()
            && (depth.max(0) as u64).saturating_sub(DEPTH_SLACK) / DEPTH_FACTOR > limit
        {
            return Err(self.ignored("depth", limit, format!("it reports depth {depth}")));
        }
        Ok(())
    }

    /// One slow move may be the machine's doing, unless it took most of the turn.
    pub fn check_time(&mut self, note: &Note) -> Result<(), IgnoredLimit> {
        let speed = note
            .nodes
            .map_or(MIN_SPEED_IF_SILENT, |_| MIN_SPEED_IF_REPORTING);
        if let Some(limit) = self.nodes
            && note.ms.saturating_sub(TIME_SLACK_MS) * speed / 1000 > limit
        {
            if self.has_been_slow || note.ms > self.turn_time / 2 {
                return Err(self.ignored("nodes", limit, format!("it thought for {} ms", note.ms)));
            }
            self.has_been_slow = true;
        }
        Ok(())
    }

    fn ignored(&self, limit: &'static str, value: u64, evidence: String) -> IgnoredLimit {
        IgnoredLimit {
            engine: self.engine.to_owned(),
            limit,
            value,
            evidence,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits() -> LimitCheck<'static> {
        LimitCheck {
            engine: "rival",
            nodes: Some(5000),
            depth: Some(4),
            turn_time: 60_000,
            has_been_slow: false,
        }
    }

    #[test]
    fn a_small_overshoot_passes() {
        for (message, is_obeyed) in [
            ("depth 5 nodes 8192", true),
            ("depth 5 nodes 14097", false),
            ("depth 31 score mate 31", true),
            ("depth 4 n 59k", false),
            ("depth 18", false),
        ] {
            let mut note = Note::default();
            note.read_message(message);
            assert_eq!(limits().check_report(&note).is_ok(), is_obeyed, "{message}");
        }
    }

    #[test]
    fn times_expose_an_engine_that_reports_nothing() {
        for (times, nodes, is_obeyed) in [
            (&[1900, 1900, 1900][..], None, true),
            (&[9000, 10, 10], None, true),
            (&[9000, 10, 3000], None, false),
            (&[59_000], None, false),
            (&[9000, 9000], Some(5000), true),
            (&[59_000], Some(100), false),
        ] {
            let mut limits = limits();
            let note = |ms| Note {
                ms,
                nodes,
                ..Note::default()
            };
            let checked = times
                .iter()
                .try_for_each(|&ms| limits.check_time(&note(ms)));
            assert_eq!(checked.is_ok(), is_obeyed, "{times:?}");
        }
    }
}
