//! The network's arithmetic, with AVX2 where the processor has it and the same numbers where not.
//!
//! All sums wrap. Whatever uses a [`Kernel`] must be inlined into [`with_kernel`] to be fast.

use std::array::from_fn;

use bytemuck::cast;
#[cfg(target_arch = "x86_64")]
use pulp::x86::V3;

use super::network::HEAD_UNIT;

/// One register.
pub(super) type Sixteen = [i16; 16];
type Sums = [i32; 8];

#[derive(Clone, Copy)]
pub(crate) enum Processor {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
}

impl Processor {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = V3::try_new() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

/// Compiles an expression once for each kind of processor, and runs the one that fits.
macro_rules! with_kernel {
    ($processor:expr, |$kernel:pat_param| $body:expr) => {
        match $processor {
            $crate::engine::nnue::kernels::Processor::Portable => {
                let $kernel = $crate::engine::nnue::kernels::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::engine::nnue::kernels::Processor::Avx2(avx2) => {
                avx2.vectorize($crate::engine::nnue::kernels::once(
                    #[inline(always)]
                    || {
                        let $kernel = avx2;
                        $body
                    },
                ))
            }
        }
    };
}
pub(crate) use with_kernel;

/// Makes a closure one that is called once. Any other is called through a shim, which is not
/// inlined and so not compiled for AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn once<Output, Work: FnOnce() -> Output>(work: Work) -> Work {
    work
}

pub(super) trait Kernel: Copy {
    fn widen(self, bytes: [i8; 16]) -> Sixteen;

    fn repeat(self, pair: [i16; 2]) -> Sixteen;

    fn add(self, left: Sixteen, right: Sixteen) -> Sixteen;

    fn subtract(self, left: Sixteen, right: Sixteen) -> Sixteen;

    fn clamp(self, numbers: Sixteen, floor: i16, ceiling: i16) -> Sixteen;

    /// Adds the products of two neighbouring lanes to each sum.
    fn multiply_add(self, sums: Sums, left: Sixteen, right: Sixteen) -> Sums;

    /// Divides products by [`HEAD_UNIT`], and saturates.
    fn narrow(self, sums: [Sums; 2]) -> Sixteen;

    fn total(self, sums: Sums) -> i32;

    #[inline(always)]
    fn dot<const LENGTH: usize>(self, left: &[i16; LENGTH], right: &[i16; LENGTH]) -> i32 {
        let (left, right) = (left.as_chunks().0, right.as_chunks().0);
        let mut sums = Sums::default();
        for part in 0..LENGTH / 16 {
            sums = self.multiply_add(sums, left[part], right[part]);
        }
        self.total(sums)
    }
}

const HEAD_BITS: i32 = HEAD_UNIT.ilog2() as i32;

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Sixteen {
        cast([pair; 8])
    }

    #[inline(always)]
    fn widen(self, bytes: [i8; 16]) -> Sixteen {
        from_fn(|lane| bytes[lane].into())
    }

    #[inline(always)]
    fn add(self, left: Sixteen, right: Sixteen) -> Sixteen {
        from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn subtract(self, left: Sixteen, right: Sixteen) -> Sixteen {
        from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn clamp(self, numbers: Sixteen, floor: i16, ceiling: i16) -> Sixteen {
        from_fn(|lane| numbers[lane].max(floor).min(ceiling))
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Sixteen, right: Sixteen) -> Sums {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)))
        })
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Sixteen {
        let sums = sums.as_flattened();
        from_fn(|lane| (sums[lane] >> HEAD_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}

#[cfg(target_arch = "x86_64")]
impl Kernel for V3 {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Sixteen {
        cast(self.avx._mm256_set1_epi32(cast(pair)))
    }

    #[inline(always)]
    fn widen(self, bytes: [i8; 16]) -> Sixteen {
        cast(self.avx2._mm256_cvtepi8_epi16(cast(bytes)))
    }

    #[inline(always)]
    fn add(self, left: Sixteen, right: Sixteen) -> Sixteen {
        cast(self.avx2._mm256_add_epi16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn subtract(self, left: Sixteen, right: Sixteen) -> Sixteen {
        cast(self.avx2._mm256_sub_epi16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn clamp(self, numbers: Sixteen, floor: i16, ceiling: i16) -> Sixteen {
        let raised = self
            .avx2
            ._mm256_max_epi16(cast(numbers), self.avx._mm256_set1_epi16(floor));
        cast(
            self.avx2
                ._mm256_min_epi16(raised, self.avx._mm256_set1_epi16(ceiling)),
        )
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Sixteen, right: Sixteen) -> Sums {
        let products = self.avx2._mm256_madd_epi16(cast(left), cast(right));
        cast(self.avx2._mm256_add_epi32(cast(sums), products))
    }

    #[inline(always)]
    fn narrow(self, [low, high]: [Sums; 2]) -> Sixteen {
        let low = self.avx2._mm256_srai_epi32::<HEAD_BITS>(cast(low));
        let high = self.avx2._mm256_srai_epi32::<HEAD_BITS>(cast(high));
        // Packing works within each half of a register, which swaps the two middle quarters.
        let packed = self.avx2._mm256_packs_epi32(low, high);
        cast(self.avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(packed))
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        let [low, high] = cast(sums);
        let four = self.sse2._mm_add_epi32(low, high);
        let two = self
            .sse2
            ._mm_add_epi32(four, self.sse2._mm_shuffle_epi32::<0b11_10>(four));
        let one = self
            .sse2
            ._mm_add_epi32(two, self.sse2._mm_shuffle_epi32::<0b01>(two));
        self.sse2._mm_cvtsi128_si32(one)
    }
}

/// Keeps vector loads from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<Content>(pub Content);

/// Outputs worked out at a time: their sums stay in registers.
const BLOCK: usize = 32;

/// A matrix in the order that it is read: by block of outputs, pair of inputs, and output.
pub(super) struct Layer<const INPUTS: usize, const OUTPUTS: usize>(
    Vec<Aligned<[Sixteen; BLOCK / 8]>>,
);

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    pub fn new(matrix: &[[i16; OUTPUTS]; INPUTS]) -> Self {
        const { assert!(INPUTS.is_multiple_of(2) && OUTPUTS.is_multiple_of(BLOCK)) };
        let blocks = (0..OUTPUTS).step_by(BLOCK).flat_map(|first| {
            matrix.as_chunks::<2>().0.iter().map(move |pair| {
                let weight = |place: usize| pair[place % 2][first + place / 2];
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
        let (pairs, registers) = (inputs.as_chunks::<2>().0, outputs.as_chunks_mut().0);
        for block in 0..OUTPUTS / BLOCK {
            let weights = &self.0[block * INPUTS / 2..][..INPUTS / 2];
            let mut sums = [Sums::default(); BLOCK / 8];
            for pair in 0..INPUTS / 2 {
                let repeated = kernel.repeat(pairs[pair]);
                for (sums, &weights) in sums.iter_mut().zip(&weights[pair].0) {
                    *sums = kernel.multiply_add(*sums, repeated, weights);
                }
            }
            for part in 0..BLOCK / 16 {
                let output = &mut registers[block * BLOCK / 16 + part];
                let sum = kernel.add(*output, kernel.narrow([sums[2 * part], sums[2 * part + 1]]));
                *output = kernel.clamp(sum, floor, i16::MAX);
            }
        }
        outputs
    }
}
