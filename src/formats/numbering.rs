//! Checks the move numbers of a list. They reveal a missing move, which would otherwise swap the
//! colours of all later moves.
//!
//! ```text
//! 1. h8 2. i9 3. i7       a number for each move
//! 1. h8 i9 2. i7          or for each two
//! 1. h8 1... i9 2. i7
//! ```

use anyhow::{Result, ensure};

use crate::rules::MoveNumber;

pub(super) fn check(numbers: &[MoveNumber], turn_count: usize) -> Result<()> {
    let rounds = || numbers.iter().filter(|number| !number.is_reply);
    for (due, MoveNumber { value, .. }) in (1..).zip(rounds()) {
        ensure!(*value == due, "the number {value} comes where {due} is due");
    }
    let turns_per_number = match rounds().nth(1) {
        _ if numbers.iter().any(|number| number.is_reply) => 2,
        Some(second) => second.turns_before.clamp(1, 2),
        None => return Ok(()),
    };
    for number in numbers {
        let due = (number.value as usize)
            .saturating_sub(1)
            .saturating_mul(turns_per_number)
            .saturating_add(number.is_reply.into());
        let (turns, value) = (number.turns_before, number.value);
        ensure!(turns >= due, "a move is missing before the number {value}");
        ensure!(turns <= due, "a move is extra before the number {value}");
    }
    let last = rounds().count();
    ensure!(
        turn_count <= last * turns_per_number,
        "the number {last} has more moves than those before it"
    );
    Ok(())
}
