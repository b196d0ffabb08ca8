//! The kernels in WebAssembly's SIMD.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::kernel::{Bytes, HEAD_BITS, Kernel, Sums, Words};

type Halves = [v128; 2];

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl Kernel for Simd128 {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        cast([i32x4_splat(cast(pair)); 4])
    }

    #[inline(always)]
    fn widen(self, bytes: Bytes) -> Words {
        let widen = |half| [i16x8_extend_low_i8x16(half), i16x8_extend_high_i8x16(half)];
        cast(cast::<_, Halves>(bytes).map(widen))
    }

    #[inline(always)]
    fn add(self, left: Words, right: Words) -> Words {
        by_registers!([v128; 4], |left, right| i16x8_add(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: Words, right: Words) -> Words {
        by_registers!([v128; 4], |left, right| i16x8_sub(left, right))
    }

    #[inline(always)]
    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words {
        let (floor, ceiling) = (i16x8_splat(floor), i16x8_splat(ceiling));
        by_registers!([v128; 4], |numbers| {
            i16x8_min(i16x8_max(numbers, floor), ceiling)
        })
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums {
        by_registers!([v128; 4], |sums, left, right| {
            i32x4_add(sums, i32x4_dot_i16x8(left, right))
        })
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Words {
        let shift = |sums| i32x4_shr(sums, HEAD_BITS as u32);
        let pairs: [Halves; 4] = cast(sums);
        cast(pairs.map(|[low, high]| i16x8_narrow_i32x4(shift(low), shift(high))))
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        let [a, b, c, d] = cast(sums);
        let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    }

    #[inline(always)]
    fn add_saturating(self, left: Words, right: Words) -> Words {
        by_registers!([v128; 4], |left, right| i16x8_add_sat(left, right))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words {
        by_registers!([v128; 4], |numbers| i16x8_shr(numbers, BITS as u32))
    }

    #[inline(always)]
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums {
        let mut sums: [Halves; 2] = cast(sums);
        for (index, quarter) in cast::<_, [v128; 4]>(numbers).into_iter().enumerate() {
            let [low, high] = &mut sums[index % 2];
            *low = i32x4_add(*low, i32x4_extend_low_i16x8(quarter));
            *high = i32x4_add(*high, i32x4_extend_high_i16x8(quarter));
        }
        cast(sums)
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([v128; 2], |left, right| i8x16_add(left, right))
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([v128; 2], |left, right| i8x16_sub(left, right))
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([v128; 2], |left, right| i8x16_add_sat(left, right))
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        by_registers!([v128; 2], |bytes| {
            i8x16_min(i8x16_max(bytes, i8x16_splat(0)), i8x16_splat(ceiling))
        })
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        by_registers!([v128; 2], |bytes| {
            v128_or(u16x8_shl(bytes, 8), u16x8_shr(bytes, 8))
        })
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words {
        by_registers!([v128; 4], |unsigned, signed| {
            let [even, odd] = even_and_odd_products(unsigned, signed);
            i16x8_add(even, odd)
        })
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words {
        let (unsigned, signed): ([Halves; 4], [Halves; 4]) = (cast(unsigned), cast(signed));
        cast::<[Halves; 2], _>(from_fn(|half| {
            let [mut even, mut odd] = [i16x8_splat(0); 2];
            for part in 0..4 {
                let products = even_and_odd_products(unsigned[part][half], signed[part][half]);
                (even, odd) = (i16x8_add(even, products[0]), i16x8_add(odd, products[1]));
            }
            [
                i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(even, odd),
                i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(even, odd),
            ]
        }))
    }
}

/// There is no instruction that multiplies unsigned bytes by signed ones.
#[inline(always)]
fn even_and_odd_products(unsigned: v128, signed: v128) -> Halves {
    [
        i16x8_mul(
            v128_and(unsigned, u16x8_splat(0xff)),
            i16x8_shr(i16x8_shl(signed, 8), 8),
        ),
        i16x8_mul(u16x8_shr(unsigned, 8), i16x8_shr(signed, 8)),
    ]
}
