//! The random numbers that a position's hash is made of.

use super::cell::Cell;
use crate::rules::{Rule, Size, Stone};

/// SplitMix64's output function: fixed here, since every machine must give the same bench count.
const fn scramble(number: u64) -> u64 {
    let mut bits = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

static STONES: [u64; 3 * Cell::COUNT] = {
    let mut keys = [0; _];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scramble(index as u64);
        index += 1;
    }
    keys
};

pub(super) const WHITE_TO_MOVE: u64 = scramble(STONES.len() as u64);

#[inline]
pub(super) fn stone(cell: Cell, stone: Stone) -> u64 {
    STONES[stone as usize * Cell::COUNT + cell.index()]
}

/// Differs by size and rule, so that what is remembered of one game never answers for another.
pub(super) fn empty_board(size: Size, rule: Rule) -> u64 {
    let [width, height, code] = [size.width(), size.height(), rule.code()].map(u64::from);
    scramble(width << 16 | height << 24 | code << 32)
}
