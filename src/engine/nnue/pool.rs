//! The pool, which sums the features of the whole board, and the features of one cell.

use bytemuck::cast;

use super::kernels::{Kernel, Sums, Words};
use super::network::{FEATURES, PAIR_BITS, POOLED, POOLED_PAIR_BITS, WIDTH};
use super::rows::CellVector;

/// Black's view first.
pub(crate) type Features = [i16; FEATURES];

/// The most that a lane brings into the head.
pub(crate) const MAX_INPUT: i32 = i16::MAX as i32;

/// 32 bits hold the sums of the largest board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pool {
    cells: [Sums; WIDTH / 16],
    pairs: Sums,
}

impl Pool {
    #[inline(always)]
    pub fn add_cells(&mut self, change: &CellVector) {
        for (sum, &lane) in self.cells.as_flattened_mut().iter_mut().zip(change) {
            *sum += i32::from(lane);
        }
    }

    #[inline(always)]
    pub fn add_pairs(&mut self, kernel: impl Kernel, halves: Words) {
        self.pairs = kernel.accumulate(self.pairs, halves);
    }

    /// In the head's unit.
    #[inline(always)]
    pub fn lanes(&self) -> [i32; POOLED] {
        let mut lanes = [0; POOLED];
        lanes[..WIDTH].copy_from_slice(self.cells.as_flattened());
        for (lane, sum) in lanes[WIDTH..].iter_mut().zip(self.pairs) {
            *lane = sum >> POOLED_PAIR_BITS;
        }
        lanes
    }

    /// As the head takes it. On a large, crowded board all lanes shrink by one factor, to fit.
    #[inline(always)]
    pub fn inputs(&self) -> [i16; POOLED] {
        let (mut lanes, mut largest) = (self.lanes(), 0);
        for lane in lanes {
            largest = largest.max(lane);
        }
        if largest > MAX_INPUT {
            let scale = MAX_INPUT * (1 << 16) / largest;
            for lane in &mut lanes {
                *lane = (*lane * scale) >> 16;
            }
        }
        let mut inputs = [0; _];
        for (input, lane) in inputs.iter_mut().zip(lanes) {
            *input = lane as i16;
        }
        inputs
    }
}

#[inline(always)]
pub(crate) fn cell_features(kernel: impl Kernel, vector: &CellVector, products: Words) -> Features {
    let [black, white] = cast(*vector);
    cast([black, white, kernel.shift_right::<PAIR_BITS>(products)])
}

/// Adds `new` less `old` to `change`.
#[inline(always)]
pub(crate) fn add_difference(
    kernel: impl Kernel,
    change: &mut CellVector,
    old: &CellVector,
    new: &CellVector,
) {
    let (change, old, new) = (
        change.as_chunks_mut().0,
        old.as_chunks().0,
        new.as_chunks().0,
    );
    for part in 0..WIDTH / 32 {
        change[part] = kernel.add(change[part], kernel.subtract(new[part], old[part]));
    }
}
