//! A dense layer of the head.

use std::array::from_fn;

use bytemuck::cast;

use super::kernels::{Aligned, Kernel, Sums, Words};

/// Outputs worked out at a time: their sums stay in registers.
const BLOCK: usize = 32;

/// A matrix in the order that it is read: by block of outputs, pair of inputs, and output.
pub(super) struct Layer<const INPUTS: usize, const OUTPUTS: usize>(
    Vec<Aligned<[Words; BLOCK / 16]>>,
);

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    pub fn new(matrix: &[[i16; OUTPUTS]; INPUTS]) -> Self {
        const { assert!(INPUTS.is_multiple_of(2) && OUTPUTS.is_multiple_of(BLOCK)) };
        let blocks = (0..OUTPUTS).step_by(BLOCK).flat_map(|first| {
            matrix.as_chunks::<2>().0.iter().map(move |pair| {
                let weight = |index: usize| pair[index % 2][first + index / 2];
                Aligned(cast::<[i16; 2 * BLOCK], _>(from_fn(weight)))
            })
        });
        Self(blocks.collect())
    }

    /// Outputs below `floor` become `floor`.
    #[inline(always)]
    pub fn apply(
        &self,
        kernel: impl Kernel,
        inputs: &[i16; INPUTS],
        bias: &[i16; OUTPUTS],
        floor: i16,
    ) -> [i16; OUTPUTS] {
        let mut outputs = *bias;
        let (pairs, blocks) = (inputs.as_chunks::<2>().0, outputs.as_chunks_mut().0);
        for (block, outputs) in blocks.iter_mut().enumerate() {
            let weights = &self.0[block * INPUTS / 2..][..INPUTS / 2];
            let mut sums = [Sums::default(); BLOCK / 16];
            for pair in 0..INPUTS / 2 {
                let repeated = kernel.repeat(pairs[pair]);
                for (sums, &weights) in sums.iter_mut().zip(&weights[pair].0) {
                    *sums = kernel.multiply_add(*sums, repeated, weights);
                }
            }
            let sum = kernel.add_saturating(*outputs, kernel.narrow(sums));
            *outputs = kernel.clamp(sum, floor, i16::MAX);
        }
        outputs
    }
}
