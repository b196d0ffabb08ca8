//! Pruning, reductions and extensions, as pure functions: reverse futility pruning, razoring, late
//! move pruning (LMP), late move reductions (LMR) and internal iterative reduction (IIR).
//!
//! A new technique gets its constants and a method of [`Node`] here, and one step in `node.rs`.

use super::tunable::tunable;
use super::value::Value;
use crate::engine::nnue::network::POLICY_UNIT;
use crate::engine::tactics::Danger;

/// Depths count in eighths of a ply.
pub(super) const PLY: i32 = 8;

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub danger: Danger,
    pub is_pv: bool,
    /// Whether the static eval is better than at this side's last turn.
    pub is_improving: bool,
    /// Whether the node is expected to fail high.
    pub cut_node: bool,
}

/// A move, as far as its place in the order tells.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// How many moves were tried before it.
    pub place: usize,
    /// How far its policy score is below the best move's.
    pub shortfall: i32,
    pub is_four: bool,
}

// Each with the range and the step for tuning.
tunable! {
    /// Margins are in units of value, and those "a ply" grow with the depth left.
    FUTILITY = -25, -150..=150, 15;
    FUTILITY_A_PLY = 52, 0..=400, 8;
    FUTILITY_IF_THREATENED = 350, 0..=800, 50;
    FUTILITY_IF_NOT_IMPROVING = 35, -50..=150, 12;
    RAZOR = 45, -50..=300, 20;
    RAZOR_A_PLY = 77, 0..=300, 12;
    /// How near the window a static eval must be for the search to go past the horizon.
    HORIZON_MARGIN = 130, 0..=500, 30;

    /// How many moves are tried, in eighths.
    LMP_MOVES = 36, 8..=160, 6;
    LMP_MOVES_A_PLY = 9, 0..=40, 3;
    /// How far below the best a move's policy score may be, in eighths of a policy unit.
    LMP_SHORTFALL = 20, 0..=64, 4;
    LMP_SHORTFALL_A_PLY = 7, 0..=24, 2;
    /// A PV node tries as many moves as another with this much more depth.
    LMP_PV_DEPTH = 16, 0..=64, 6;
    /// Likewise a node whose moves have all lost so far.
    LMP_LOST_DEPTH = 16, 0..=64, 6;

    /// Reductions are depths. This one is multiplied by the logarithms of depth and place, in eighths.
    LMR_BY_PLACE = 35, 0..=100, 6;
    /// For each eight policy units of shortfall.
    LMR_BY_SHORTFALL = 26, 0..=80, 5;
    LMR_IF_PV = -4, -24..=8, 3;
    LMR_IF_CUT_NODE = 12, 0..=32, 3;
    /// A late four mostly just delays a loss past the horizon.
    LMR_OF_FOUR = 3, -8..=24, 3;
    /// The least depth for an internal iterative reduction.
    IIR_DEPTH = 24, 8..=64, 5;
    IIR = 6, 0..=16, 2;
    /// The depth that a move costs if it answers a threat, or else makes one, or does neither.
    STEP_IF_THREATENED = 4, 1..=12, 1;
    STEP_IF_THREATENING = 8, 2..=16, 1;
    STEP_IF_QUIET = 12, 4..=24, 2;
    /// Aspiration window: an iteration first searches within this of the last one's value.
    ASPIRATION = 22, 4..=100, 5;
}

/// With less depth, a move is searched too soon to be worth leaving to another thread.
const SHARED_DEPTH: i32 = 2 * PLY;

impl Node {
    pub fn is_worth_sharing(self) -> bool {
        self.depth >= SHARED_DEPTH
    }

    /// Late move pruning, eased while every move so far loses: under a threat, all are then tried.
    pub fn prunes(self, prospect: Prospect, is_lost: bool) -> bool {
        match (is_lost, self.danger) {
            (false, _) => self.is_late_move_pruned(prospect),
            (true, Danger::None) => {
                prospect.place > 0
                    && Self {
                        depth: self.depth + LMP_LOST_DEPTH.get(),
                        ..self
                    }
                    .is_late_move_pruned(prospect)
            }
            (true, _) => false,
        }
    }

