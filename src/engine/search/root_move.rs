//! What is known of one move of the position to be played.

use super::value::{self, UNPROVEN_WIN, Value};
use crate::engine::board::Cell;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub cell: Cell,
    /// How far its policy score is below the best move's.
    pub policy_gap: i32,
    /// Its value in the latest iteration in which it raised alpha.
    pub value: Option<Value>,
    /// What it is reported to be worth: its latest search's value, or before any the root's static eval.
    pub estimate: Value,
    /// An upper bound, once an iteration has proven that it loses.
    pub loss: Option<Value>,
    /// Whether its latest search found a loss, proven or not.
    pub is_refuted: bool,
    pub nodes: u64,
}

impl RootMove {
    pub fn set_value(&mut self, value: Value) {
        (self.value, self.estimate) = (Some(value), value);
    }

    /// A search that failed low tells only what the move is worth at most, which may be far more
    /// than it is. So it never raises the estimate above the move's last value, or the static eval.
    pub fn set_upper_bound(&mut self, bound: Value, static_eval: Value) {
        self.estimate = bound.min(self.value.unwrap_or(static_eval));
    }

    /// A lower bound, if it is proven to win.
    pub fn win(&self) -> Option<Value> {
        self.value.filter(|&value| value::is_win(value))
    }

    /// An upper bound, if it was found to lose, with or without a proof.
    pub fn upper_bound(&self) -> Option<Value> {
        self.loss.or(self.is_refuted.then_some(-UNPROVEN_WIN))
    }
}
