//! A shallow search and a static eval both err, but not alike. So near the horizon a node's value
//! is a blend: what its moves gave, drawn some way towards its static eval.
//!
//! ```text
//! the node's window ──unblend──► the moves' window
//!                                       │ search
//! the node's value  ◄──blend──── the best move's value
//! ```

use super::tunable::{BLEND_DEPTH, BLEND_WEIGHT, LARGEST_BLEND};
use super::value::{UNPROVEN_WIN, Value};

/// The weights of the search and the static eval add up to this.
const WHOLE: i32 = 64;

/// Wins and losses pass through it unchanged, whether they are proven or not.
pub(super) struct Blend {
    eval: Value,
    /// The static eval's.
    weight: i32,
    window: (Value, Value),
    /// The window in which the node's moves are to be searched.
    pub moves_window: (Value, Value),
}

impl Blend {
    #[inline]
    pub fn new<const PV: bool>(eval: Value, depth: i32, alpha: Value, beta: Value) -> Self {
        let share = (BLEND_DEPTH.get() - depth.max(0)).max(0);
        let weight = BLEND_WEIGHT.get() * share / BLEND_DEPTH.get();
        let unblend = |bound: Value| match is_estimate(bound) {
            true => (bound + limited((bound - eval) * weight / (WHOLE - weight)))
                .clamp(1 - UNPROVEN_WIN, UNPROVEN_WIN - 1),
            false => bound,
        };
        let high = unblend(beta);
        let low = if PV { unblend(alpha) } else { high };
        Self {
            eval,
            weight,
            window: (alpha, beta),
            moves_window: (low.min(high - 1), high),
        }
    }

    /// The node's value. It fails high or low whenever the `best` move's value did.
    #[inline]
    pub fn value(&self, best: Value) -> Value {
        if !is_estimate(best) {
            return best;
        }
        let blended = best - limited((best - self.eval) * self.weight / WHOLE);
        if best >= self.moves_window.1 {
            blended.max(self.window.1)
        } else if best <= self.moves_window.0 {
            blended.min(self.window.0)
        } else {
            blended
        }
    }
}

fn is_estimate(value: Value) -> bool {
    value.abs() < UNPROVEN_WIN
}

fn limited(shift: Value) -> Value {
    shift.clamp(-LARGEST_BLEND.get(), LARGEST_BLEND.get())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Random;
    use crate::engine::search::value::INFINITY;

    #[test]
    fn only_a_shallow_estimate_is_drawn_towards_the_eval() {
        let value = |depth, best| Blend::new::<true>(0, depth, -INFINITY, INFINITY).value(best);
        assert!((50..100).contains(&value(1, 100)));
        assert_eq!(value(1, -100), -value(1, 100));
        assert_eq!(value(BLEND_DEPTH.get(), 100), 100);
        assert_eq!(value(1, UNPROVEN_WIN), UNPROVEN_WIN);
    }

    #[test]
    fn a_node_fails_as_its_moves_did_and_no_estimate_becomes_a_result() {
        let random = &mut Random::seed_from_u64(1);
        let near = |random: &mut Random| {
            UNPROVEN_WIN * random.random_range(-1..=1) + random.random_range(-30..=30)
        };
        for _ in 0..200_000 {
            let (alpha, best, depth) = (near(random), near(random), random.random_range(-8..64));
            let eval = random.random_range(1 - UNPROVEN_WIN..UNPROVEN_WIN);
            let beta = near(random).max(alpha + 1);
            let blend = match beta == alpha + 1 {
                true => Blend::new::<false>(eval, depth, alpha, beta),
                false => Blend::new::<true>(eval, depth, alpha, beta),
            };
            let ((low, high), value) = (blend.moves_window, blend.value(best));
            assert!(low < high);
            assert!(best < high || value >= beta);
            assert!(best > low || value <= alpha);
            assert!(value == best || is_estimate(value) && is_estimate(best));
        }
    }
}