    /// Reverse futility pruning: return the static eval if it beats beta by this margin.
    pub fn reverse_futility_margin(self) -> Value {
        let threatened = if self.danger == Danger::None {
            0
        } else {
            FUTILITY_IF_THREATENED.get()
        };
        let not_improving = if self.is_improving {
            0
        } else {
            FUTILITY_IF_NOT_IMPROVING.get()
        };
        FUTILITY.get() + FUTILITY_A_PLY.get() * self.depth / PLY + threatened + not_improving
    }

    /// Razoring: with a static eval this far below alpha, only a VCF is looked for.
    pub fn razoring_margin(self) -> Value {
        RAZOR.get() + RAZOR_A_PLY.get() * self.depth / PLY + self.depth * self.depth / PLY
    }

    /// Late move pruning: skip this move and the rest, by their count or their policy score.
    pub fn is_late_move_pruned(self, prospect: Prospect) -> bool {
        let depth = self.depth + if self.is_pv { LMP_PV_DEPTH.get() } else { 0 };
        let eighths =
            LMP_MOVES.get() + LMP_MOVES_A_PLY.get() * depth / PLY + depth * depth / (PLY * PLY);
        let count = if self.is_improving {
            eighths * 3 / 16
        } else {
            eighths / 8
        };
        prospect.place as i32 >= count
            || prospect.shortfall
                > POLICY_UNIT * (LMP_SHORTFALL.get() + LMP_SHORTFALL_A_PLY.get() * depth / PLY) / 8
    }

    /// For a node with no move in the table: a shallower search finds one for the next iteration.
    pub fn internal_iterative_reduction(mut self) -> Self {
        if self.depth >= IIR_DEPTH.get() && (self.is_pv || self.cut_node) {
            self.depth -= IIR.get();
        }
        self
    }

    /// Fractional extensions: the depth left after a move that puts the opponent in `danger`.
    pub fn next_depth(self, danger: Danger) -> i32 {
        self.depth
            - match (self.danger, danger) {
                (Danger::None, Danger::None) => STEP_IF_QUIET.get(),
                (Danger::None, _) => STEP_IF_THREATENING.get(),
                _ => STEP_IF_THREATENED.get(),
            }
    }

    /// Late move reduction: how much less deep a move is searched at first.
    pub fn reduction(self, prospect: Prospect) -> i32 {
        if prospect.place == 0 {
            return 0;
        }
        let logarithms = (log(self.depth) - log(PLY)).max(0) * log(prospect.place as i32 + 1);
        let by_place = logarithms * LMR_BY_PLACE.get() / (16 * 16 * 8);
        let by_score =
            prospect.shortfall.min(8 * POLICY_UNIT) * LMR_BY_SHORTFALL.get() / (8 * POLICY_UNIT);
        let by_node = match (self.is_pv, self.cut_node) {
            (true, _) => LMR_IF_PV.get(),
            (false, true) => LMR_IF_CUT_NODE.get(),
            (false, false) => 0,
        };
        let by_kind = if prospect.is_four {
            LMR_OF_FOUR.get()
        } else {
            0
        };
        (by_place + by_score + by_node + by_kind).max(0)
    }
}

/// At the horizon, whether the replies to an open three are still searched.
pub(super) fn extends_at_horizon(
    depth: i32,
    danger: Danger,
    static_eval: Value,
    alpha: Value,
    beta: Value,
) -> bool {
    let near = alpha - HORIZON_MARGIN.get()..beta + HORIZON_MARGIN.get();
    danger == Danger::OpenFour && depth > -PLY && near.contains(&static_eval)
}

/// 16 times the natural logarithm, near enough.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    11 * whole + 11 * (number - (1 << whole)) / (1 << whole)
}
