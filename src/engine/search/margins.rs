//! Pruning, reductions and extensions, as pure functions: reverse futility pruning, razoring, late
//! move pruning (LMP), late move reductions (LMR) and internal iterative reduction (IIR).
//!
//! A new technique gets a method of [`Node`] here, and its constants in `tunable.rs`. One that ends
//! a node is called from `try_cutoff` in `node.rs`, one that skips moves from [`Node::prunes`], and
//! one that changes a move's depth from [`Node::depths`].

use super::tunable::*;
use super::value::{UNPROVEN_WIN, Value};
use crate::engine::nnue::network::POLICY_UNIT;
use crate::engine::tactics::Danger;

/// Depths count in eighths of a ply.
pub(super) const PLY: i32 = 8;

/// The facts about a node that pruning and reductions depend on.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub depth: i32,
    pub danger: Danger,
    pub is_pv: bool,
    /// Whether the static eval is better than at this side's last turn.
    pub is_improving: bool,
    /// Whether the node is expected to fail high.
    pub cut_node: bool,
    /// Whether the table gave a move, which is then the first.
    pub has_tt_move: bool,
    /// Whether one of the moves so far has.
    pub has_raised_alpha: bool,
}

/// The facts about a move that pruning and reductions depend on.
#[derive(Clone, Copy)]
pub(super) struct MoveInfo {
    /// How many moves were tried before it.
    pub index: usize,
    /// How far its policy score is below the best move's.
    pub policy_gap: i32,
    pub is_four: bool,
}

/// With less depth, a move is searched too soon to be worth leaving to another thread.
const SHARED_DEPTH: i32 = 2 * PLY;

fn only_if(applies: bool, term: &Tunable) -> i32 {
    i32::from(applies) * term.get()
}

impl Node {
    pub fn root(depth: i32, danger: Danger) -> Self {
        Self {
            depth,
            danger,
            is_pv: true,
            is_improving: true,
            cut_node: false,
            has_tt_move: false,
            has_raised_alpha: false,
        }
    }

    fn is_threatened(self) -> bool {
        self.danger != Danger::None
    }

    pub fn is_worth_sharing(self) -> bool {
        self.depth >= SHARED_DEPTH
    }

    /// Late move pruning, eased while every move so far loses: under a threat, all are then tried.
    pub fn prunes(self, move_info: MoveInfo, is_lost: bool) -> bool {
        let eased = Self {
            depth: self.depth + only_if(is_lost, &LMP_LOST_DEPTH),
            ..self
        };
        move_info.index > 0
            && !(is_lost && self.is_threatened())
            && eased.is_late_move_pruned(move_info)
    }

    /// A margin that grows with the depth, even if tuning tries a curve that bends down.
    fn by_depth(self, per_ply: &Tunable, curve: &Tunable) -> Value {
        (per_ply.get() + curve.get() * self.depth / (16 * PLY)).max(8) * self.depth / PLY
    }

    /// Reverse futility pruning: a static eval that beats beta by this margin ends the node.
    pub fn reverse_futility_margin(self) -> Value {
        FUTILITY.get()
            + self.by_depth(&FUTILITY_A_PLY, &FUTILITY_CURVE)
            + only_if(self.danger == Danger::OpenFour, &FUTILITY_IF_OPEN_FOUR)
            + only_if(self.danger == Danger::FourThree, &FUTILITY_IF_FOUR_THREE)
            + only_if(!self.is_improving, &FUTILITY_IF_NOT_IMPROVING)
    }

    /// Razoring: with a static eval this far below alpha, only a VCF is looked for.
    pub fn razoring_margin(self) -> Value {
        RAZOR.get() + self.by_depth(&RAZOR_A_PLY, &RAZOR_CURVE)
    }

    /// Late move pruning: skip this move and the rest, by their count or their policy score.
    pub fn is_late_move_pruned(self, move_info: MoveInfo) -> bool {
        let depth = self.depth + only_if(self.is_pv, &LMP_PV_DEPTH);
        let eighths = LMP_MOVES.get() + LMP_MOVES_CURVE.get() * depth * depth / (16 * PLY * PLY);
        let count = if self.is_improving {
            eighths * 3 / 16
        } else {
            eighths / 8
        };
        let policy_gap = LMP_SHORTFALL.get() + LMP_SHORTFALL_A_PLY.get() * depth / (4 * PLY);
        move_info.index as i32 >= count || move_info.policy_gap > POLICY_UNIT * policy_gap / 8
    }

    /// For a node with no move in the table: a shallower search finds one for the next iteration.
    pub fn internal_iterative_reduction(mut self) -> Self {
        if self.depth >= IIR_DEPTH.get() && (self.is_pv || self.cut_node) {
            self.depth -= IIR.get();
        }
        self
    }

    /// The depths for a move that puts the opponent in `danger`: the reduced one, and the full one.
    pub fn depths(self, move_info: MoveInfo, danger: Danger) -> (i32, i32) {
        let depth = self.depth - self.depth_cost(danger);
        ((depth - self.reduction(move_info)).max(depth.min(1)), depth)
    }

    /// Fractional extensions: the depth that a move costs.
    fn depth_cost(self, danger: Danger) -> i32 {
        let step = match (self.is_threatened(), danger) {
            (false, Danger::None) => &STEP_IF_QUIET,
            (false, Danger::FourThree) => &STEP_OF_FOUR_THREE_THREAT,
            (false, Danger::OpenFour) => &STEP_OF_THREE,
            (false, Danger::Five) => &STEP_OF_FOUR,
            (true, Danger::None) => &STEP_OF_DEFENCE,
            (true, Danger::Five) => &STEP_OF_DELAYING_FOUR,
            (true, _) => &STEP_OF_COUNTER_THREAT,
        };
        step.get()
    }

    /// Late move reduction: how much less deep a move is searched at first.
    fn reduction(self, move_info: MoveInfo) -> i32 {
        if move_info.index == 0 {
            return 0;
        }
        let logarithms = (log(self.depth) - log(PLY)).max(0) * log(move_info.index as i32 + 1);
        let by_index = logarithms * LMR_BY_PLACE.get() / (16 * 16 * 8);
        let by_score =
            move_info.policy_gap.min(8 * POLICY_UNIT) * LMR_BY_SHORTFALL.get() / (8 * POLICY_UNIT);
        let by_node = match (self.is_pv, self.cut_node) {
            (true, _) => LMR_IF_PV.get(),
            (false, true) => LMR_IF_CUT_NODE.get(),
            (false, false) => LMR_IF_ALL_NODE.get(),
        };
        let by_kind = only_if(move_info.is_four, &LMR_OF_FOUR)
            + only_if(self.is_threatened(), &LMR_IF_THREATENED)
            + only_if(self.has_tt_move, &LMR_IF_TT_MOVE)
            + only_if(self.has_raised_alpha, &LMR_IF_ALPHA_RAISED);
        (by_index + by_score + by_node + by_kind).max(0)
    }
}

/// What a node returns to reverse futility pruning. It is nearer to beta, since no search confirmed it.
pub(super) fn reverse_futility_value(eval: Value, beta: Value) -> Value {
    let tempered = beta + (eval - beta) * FUTILITY_RETURN.get() / 16;
    tempered.max(1 - UNPROVEN_WIN).min(eval)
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
