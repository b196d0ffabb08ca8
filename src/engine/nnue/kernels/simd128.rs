//! The kernels in WebAssembly's SIMD. Its registers are half as wide, so each step takes two.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{Bytes, HEAD_BITS, Kernel, Sixteen, Sums};

type Halves = [v128; 2];

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

/// Applies an instruction to both halves of one or two operands.
macro_rules! by_halves {
    (|$($operand:ident),+| $body:expr) => {{
        $(let $operand: Halves = cast($operand);)+
        cast::<Halves, _>(from_fn(|half| {
            $(let $operand = $operand[half];)+
            $body
        }))
    }};
}

impl Kernel for Simd128 {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Sixteen {
        cast([i32x4_splat(cast(pair)); 2])
    }

    #[inline(always)]
    fn widen(self, bytes: [i8; 16]) -> Sixteen {
        cast([
            i16x8_extend_low_i8x16(cast(bytes)),
            i16x8_extend_high_i8x16(cast(bytes)),
        ])
    }

    #[inline(always)]
    fn add(self, left: Sixteen, right: Sixteen) -> Sixteen {
        by_halves!(|left, right| i16x8_add(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: Sixteen, right: Sixteen) -> Sixteen {
        by_halves!(|left, right| i16x8_sub(left, right))
    }

    #[inline(always)]
    fn clamp(self, numbers: Sixteen, floor: i16, ceiling: i16) -> Sixteen {
        by_halves!(|numbers| i16x8_min(
            i16x8_max(numbers, i16x8_splat(floor)),
            i16x8_splat(ceiling)
        ))
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Sixteen, right: Sixteen) -> Sums {
        by_halves!(|sums, left, right| i32x4_add(sums, i32x4_dot_i16x8(left, right)))
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Sixteen {
        let shift = |sums| i32x4_shr(sums, HEAD_BITS as u32);
        let pairs: [Halves; 2] = cast(sums);
        cast(pairs.map(|[low, high]| i16x8_narrow_i32x4(shift(low), shift(high))))
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        let [low, high] = cast(sums);
        let four = i32x4_add(low, high);
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    }

    #[inline(always)]
    fn add_saturating(self, left: Sixteen, right: Sixteen) -> Sixteen {
        by_halves!(|left, right| i16x8_add_sat(left, right))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Sixteen) -> Sixteen {
        by_halves!(|numbers| i16x8_shr(numbers, BITS as u32))
    }

    #[inline(always)]
    fn accumulate(self, sums: [Sums; 2], numbers: Sixteen) -> [Sums; 2] {
        let (sums, numbers): ([Halves; 2], Halves) = (cast(sums), cast(numbers));
        cast::<[Halves; 2], _>(from_fn(|half| {
            [
                i32x4_add(sums[half][0], i32x4_extend_low_i16x8(numbers[half])),
                i32x4_add(sums[half][1], i32x4_extend_high_i16x8(numbers[half])),
            ]
        }))
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_halves!(|left, right| i8x16_add(left, right))
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_halves!(|left, right| i8x16_sub(left, right))
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        by_halves!(|left, right| i8x16_add_sat(left, right))
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        by_halves!(|bytes| i8x16_min(i8x16_max(bytes, i8x16_splat(0)), i8x16_splat(ceiling)))
    }

    #[inline(always)]
    fn transpose(self, pair: [Bytes; 2]) -> [Bytes; 2] {
        let [a, b, c, d]: [v128; 4] = cast(pair);
        cast([a, c, b, d])
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        by_halves!(|bytes| v128_or(u16x8_shl(bytes, 8), u16x8_shr(bytes, 8)))
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: Bytes, signed: Bytes) -> Sixteen {
        by_halves!(|unsigned, signed| {
            let [even, odd] = even_and_odd_products(unsigned, signed);
            i16x8_add(even, odd)
        })
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> [Sixteen; 2] {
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
