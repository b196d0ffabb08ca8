//! What a search may spend.

use std::time::Duration;

/// Limits on one search; the first one reached ends it. The default is no limit at all.
///
/// ```
/// let mut limits = fivestone::Limits::default();
/// limits.turn = Some(std::time::Duration::from_millis(200));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time within which the move is due.
    pub turn: Option<Duration>,
    /// The time left for the whole game.
    pub clock: Option<Duration>,
    /// What each move adds to the clock.
    pub increment: Duration,
    /// The deepest iteration, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit, by all threads together. Several threads compare their counts
    /// every few hundred nodes, so they can pass it by a little.
    pub nodes: Option<u64>,
}

impl Limits {
    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::default()
        }
    }
}
