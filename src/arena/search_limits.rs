//! Notices an engine that ignores `INFO max_node` or `INFO max_depth`, which not every engine knows.
//!
//! The bounds are wide. An engine that obeys may look at its count only now and then, and one that
//! does not is far out, since it thinks by the clock.

use anyhow::{Result, bail};

use super::game_record::Note;
use super::terms::Terms;

const NODE_FACTOR: u64 = 2;
/// The most nodes between two looks at the count.
const NODE_SLACK: u64 = 4096;
const DEPTH_FACTOR: u64 = 2;
const DEPTH_SLACK: u64 = 4;
/// In nodes a second. An engine that reports its nodes gets more credit.
const MIN_SPEED_IF_SILENT: u64 = 5000;
const MIN_SPEED_IF_REPORTING: u64 = 200;
const TIME_SLACK_MS: u64 = 1000;

/// For one engine in one game.
pub(super) struct SearchLimits {
    nodes: Option<u64>,
    depth: Option<u64>,
    turn_time: u64,
    has_been_slow: bool,
}

impl SearchLimits {
    pub fn new(terms: &Terms) -> Self {
        let unless_replaced =
            |key, limit: Option<u64>| limit.filter(|_| !terms.info.contains_key(key));
        Self {
            nodes: unless_replaced("max_node", terms.nodes),
            depth: unless_replaced("max_depth", terms.depth),
            turn_time: terms.turn_time,
            has_been_slow: false,
        }
    }

    /// `note` is what the engine has said so far about the move that it is thinking of.
    pub fn check_report(&self, note: &Note) -> Result<()> {
        if let Some((nodes, limit)) = note.nodes.zip(self.nodes)
            && nodes.saturating_sub(NODE_SLACK) > limit.saturating_mul(NODE_FACTOR)
        {
            bail!("ignores --nodes {limit}: it reports {nodes} nodes");
        }
        // The depth of a forced win is often its length.
        if let Some((depth, limit)) = note.depth.zip(self.depth)
            && note.mate.is_none()
            && (depth.max(0) as u64).saturating_sub(DEPTH_SLACK) / DEPTH_FACTOR > limit
        {
            bail!("ignores --depth {limit}: it reports depth {depth}");
        }
        Ok(())
    }

    /// One slow move may be the machine's doing, unless it took most of the turn.
    pub fn check_time(&mut self, note: &Note) -> Result<()> {
        let speed = note
            .nodes
            .map_or(MIN_SPEED_IF_SILENT, |_| MIN_SPEED_IF_REPORTING);
        if let Some(limit) = self.nodes
            && note.ms.saturating_sub(TIME_SLACK_MS) * speed / 1000 > limit
        {
            if self.has_been_slow || note.ms > self.turn_time / 2 {
                bail!("ignores --nodes {limit}: it thought for {} ms", note.ms);
            }
            self.has_been_slow = true;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits() -> SearchLimits {
        SearchLimits {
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
            note.listen(message);
            assert_eq!(limits().check_report(&note).is_ok(), is_obeyed, "{message}");
        }
    }

    #[test]
    fn times_tell_on_an_engine_that_says_nothing() {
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
