//! The network's arithmetic, with AVX2 or WebAssembly's SIMD, and the same numbers without.
//!
//! Whatever uses a [`Kernel`] must be inlined into [`with_kernel`] to be fast.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(target_arch = "x86_64")]
use pulp::x86::V3;

use super::network::HEAD_UNIT;
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;

// Each is one register.
pub(crate) type Bytes = [i8; 32];
pub(crate) type Sixteen = [i16; 16];
pub(crate) type Sums = [i32; 8];

#[derive(Clone, Copy)]
pub(crate) enum Processor {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Processor {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = V3::try_new() {
            return Self::Avx2(avx2);
        }
        cfg_select! {
            target_feature = "simd128" => Self::Simd128,
            _ => Self::Portable,
        }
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
            #[cfg(target_feature = "simd128")]
            $crate::engine::nnue::kernels::Processor::Simd128 => {
                let $kernel = $crate::engine::nnue::kernels::Simd128;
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

/// Sums wrap, unless the name says otherwise.
pub(crate) trait Kernel: Copy {
    /// Starts to load something that may not be in the cache.
    #[inline(always)]
    fn prefetch<Content>(self, _: &Content) {}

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

    fn add_saturating(self, left: Sixteen, right: Sixteen) -> Sixteen;

    fn shift_right<const BITS: i32>(self, numbers: Sixteen) -> Sixteen;

    /// Adds each number to the sum in its lane.
    fn accumulate(self, sums: [Sums; 2], numbers: Sixteen) -> [Sums; 2];

    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes;

    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes;

    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes;

    /// To between zero and `ceiling`.
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes;

    /// Both first halves, then both second halves.
    fn transpose(self, pair: [Bytes; 2]) -> [Bytes; 2];

    /// Each byte changes places with its neighbour.
    fn swap_bytes(self, bytes: Bytes) -> Bytes;

    /// The sums of two neighbouring products. They must fit in 16 bits.
    fn multiply_add_bytes(self, unsigned: Bytes, signed: Bytes) -> Sixteen;

    /// In each lane, the sum of four products. They must fit in 16 bits, whatever their signs.
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> [Sixteen; 2];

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

/// Keeps vector loads from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<Content>(pub Content);
