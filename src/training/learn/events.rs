//! What a run tells its user.

use std::path::PathBuf;

use super::gate::GateResult;
use crate::training::backprop::Loss;

pub(crate) enum LearnEvent<'a> {
    Saved(LearnStatus<'a>),
    Gate(usize, &'a GateResult),
    /// So many games of the given files were new.
    Taken(u64),
    /// A file in the inbox could not be used, and now has this name.
    Rejected(PathBuf, anyhow::Error),
}

pub(crate) struct LearnStatus<'a> {
    pub processor_seconds: f64,
    pub games: u64,
    pub positions: u64,
    pub nodes: u64,
    /// The share that has been played of the cycle, or of the longest gate if one is under way.
    pub done: f64,
    pub is_gating: bool,
    pub gates: &'a [GateResult],
    // Since the last status.
    pub positions_a_second: f64,
    /// In training and in validation, if there has been training.
    pub losses: Option<[Loss; 2]>,
}
