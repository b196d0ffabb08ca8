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
pub(crate) const SURE: Value = 600;
/// The lower levels' estimates stay within this, well clear of the proven range.
pub(crate) const LARGEST_ESTIMATE: Value = 8_000;

/// The side to move makes five `plies` after the root.
pub(crate) const fn win_at(plies: usize) -> Value {
    MATE - plies as Value
}

pub(crate) const fn loss_at(plies: usize) -> Value {
    -win_at(plies)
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

pub(crate) fn from_score(score: Score) -> Value {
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
