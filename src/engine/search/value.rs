//! Scores as the search handles them: one integer, with forced results at both ends of its range.

use crate::rules::Score;

pub(crate) type Value = i32;

pub(crate) const DRAW: Value = 0;
pub(crate) const INFINITY: Value = 31_000;
const MATE: Value = 30_000;
/// From here up a value is a proven win. No win is longer than the largest board.
const PROVEN: Value = MATE - 2_000;
/// `master`'s value for a win against every likely defence, until the unlikely ones are refuted too.
/// Its static evals stay below this.
pub(crate) const UNPROVEN_WIN: Value = 800;
/// How [`UNPROVEN_WIN`] is reported. Every other estimate of `master` is less.
const UNPROVEN_ESTIMATE: Value = from_score(Score::UNPROVEN_WIN);
/// Up to here, [`compress`] leaves an estimate as it is.
const LINEAR_RANGE: Value = 400;
/// The lower levels' estimates stay within this, well clear of the proven range.
pub(crate) const MAX_ESTIMATE: Value = 8_000;

/// The side to move makes five `plies` after the root.
pub(crate) const fn win_at(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn loss_at(plies: usize) -> Value {
    -win_at(plies)
}

/// For a proven value: the plies from the root to the five.
pub(super) const fn plies(value: Value) -> usize {
    (MATE - value.abs()) as usize
}

pub(crate) const fn is_win(value: Value) -> bool {
    value >= PROVEN
}

pub(crate) const fn is_loss(value: Value) -> bool {
    value <= -PROVEN
}

pub(crate) const fn is_proven(value: Value) -> bool {
    value.abs() >= PROVEN
}

/// The same result, counted from a position `plies` later.
pub(crate) const fn seen_later(value: Value, plies: Value) -> Value {
    if is_proven(value) {
        value + value.signum() * plies
    } else {
        value
    }
}

/// The value of an estimate. Large estimates are squeezed in below [`UNPROVEN_WIN`], in the same order, so
/// that one set of margins suits both level and lopsided positions.
pub(super) fn compress(estimate: Value) -> Value {
    let (beyond, room) = (
        estimate.abs().min(UNPROVEN_ESTIMATE) - LINEAR_RANGE,
        UNPROVEN_WIN - LINEAR_RANGE,
    );
    match beyond {
        ..=0 => estimate,
        _ => estimate.signum() * (LINEAR_RANGE + room * beyond / (room + beyond)),
    }
}

/// The reverse of [`compress`].
pub(super) fn expand(value: Value) -> Value {
    let (beyond, room) = (value.abs() - LINEAR_RANGE, UNPROVEN_WIN - LINEAR_RANGE);
    if beyond <= 0 || is_proven(value) {
        value
    } else if beyond >= room {
        value.signum() * UNPROVEN_ESTIMATE
    } else {
        value.signum() * (LINEAR_RANGE + room * beyond / (room - beyond)).min(UNPROVEN_ESTIMATE - 1)
    }
}

pub(crate) const fn from_score(score: Score) -> Value {
    match score {
        Score::Estimate(value) => value,
        Score::Mate(plies) => plies.signum() * MATE - plies,
    }
}

pub(crate) fn to_score(value: Value) -> Score {
    if is_proven(value) {
        Score::Mate(value.signum() * (MATE - value.abs()))
    } else {
        Score::Estimate(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_keeps_its_order_and_is_never_taken_for_a_win() {
        let reported = |estimate| expand(compress(estimate));
        assert!((-9000..9000).map(reported).is_sorted());
        for estimate in -UNPROVEN_ESTIMATE..=UNPROVEN_ESTIMATE {
            assert!((reported(estimate) - estimate).abs() <= estimate.abs() / 60);
        }
        assert!(
            compress(Value::MAX) < UNPROVEN_WIN && expand(UNPROVEN_WIN - 1) < UNPROVEN_ESTIMATE
        );
        assert_eq!(
            [expand(-UNPROVEN_WIN), expand(win_at(9))],
            [-UNPROVEN_ESTIMATE, win_at(9)]
        );
    }
}
