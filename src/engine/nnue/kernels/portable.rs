//! The kernels in plain Rust. They define what every other set must compute.

use std::array::from_fn;

use bytemuck::cast;

use super::kernel::{Bytes, HEAD_BITS, Kernel, Sums, Words};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        cast([pair; 16])
    }

    #[inline(always)]
    fn widen(self, bytes: Bytes) -> Words {
        from_fn(|lane| bytes[lane].into())
    }

    #[inline(always)]
    fn add(self, left: Words, right: Words) -> Words {
        from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn subtract(self, left: Words, right: Words) -> Words {
        from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words {
        from_fn(|lane| numbers[lane].max(floor).min(ceiling))
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        from_fn(|pair| {
            sums[pair].wrapping_add(product(2 * pair).wrapping_add(product(2 * pair + 1)))
        })
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Words {
        let sums = sums.as_flattened();
        from_fn(|lane| (sums[lane] >> HEAD_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn add_saturating(self, left: Words, right: Words) -> Words {
        from_fn(|lane| left[lane].saturating_add(right[lane]))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words {
        from_fn(|lane| numbers[lane] >> BITS)
    }

    #[inline(always)]
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums {
        let both = |lane: usize| i32::from(numbers[lane]) + i32::from(numbers[lane + 16]);
        from_fn(|lane| sums[lane].wrapping_add(both(lane)))
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        from_fn(|lane| left[lane].wrapping_add(right[lane]))
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        from_fn(|lane| left[lane].wrapping_sub(right[lane]))
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        from_fn(|lane| left[lane].saturating_add(right[lane]))
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        from_fn(|lane| bytes[lane].max(0).min(ceiling))
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        from_fn(|lane| bytes[lane ^ 1])
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words {
        let (unsigned, signed) = (unsigned.as_flattened(), signed.as_flattened());
        let product = |lane: usize| i16::from(unsigned[lane] as u8) * i16::from(signed[lane]);
        from_fn(|pair| product(2 * pair) + product(2 * pair + 1))
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words {
        let mut sums = [0_i16; 32];
        for (unsigned, signed) in unsigned.into_iter().zip(signed) {
            for lane in 0..32 {
                sums[lane] += i16::from(unsigned[lane] as u8) * i16::from(signed[lane]);
            }
        }
        sums
    }
}
