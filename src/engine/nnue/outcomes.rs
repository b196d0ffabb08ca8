//! The value's three outputs: the logits of a win, a draw and a loss for the side to move.

use super::network::HEAD_UNIT;
use crate::rules::VALUE_UNIT;

/// Added to the draw's logit by weights that have none, so that it never counts.
pub(super) const NO_DRAW: i32 = i32::MIN / 4;
const LN_2: i32 = (std::f64::consts::LN_2 * HEAD_UNIT as f64).round() as i32;

/// The logarithms of the parts of a point that a draw gives to a side and to its opponent, in
/// [`HEAD_UNIT`].
#[derive(Clone, Copy)]
pub(crate) struct DrawWorth([i32; 2]);

impl DrawWorth {
    pub const HALF: Self = Self([-LN_2; 2]);

    /// `points` is between 0 and 1.
    pub fn of(points: f64) -> Self {
        Self([points, 1.0 - points].map(|part| (part.ln() * f64::from(HEAD_UNIT)).round() as i32))
    }

    /// The value of a certain draw.
    pub fn value(self) -> i32 {
        (self.0[0] - self.0[1]) * VALUE_UNIT / HEAD_UNIT
    }
}

/// In [`HEAD_UNIT`].
#[derive(Clone, Copy)]
pub(super) struct Outcomes(pub [i32; 3]);

impl Outcomes {
    /// The log odds of the expected score, to which a draw adds its worth, in [`VALUE_UNIT`].
    #[inline(always)]
    pub fn value(self, DrawWorth([own, other]): DrawWorth) -> i32 {
        let [win, draw, loss] = self.0;
        (log_add(win, draw + own) - log_add(loss, draw + other)) * VALUE_UNIT / HEAD_UNIT
    }

    pub fn draw_chance(self) -> f64 {
        let [win, draw, loss] = self.0;
        let odds = |logit: i32| (f64::from(logit - draw) / f64::from(HEAD_UNIT)).exp();
        1.0 / (1.0 + odds(win) + odds(loss))
    }
}

/// ln(e^left + e^right), by a table so that it is the same on every machine.
#[inline(always)]
fn log_add(left: i32, right: i32) -> i32 {
    const STEP: u32 = 8;
    /// ln(1 + e^-gap) for each step of the gap. The last is zero.
    static EXCESS: [i16; 1024] = {
        let mut table = [0; _];
        // A step is so small that four terms of the series give its power.
        let step = STEP as f64 / HEAD_UNIT as f64;
        let decay = 1.0 - step * (1.0 - step / 2.0 * (1.0 - step / 3.0));
        let (mut index, mut odds) = (0, 1.0 - step / 2.0);
        while index < table.len() {
            // ln(1 + odds) = 2 artanh(ratio), and the ratio is at most a third.
            let ratio = odds / (2.0 + odds);
            let square = ratio * ratio;
            let excess = 2.0 * ratio * (1.0 + square * (1.0 / 3.0 + square / 5.0));
            table[index] = (excess * HEAD_UNIT as f64).round() as i16;
            (index, odds) = (index + 1, odds * decay);
        }
        table
    };
    let index = (left.abs_diff(right) / STEP) as usize;
    left.max(right) + i32::from(EXCESS[index.min(EXCESS.len() - 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_logarithm_and_a_missing_draw_adds_nothing() {
        let unit = f64::from(HEAD_UNIT);
        for gap in 0..20 * HEAD_UNIT {
            let exact = (-f64::from(gap) / unit).exp().ln_1p() * unit;
            assert!((f64::from(log_add(0, -gap)) - exact).abs() < 3.0, "{gap}");
        }
        let without_draw = Outcomes([-HEAD_UNIT, NO_DRAW, 0]);
        assert_eq!(without_draw.value(DrawWorth::of(0.2)), -VALUE_UNIT);
    }

    #[test]
    fn the_value_is_the_log_odds_of_the_points_that_are_expected() {
        let unit = f64::from(HEAD_UNIT);
        for (chances, points) in [
            ([0.1, 0.8, 0.1], 0.3),
            ([0.6, 0.1, 0.3], 0.9),
            ([0.2, 0.3, 0.5], 0.5),
        ] {
            let outcomes = Outcomes(chances.map(|chance: f64| (chance.ln() * unit) as i32));
            let expected = chances[0] + points * chances[1];
            let exact = (expected / (1.0 - expected)).ln() * f64::from(VALUE_UNIT);
            let value = outcomes.value(DrawWorth::of(points));
            assert!((f64::from(value) - exact).abs() < 2.0, "{value}, {exact}");
        }
        assert_eq!(DrawWorth::of(0.5).0, DrawWorth::HALF.0);
    }
}
