//! How selective the search is, as pure functions. `docs/search.md` says what each idea is worth.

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

/// Margins are in units of value, and those "a ply" grow with the depth left.
const FUTILITY: Value = -25;
const FUTILITY_A_PLY: Value = 52;
const FUTILITY_IF_THREATENED: Value = 350;
const FUTILITY_IF_STALLING: Value = 35;
const RAZOR: Value = 45;
const RAZOR_A_PLY: Value = 77;
/// How near the window an estimate must be for the search to go past the horizon.
const HORIZON_MARGIN: Value = 130;

/// How many moves are tried, in eighths.
const MOVES: i32 = 36;
const MOVES_A_PLY: i32 = 9;
/// How far below the best a move's score may be, in eighths of a policy unit.
const SHORTFALL: i32 = 20;
const SHORTFALL_A_PLY: i32 = 7;
/// A principal node tries as many moves as another with this much more depth.
const PRINCIPAL_BREADTH: i32 = 16;
/// Likewise a node whose moves have all lost so far.
const LOST_BREADTH: i32 = 16;

/// Reductions are depths. This one is multiplied by the logarithms of depth and place, in eighths.
const REDUCTION_BY_PLACE: i32 = 35;
/// For each eight policy units of shortfall.
const REDUCTION_BY_SHORTFALL: i32 = 26;
const REDUCTION_IF_PRINCIPAL: i32 = -4;
const REDUCTION_IF_CUTOFF_EXPECTED: i32 = 12;
/// A four that was not the first choice mostly puts off what is coming.
const REDUCTION_OF_FOUR: i32 = 3;
/// From this depth on, a node that should have a good move is reduced if none is remembered.
const FAMILIAR_DEPTH: i32 = 3 * PLY;
const REDUCTION_IF_UNFAMILIAR: i32 = 6;
/// The depth that a move costs if it answers a threat, or else makes one, or does neither.
const STEP_IF_THREATENED: i32 = PLY / 2;
const STEP_IF_THREATENING: i32 = PLY;
const STEP_IF_QUIET: i32 = 3 * PLY / 2;
/// With less depth, a move is searched too soon to be worth leaving to another thread.
const SHARED_DEPTH: i32 = 2 * PLY;

impl Node {
    pub fn is_worth_sharing(self) -> bool {
        self.depth >= SHARED_DEPTH
    }

    /// While every move so far loses, more are tried: under a threat, all of them.
    pub fn leaves_out(self, prospect: Prospect, is_lost: bool) -> bool {
        match (is_lost, self.danger) {
            (false, _) => self.is_too_late(prospect),
            (true, Danger::None) => {
                prospect.place > 0
                    && Self {
                        depth: self.depth + LOST_BREADTH,
                        ..self
                    }
                    .is_too_late(prospect)
            }
            (true, _) => false,
        }
    }

    /// An estimate this far above beta is believed without a search.
    pub fn futility(self) -> Value {
        let threatened = if self.danger == Danger::None {
            0
        } else {
            FUTILITY_IF_THREATENED
        };
        let stalling = if self.is_improving {
            0
        } else {
            FUTILITY_IF_STALLING
        };
        FUTILITY + FUTILITY_A_PLY * self.depth / PLY + threatened + stalling
    }

    /// With an estimate this far below alpha, only fours are tried.
    pub fn razor(self) -> Value {
        RAZOR + RAZOR_A_PLY * self.depth / PLY + self.depth * self.depth / PLY
    }

    /// Whether this move and the later ones are too unlikely to be tried.
    pub fn is_too_late(self, prospect: Prospect) -> bool {
        let depth = self.depth
            + if self.is_principal {
                PRINCIPAL_BREADTH
            } else {
                0
            };
        let eighths = MOVES + MOVES_A_PLY * depth / PLY + depth * depth / (PLY * PLY);
        let count = if self.is_improving {
            eighths * 3 / 16
        } else {
            eighths / 8
        };
        prospect.place as i32 >= count
            || prospect.shortfall > POLICY_UNIT * (SHORTFALL + SHORTFALL_A_PLY * depth / PLY) / 8
    }

    /// For a node with no move in the table: a shallower search finds one for the next pass.
    pub fn unfamiliar(mut self) -> Self {
        if self.depth >= FAMILIAR_DEPTH && (self.is_principal || self.expects_cutoff) {
            self.depth -= REDUCTION_IF_UNFAMILIAR;
        }
        self
    }

    /// The depth left after a move that puts the opponent in `danger`.
    pub fn next_depth(self, danger: Danger) -> i32 {
        self.depth
            - match (self.danger, danger) {
                (Danger::None, Danger::None) => STEP_IF_QUIET,
                (Danger::None, _) => STEP_IF_THREATENING,
                _ => STEP_IF_THREATENED,
            }
    }

    /// How much less deep a move is searched at first.
    pub fn reduction(self, prospect: Prospect) -> i32 {
        if prospect.place == 0 {
            return 0;
        }
        let logarithms = (log(self.depth) - log(PLY)).max(0) * log(prospect.place as i32 + 1);
        let by_place = logarithms * REDUCTION_BY_PLACE / (16 * 16 * 8);
        let by_score =
            prospect.shortfall.min(8 * POLICY_UNIT) * REDUCTION_BY_SHORTFALL / (8 * POLICY_UNIT);
        let by_node = match (self.is_principal, self.expects_cutoff) {
            (true, _) => REDUCTION_IF_PRINCIPAL,
            (false, true) => REDUCTION_IF_CUTOFF_EXPECTED,
            (false, false) => 0,
        };
        let by_kind = if prospect.is_four {
            REDUCTION_OF_FOUR
        } else {
            0
        };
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
    let near = alpha - HORIZON_MARGIN..beta + HORIZON_MARGIN;
    danger == Danger::OpenFour && depth > -PLY && near.contains(&estimate)
}

/// 16 times the natural logarithm, near enough.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    11 * whole + 11 * (number - (1 << whole)) / (1 << whole)
}
