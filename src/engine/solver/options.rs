//! What the solver is asked.

use std::time::Duration;

/// What each of the attacker's moves must leave on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// Victory by continuous fours: a four.
    Vcf,
    /// Victory by continuous threats: a VCF, if the defender were to pass. An open three is one
    /// such threat, and so is a quiet move that prepares a four-three.
    Vct,
}

/// Which wins [`solve`](crate::solve) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// The first win that it finds.
    AnyWin,
    /// A win in the fewest moves.
    ShortestWin,
    /// A win for each first move that has one.
    EveryFirstMove,
}

/// What [`solve`](crate::solve) looks for, and its limits. The first limit reached ends it.
///
/// ```
/// let mut options = fivestone::SolveOptions::default();
/// options.goal = fivestone::Goal::ShortestWin;
/// options.time = Some(std::time::Duration::from_secs(10));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The default is [`Attack::Vct`].
    pub attack: Attack,
    /// The default is [`Goal::AnyWin`].
    pub goal: Goal,
    /// The most positions to visit. The default is 5 million.
    pub nodes: u64,
    /// The most memory for the solver's tables and proofs, in MiB. The default is 1024.
    pub memory_mib: u32,
    /// The most time to search and to build the proofs. The default is no limit.
    pub time: Option<Duration>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            attack: Attack::Vct,
            goal: Goal::AnyWin,
            nodes: 5_000_000,
            memory_mib: 1024,
            time: None,
        }
    }
}
