//! The network's arithmetic, with the same numbers on every kind of processor.
//!
//! Whatever uses a [`Kernel`] must be inlined into [`with_kernel`] to be fast.

/// Applies an instruction to each `$register` of one or more operands, `$count` to an operand.
#[allow(unused_macros)]
macro_rules! by_registers {
    ([$register:ty; $count:literal], |$($operand:ident),+| $body:expr) => {{
        $(let $operand: [$register; $count] = bytemuck::cast($operand);)+
        let mut results = [<$register as bytemuck::Zeroable>::zeroed(); $count];
        for place in 0..$count {
            $(let $operand = $operand[place];)+
            results[place] = $body;
        }
        bytemuck::cast(results)
    }};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
// A page that needs SIMD to load has no use for it.
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

use super::network::HEAD_UNIT;
#[cfg(not(target_feature = "simd128"))]
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;

pub(crate) type Bytes = [i8; 32];
pub(crate) type Words = [i16; 32];
pub(crate) type Sums = [i32; 16];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Processor {
    #[cfg(not(target_feature = "simd128"))]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Processor {
    /// The fastest that this machine can run.
    pub fn detect() -> Self {
        Self::available()
            .last()
            .expect("the first kind runs anywhere")
    }

    /// From the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(not(target_feature = "simd128"))]
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            // Processors before VNNI lower their clock for the wide registers.
            #[cfg(target_arch = "x86_64")]
            V4::try_new()
                .filter(|_| is_x86_feature_detected!("avx512vnni"))
                .map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
        ];
        kinds.into_iter().flatten()
    }
}

/// Compiles an expression once for each kind of processor, and runs the one that fits.
macro_rules! with_kernel {
    ($processor:expr, |$kernel:pat_param| $body:expr) => {{
        use $crate::engine::nnue::kernels;
        match $processor {
            #[cfg(not(target_feature = "simd128"))]
            kernels::Processor::Portable => {
                let $kernel = kernels::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            kernels::Processor::Avx2(avx2) => with_kernel!(@enable avx2, $kernel, $body),
            #[cfg(target_arch = "x86_64")]
            kernels::Processor::Avx512(avx512) => with_kernel!(@enable avx512, $kernel, $body),
            #[cfg(target_arch = "aarch64")]
            kernels::Processor::Neon(neon) => {
                let $kernel = neon;
                $body
            }
            #[cfg(target_feature = "simd128")]
            kernels::Processor::Simd128 => {
                let $kernel = kernels::Simd128;
                $body
            }
        }
    }};
    (@enable $features:ident, $kernel:pat_param, $body:expr) => {
        $features.vectorize($crate::engine::nnue::kernels::once(
            #[inline(always)]
            || {
                let $kernel = $features;
                $body
            },
        ))
    };
}
pub(crate) use with_kernel;

/// Makes a closure one that is called once. Any other is called through a shim, which is not
/// inlined and so not compiled for the wider registers.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn once<Output, Work: FnOnce() -> Output>(work: Work) -> Work {
    work
}

/// Sums wrap, unless the name says otherwise.
pub(crate) trait Kernel: Copy {
    /// Starts to load something that may not be in the cache.
    #[inline(always)]
    fn prefetch<Content>(self, _: &Content) {}

    fn widen(self, bytes: Bytes) -> Words;

    fn repeat(self, pair: [i16; 2]) -> Words;

    fn add(self, left: Words, right: Words) -> Words;

    fn subtract(self, left: Words, right: Words) -> Words;

    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words;

    /// Adds the products of two neighbouring lanes to each sum.
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums;

    /// Divides products by [`HEAD_UNIT`], and saturates.
    fn narrow(self, sums: [Sums; 2]) -> Words;

    fn total(self, sums: Sums) -> i32;

    fn add_saturating(self, left: Words, right: Words) -> Words;

    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words;

    /// Adds both halves of the numbers to the sums.
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums;

    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes;

    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes;

    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes;

    /// To between zero and `ceiling`.
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes;

    /// Both first halves, then both second halves.
    #[inline(always)]
    fn transpose(self, pair: [Bytes; 2]) -> [Bytes; 2] {
        let [a, b, c, d]: [[i8; 16]; 4] = bytemuck::cast(pair);
        bytemuck::cast([a, c, b, d])
    }

    /// Each byte changes places with its neighbour.
    fn swap_bytes(self, bytes: Bytes) -> Bytes;

    /// The sums of two neighbouring products. They must fit in 16 bits.
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words;

    /// In each lane, the sum of four products. They must fit in 16 bits, whatever their signs.
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words;

    #[inline(always)]
    fn dot<const LENGTH: usize>(self, left: &[i16; LENGTH], right: &[i16; LENGTH]) -> i32 {
        let (left, right) = (left.as_chunks().0, right.as_chunks().0);
        let mut sums = Sums::default();
        for part in 0..LENGTH / 32 {
            sums = self.multiply_add(sums, left[part], right[part]);
        }
        self.total(sums)
    }
}

const HEAD_BITS: i32 = HEAD_UNIT.ilog2() as i32;

/// Keeps vector loads from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<Content>(pub Content);
