//! Proof costs: like proof numbers, they say how much is left to do before a position is won.
//! The network gives the first guesses. They decide only the order of the search.

use crate::engine::nnue::network::POLICY_UNIT;

pub(super) type Cost = u64;

pub(super) const PROVEN: Cost = 0;
pub(super) const REFUTED: Cost = Cost::MAX;
/// The most that a position can cost while it is still open.
pub(super) const MAX_COST: Cost = 1 << 50;

/// A first-choice move in a position that looks won.
const UNIT: Cost = 64;
/// The attacker's static eval at which a position looks won.
pub(super) const LOOKS_WON: i32 = 500;
/// The most that a hinted move costs: `master`'s, one that won after the same defence, and one
/// that won after any.
pub(super) const HINTED: [u32; 3] = [3, 72, 110];
/// For each attack, so that of two similar lines the shorter is cheaper.
const STEP: Cost = 4;

/// An attack not yet tried. `policy_gap` is how far its policy score is below the best move's.
pub(super) fn attack(policy_gap: i32, attackers_eval: i32) -> Cost {
    scaled(23 * policy_gap / POLICY_UNIT + 16 * eval_deficit(attackers_eval) / 200)
}

/// A defence not yet tried. An unlikely one is soon refuted.
pub(super) fn defence(policy_gap: i32, attackers_eval: i32) -> Cost {
    scaled(16 * eval_deficit(attackers_eval) / 200 - 4 * policy_gap / POLICY_UNIT)
}

/// A move in which this many nodes have found no threat, nor shown that there is none.
pub(super) fn unresolved_threat(nodes: u64, attackers_eval: i32) -> Cost {
    (nodes.saturating_mul(defence(0, attackers_eval)) / 6).min(MAX_COST)
}

/// An attack that has been tried, and whose position now costs `cost`.
pub(super) fn tried_attack(first_guess: Cost, cost: Cost) -> Cost {
    match cost {
        PROVEN | REFUTED => cost,
        _ => (cost + cost / 32 + STEP + first_guess / 4).min(MAX_COST),
    }
}

/// What a defence adds to the sum. A four mostly just delays the proof of another defence.
pub(super) fn share_of_defence(cost: Cost, is_four: bool) -> Cost {
    if is_four { cost.div_ceil(2) } else { cost }
}

/// Defences share their proofs in part, so all but the costliest count by three quarters.
pub(super) fn other_defences(sum: Cost) -> Cost {
    sum - sum / 4
}

/// How far the position is from looking won.
fn eval_deficit(attackers_eval: i32) -> i32 {
    (LOOKS_WON - attackers_eval).clamp(0, 850)
}

/// [`UNIT`], doubled for each 16 `steps`. It is in integers, so every machine searches alike.
fn scaled(steps: i32) -> Cost {
    let steps = steps.clamp(-6 * 16, 24 * 16) + 6 * 16;
    (UNIT * (16 + steps as Cost % 16)) << (steps / 16) >> (4 + 6)
}
