//! Scores as the search handles them: one integer, with forced results at both ends of its range.

use super::score::Score;

pub(crate) type Value = i32;

pub(crate) const DRAW: Value = 0;
pub(crate) const INFINITY: Value = 31_000;
const MATE: Value = 30_000;
/// From here up a value is a proven win. No win is longer than the largest board.
const PROVEN: Value = MATE - 2_000;
/// `master`'s value for a win against every likely defence, until the unlikely ones are refuted too.
/// Its static evals stay below this.
pub(crate) const SURE: Value = 800;
/// How [`SURE`] is reported. Every other estimate is less.
const SURE_ESTIMATE: Value = from_score(Score::UNPROVEN_WIN);
/// Up to here, `master`'s values are its estimates.
const KNEE: Value = 400;
/// The lower levels' estimates stay within this, well clear of the proven range.
pub(crate) const LARGEST_ESTIMATE: Value = 8_000;

/// The side to move makes five `plies` after the root.
pub(crate) const fn win_at(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn loss_at(plies: usize) -> Value {
    -win_at(plies)
}

/// From the root to the five of a proven value.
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

/// The value of an estimate. Beyond the knee it bends towards [`SURE`], so that one set of margins
/// suits level and lopsided positions, and better stays apart from worse.
pub(super) fn compress(estimate: Value) -> Value {
    let (beyond, room) = (estimate.abs().min(SURE_ESTIMATE) - KNEE, SURE - KNEE);
    match beyond {
        ..=0 => estimate,
        _ => estimate.signum() * (KNEE + room * beyond / (room + beyond)),
    }
}

/// The reverse of [`compress`].
pub(super) fn expand(value: Value) -> Value {
    let (beyond, room) = (value.abs() - KNEE, SURE - KNEE);
    if beyond <= 0 || is_proven(value) {
        value
    } else if beyond >= room {
        value.signum() * SURE_ESTIMATE
    } else {
        value.signum() * (KNEE + room * beyond / (room - beyond)).min(SURE_ESTIMATE - 1)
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
    fn an_estimate_keeps_its_order_and_is_never_taken_for_sure() {
        let reported = |estimate| expand(compress(estimate));
        assert!((-9000..9000).map(reported).is_sorted());
        for estimate in -SURE_ESTIMATE..=SURE_ESTIMATE {
            assert!((reported(estimate) - estimate).abs() <= estimate.abs() / 60);
        }
        assert!(compress(Value::MAX) < SURE && expand(SURE - 1) < SURE_ESTIMATE);
        assert_eq!(
            [expand(-SURE), expand(win_at(9))],
            [-SURE_ESTIMATE, win_at(9)]
        );
    }
}
