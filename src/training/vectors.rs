//! Arithmetic on short arrays of floats, eight at a time.

use std::array::from_fn;

#[cfg(target_arch = "x86_64")]
use {
    bytemuck::cast,
    pulp::x86::{V3, V4},
};

use crate::engine::nnue::kernels::Portable;

type F32x8 = [f32; 8];

pub(super) trait Floats: Copy {
    #[inline(always)]
    fn fused_add(self, sums: F32x8, left: F32x8, right: F32x8) -> F32x8 {
        from_fn(|lane| sums[lane] + left[lane] * right[lane])
    }

    #[inline(always)]
    fn sum(self, sums: F32x8) -> f32 {
        sums.iter().sum()
    }

    /// `numbers` where `gates` is above zero and below `top`, and elsewhere zero.
    #[inline(always)]
    fn gate(self, numbers: F32x8, gates: F32x8, top: f32) -> F32x8 {
        from_fn(|lane| {
            if gates[lane] > 0.0 && gates[lane] < top {
                numbers[lane]
            } else {
                0.0
            }
        })
    }

    #[inline(always)]
    fn add_scaled<const LENGTH: usize>(
        self,
        sum: &mut [f32; LENGTH],
        scale: f32,
        part: &[f32; LENGTH],
    ) {
        let (sum, part) = (sum.as_chunks_mut().0, part.as_chunks().0);
        for index in 0..LENGTH / 8 {
            sum[index] = self.fused_add(sum[index], [scale; 8], part[index]);
        }
    }

    #[inline(always)]
    fn add_all<const LENGTH: usize>(self, sum: &mut [f32; LENGTH], part: &[f32; LENGTH]) {
        self.add_scaled(sum, 1.0, part);
    }

    /// Lane by lane.
    #[inline(always)]
    fn add_products<const LENGTH: usize>(
        self,
        sum: &mut [f32; LENGTH],
        left: &[f32; LENGTH],
        right: &[f32; LENGTH],
    ) {
        let (sum, left, right) = (
            sum.as_chunks_mut().0,
            left.as_chunks().0,
            right.as_chunks().0,
        );
        for index in 0..LENGTH / 8 {
            sum[index] = self.fused_add(sum[index], left[index], right[index]);
        }
    }

    #[inline(always)]
    fn dot_floats<const LENGTH: usize>(self, left: &[f32; LENGTH], right: &[f32; LENGTH]) -> f32 {
        let (left, right) = (left.as_chunks().0, right.as_chunks().0);
        let mut sums = [0.0; 8];
        for index in 0..LENGTH / 8 {
            sums = self.fused_add(sums, left[index], right[index]);
        }
        self.sum(sums)
    }

    /// What a rectifier that gave `gates`, and clips at `top`, lets through of `numbers`.
    #[inline(always)]
    fn gated<const LENGTH: usize>(
        self,
        mut numbers: [f32; LENGTH],
        gates: &[f32; LENGTH],
        top: f32,
    ) -> [f32; LENGTH] {
        let (parts, gates) = (numbers.as_chunks_mut().0, gates.as_chunks().0);
        for index in 0..LENGTH / 8 {
            parts[index] = self.gate(parts[index], gates[index], top);
        }
        numbers
    }

    #[inline(always)]
    fn relu<const LENGTH: usize>(self, numbers: [f32; LENGTH]) -> [f32; LENGTH] {
        self.gated(numbers, &numbers, f32::INFINITY)
    }

    /// Adds the product of `inputs` and `matrix` to `bias`.
    #[inline(always)]
    fn forward<const INPUTS: usize, const OUTPUTS: usize>(
        self,
        inputs: &[f32; INPUTS],
        matrix: &[[f32; OUTPUTS]; INPUTS],
        mut bias: [f32; OUTPUTS],
    ) -> [f32; OUTPUTS] {
        for input in 0..INPUTS {
            self.add_scaled(&mut bias, inputs[input], &matrix[input]);
        }
        bias
    }

    /// Adds to the gradients of the inputs and of the matrix, given that of the outputs. Every
    /// input comes from a rectifier, so one that is zero passes nothing back.
    #[inline(always)]
    fn backward<const INPUTS: usize, const OUTPUTS: usize>(
        self,
        (inputs, grad_inputs): (&[f32; INPUTS], &mut [f32; INPUTS]),
        (matrix, grad_matrix): (&[[f32; OUTPUTS]; INPUTS], &mut [[f32; OUTPUTS]; INPUTS]),
        grad_outputs: [f32; OUTPUTS],
    ) {
        for input in 0..INPUTS {
            if inputs[input] > 0.0 {
                self.add_scaled(&mut grad_matrix[input], inputs[input], &grad_outputs);
                grad_inputs[input] += self.dot_floats(&matrix[input], &grad_outputs);
            }
        }
    }
}

#[inline(always)]
pub(super) fn floats<Number: Copy + Into<f32>, const LENGTH: usize>(
    numbers: &[Number; LENGTH],
) -> [f32; LENGTH] {
    let mut floats = [0.0; LENGTH];
    for (float, &number) in floats.iter_mut().zip(numbers) {
        *float = number.into();
    }
    floats
}

/// The nearest whole number, up to `limit` either way. Unlike a cast, this vectorises.
#[inline(always)]
pub(super) fn nearest(number: f32, limit: f32) -> i32 {
    // Floats of this size are whole numbers, one apart.
    const OFFSET: f32 = (3 << 22) as f32;
    (number.clamp(-limit, limit) + OFFSET)
        .to_bits()
        .wrapping_sub(OFFSET.to_bits()) as i32
}

impl Floats for Portable {}

#[cfg(target_arch = "x86_64")]
impl Floats for V3 {
    #[inline(always)]
    fn fused_add(self, sums: F32x8, left: F32x8, right: F32x8) -> F32x8 {
        cast(self.mul_add_f32x8(cast(left), cast(right), cast(sums)))
    }

    #[inline(always)]
    fn sum(self, sums: F32x8) -> f32 {
        pulp::Simd::reduce_sum_f32s(self, cast(sums))
    }

    #[inline(always)]
    fn gate(self, numbers: F32x8, gates: F32x8, top: f32) -> F32x8 {
        let (zero, gates) = (self.splat_f32x8(0.0), cast(gates));
        let kept = self.select_f32x8(self.cmp_gt_f32x8(gates, zero), cast(numbers), zero);
        cast(self.select_f32x8(self.cmp_lt_f32x8(gates, self.splat_f32x8(top)), kept, zero))
    }
}

#[cfg(target_arch = "x86_64")]
impl Floats for V4 {
    #[inline(always)]
    fn fused_add(self, sums: F32x8, left: F32x8, right: F32x8) -> F32x8 {
        (*self).fused_add(sums, left, right)
    }

    #[inline(always)]
    fn sum(self, sums: F32x8) -> f32 {
        (*self).sum(sums)
    }

    #[inline(always)]
    fn gate(self, numbers: F32x8, gates: F32x8, top: f32) -> F32x8 {
        (*self).gate(numbers, gates, top)
    }
}

/// The compiler vectorises the plain code.
#[cfg(target_arch = "aarch64")]
impl Floats for pulp::aarch64::Neon {}
