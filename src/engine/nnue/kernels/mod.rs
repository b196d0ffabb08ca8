//! The network's arithmetic, with the same numbers on every kind of processor.
//!
//! Whatever uses a [`Kernel`] must be inlined into [`with_kernel`] to be fast.

/// Applies an instruction to each `$register` of one or more operands, `$count` to an operand.
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
macro_rules! by_registers {
    ([$register:ty; $count:literal], |$($operand:ident),+| $body:expr) => {{
        $(let $operand: [$register; $count] = bytemuck::cast($operand);)+
        let mut results = [<$register as bytemuck::Zeroable>::zeroed(); $count];
        for index in 0..$count {
            $(let $operand = $operand[index];)+
            results[index] = $body;
        }
        bytemuck::cast(results)
    }};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
#[cfg(target_arch = "aarch64")]
mod neon;
// A browser without SIMD cannot load the module at all, so there the plain code is left out.
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

pub(crate) use kernel::{Aligned, Bytes, Kernel, Sums, Words};
#[cfg(not(target_feature = "simd128"))]
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;

#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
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

impl InstructionSet {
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
    ($instructions:expr, |$kernel:pat_param| $body:expr) => {{
        use $crate::engine::nnue::kernels;
        match $instructions {
            #[cfg(not(target_feature = "simd128"))]
            kernels::InstructionSet::Portable => {
                let $kernel = kernels::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            kernels::InstructionSet::Avx2(avx2) => with_kernel!(@enable avx2, $kernel, $body),
            #[cfg(target_arch = "x86_64")]
            kernels::InstructionSet::Avx512(avx512) => with_kernel!(@enable avx512, $kernel, $body),
            #[cfg(target_arch = "aarch64")]
            kernels::InstructionSet::Neon(neon) => {
                let $kernel = neon;
                $body
            }
            #[cfg(target_feature = "simd128")]
            kernels::InstructionSet::Simd128 => {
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
