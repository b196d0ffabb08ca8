//! What is known of one move of the position to be played.

use super::value::{self, SURE, Value};
use crate::engine::board::Cell;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub cell: Cell,
    /// How far its policy score is below the best move's.
    pub shortfall: i32,
    /// From the latest iteration in which it was the best for a while.
    pub value: Option<Value>,
    /// What it is reported to be worth: its latest search's value, or before any the root's static eval.
    pub estimate: Value,
    /// The value at most, once an iteration has proven that it loses.
    pub loss: Option<Value>,
    /// Whether its latest search found it at least sure to lose.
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

    /// The value at least, if it is proven to win.
    pub fn win(&self) -> Option<Value> {
        self.value.filter(|&value| value::is_win(value))
    }

    /// The value at most, if it is proven or sure to lose.
    pub fn at_best(&self) -> Option<Value> {
        self.loss.or(self.is_refuted.then_some(-SURE))
    }
}
