//! A window is what the network sees of a line: the four cells to either side of a centre, in one
//! side's view. A window and its mirror image have the same number.

use std::sync::LazyLock;

use super::key::{self, Key};
use crate::rules::Side;

/// The cells of half a window up to its wall, nearest first. Black stands for the viewer.
pub(crate) type Arm = Vec<Option<Side>>;

/// The halves of up to four cells are the first of all halves.
const ARMS: usize = key::STARTS[Windows::RADIUS + 1];
const ARM_SPAN: usize = ARMS.next_power_of_two();

/// Numbers every window, for every rule.
pub(crate) struct Windows {
    /// By half key.
    arms: [u8; key::HALF_SPAN],
    /// By two arms: the number in Black's view, then in White's.
    numbers: [[[u16; 2]; ARM_SPAN]; ARM_SPAN],
}

impl Windows {
    pub const RADIUS: usize = 4;
    pub const COUNT: usize = ARMS * (ARMS + 1) / 2;

    pub fn table() -> &'static Self {
        static TABLE: LazyLock<Box<Windows>> = LazyLock::new(Windows::build);
        &TABLE
    }

    /// In the order of their numbers.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub fn all() -> impl Iterator<Item = [Arm; 2]> {
        let arm = |half| key::half_contents(half).collect();
        (0..ARMS).flat_map(move |high| (0..=high).map(move |low| [arm(high), arm(low)]))
    }

    fn build() -> Box<Self> {
        let mut table = Box::new(Self {
            arms: [0; _],
            numbers: [[[0; 2]; _]; _],
        });
        for half in 0..key::HALVES {
            table.arms[half] = key::half_of(key::half_contents(half).take(Self::RADIUS)) as u8;
        }
        let for_white: [usize; ARMS] = std::array::from_fn(|arm| {
            key::half_of(key::half_contents(arm).map(|cell| cell.map(|side| !side)))
        });
        let number = |first: usize, second: usize| {
            let (high, low) = (first.max(second), first.min(second));
            (high * (high + 1) / 2 + low) as u16
        };
        for first in 0..ARMS {
            for second in 0..ARMS {
                table.numbers[first][second] = [
                    number(first, second),
                    number(for_white[first], for_white[second]),
                ];
            }
        }
        table
    }

    /// The number in Black's view, then in White's.
    #[inline(always)]
    pub fn of(&self, key: Key) -> [u16; 2] {
        let [after, before] = key.halves();
        let arm = |half: usize| usize::from(self.arms[half]) % ARM_SPAN;
        self.numbers[arm(after)][arm(before)]
    }
}
