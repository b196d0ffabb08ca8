//! How selective the search is, as pure functions. `docs/search.md` says what each idea is worth.

use super::value::Value;
use crate::eval::features::POLICY_UNIT;
use crate::tactics::Danger;

/// Depths count in eighths of a ply.
pub(super) const PLY: i32 = 8;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub danger: Danger,
    pub is_principal: bool,
    /// Whether the estimate is better than at this side's last turn.
    pub is_improving: bool,
    /// Whether the move before it is thought to be a bad one.
    pub expects_cutoff: bool,
}

/// A move, as far as its place in the order tells.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// How many moves were tried before it.
    pub place: usize,
    /// How far its score is below the best move's.
    pub shortfall: i32,
    pub is_four: bool,
}

impl Node {
    /// An estimate this far above beta is believed without a search.
    pub fn futility(self) -> Value {
        let threatened = if self.danger == Danger::None { 0 } else { 100 };
        let stalling = if self.is_improving { 0 } else { 30 };
        45 * self.depth / PLY + threatened + stalling - 10
    }

    /// With an estimate this far below alpha, only fours are tried.
    pub fn razor(self) -> Value {
        60 + 55 * self.depth / PLY + self.depth * self.depth / PLY
    }

    /// Whether this move and the later ones are left out, unless all before them lose.
    pub fn is_too_late(self, prospect: Prospect) -> bool {
        let depth = self.depth + if self.is_principal { 4 * PLY } else { 0 };
        let count = 4 + 14 * depth / (8 * PLY) + depth * depth / (8 * PLY * PLY);
        let count = if self.is_improving {
            count * 3 / 2
        } else {
            count
        };
        prospect.place >= count as usize
            || prospect.shortfall > POLICY_UNIT * (20 + 5 * depth / PLY) / 8
    }

    /// How much less deep a move is searched at first.
    pub fn reduction(self, prospect: Prospect) -> i32 {
        if prospect.place == 0 {
            return 0;
        }
        let by_place = (log(self.depth) - log(PLY)).max(0) * log(prospect.place as i32 + 1) / 64;
        let by_score = prospect.shortfall.min(8 * POLICY_UNIT) * 28 / (8 * POLICY_UNIT);
        let by_node = match (self.is_principal, self.expects_cutoff) {
            (true, _) => -4,
            (false, true) => 12,
            (false, false) => 0,
        };
        // A four that was not the first choice mostly puts off what is coming.
        let by_kind = if prospect.is_four { 6 } else { 0 };
        (by_place + by_score + by_node + by_kind).max(0)
    }
}

/// At the horizon, whether the replies to an open three are still searched.
pub(super) fn looks_past_horizon(
    depth: i32,
    danger: Danger,
    estimate: Value,
    alpha: Value,
    beta: Value,
) -> bool {
    const CLOSE: Value = 100;
    danger == Danger::OpenFour && depth > -PLY && (alpha - CLOSE..beta + CLOSE).contains(&estimate)
}

/// 16 times the natural logarithm, near enough.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    11 * whole + 11 * (number - (1 << whole)) / (1 << whole)
}
