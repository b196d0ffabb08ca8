//! The kernels in ARM's NEON.

use std::arch::aarch64::{int8x16_t, int16x8_t, int32x4_t};
use std::array::from_fn;

use bytemuck::cast;
use pulp::aarch64::Neon;

use super::kernel::{Bytes, HEAD_BITS, Kernel, Sums, Words};

impl Kernel for Neon {
    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        cast([self.neon.vdupq_n_s32(cast(pair)); 4])
    }

    #[inline(always)]
    fn widen(self, bytes: Bytes) -> Words {
        cast(cast::<_, [int8x16_t; 2]>(bytes).map(|half| widen_signed(self, half)))
    }

    #[inline(always)]
    fn add(self, left: Words, right: Words) -> Words {
        by_registers!([int16x8_t; 4], |left, right| self
            .neon
            .vaddq_s16(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: Words, right: Words) -> Words {
        by_registers!([int16x8_t; 4], |left, right| self
            .neon
            .vsubq_s16(left, right))
    }

    #[inline(always)]
    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words {
        let (floor, ceiling) = (self.neon.vdupq_n_s16(floor), self.neon.vdupq_n_s16(ceiling));
        by_registers!([int16x8_t; 4], |numbers| {
            self.neon
                .vminq_s16(self.neon.vmaxq_s16(numbers, floor), ceiling)
        })
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums {
        let neon = self.neon;
        by_registers!([int16x8_t; 4], |sums, left, right| {
            let low = neon.vmull_s16(neon.vget_low_s16(left), neon.vget_low_s16(right));
            let pairs = neon.vpaddq_s32(low, neon.vmull_high_s16(left, right));
            cast(neon.vaddq_s32(cast(sums), pairs))
        })
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Words {
        let quarters: [int32x4_t; 8] = cast(sums);
        cast(quarters.map(|sums| self.neon.vqshrn_n_s32::<HEAD_BITS>(sums)))
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        let (neon, [a, b, c, d]) = (self.neon, cast(sums));
        neon.vaddvq_s32(neon.vaddq_s32(neon.vaddq_s32(a, b), neon.vaddq_s32(c, d)))
    }

    #[inline(always)]
    fn add_saturating(self, left: Words, right: Words) -> Words {
        by_registers!([int16x8_t; 4], |left, right| self
            .neon
            .vqaddq_s16(left, right))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words {
        by_registers!([int16x8_t; 4], |numbers| self
            .neon
            .vshrq_n_s16::<BITS>(numbers))
    }

    #[inline(always)]
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums {
        let (neon, mut sums): (_, [[int32x4_t; 2]; 2]) = (self.neon, cast(sums));
        for (index, quarter) in cast::<_, [int16x8_t; 4]>(numbers).into_iter().enumerate() {
            let [low, high] = &mut sums[index % 2];
            *low = neon.vaddw_s16(*low, neon.vget_low_s16(quarter));
            *high = neon.vaddw_high_s16(*high, quarter);
        }
        cast(sums)
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([int8x16_t; 2], |left, right| self
            .neon
            .vaddq_s8(left, right))
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([int8x16_t; 2], |left, right| self
            .neon
            .vsubq_s8(left, right))
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        by_registers!([int8x16_t; 2], |left, right| self
            .neon
            .vqaddq_s8(left, right))
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        let (floor, ceiling) = (self.neon.vdupq_n_s8(0), self.neon.vdupq_n_s8(ceiling));
        by_registers!([int8x16_t; 2], |bytes| {
            self.neon
                .vminq_s8(self.neon.vmaxq_s8(bytes, floor), ceiling)
        })
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        by_registers!([int8x16_t; 2], |bytes| self.neon.vrev16q_s8(bytes))
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words {
        by_registers!([int8x16_t; 4], |unsigned, signed| {
            let [low, high] = products(self, unsigned, signed);
            cast(self.neon.vpaddq_s16(low, high))
        })
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words {
        let mut sums = [0; _];
        for part in 0..4 {
            let [unsigned, signed]: [[int8x16_t; 2]; 2] = cast([unsigned[part], signed[part]]);
            let halves: [_; 2] = from_fn(|half| products(self, unsigned[half], signed[half]));
            sums = self.add(sums, cast(halves));
        }
        sums
    }
}

#[inline(always)]
fn widen_signed(Neon { neon }: Neon, bytes: int8x16_t) -> [int16x8_t; 2] {
    [
        neon.vmovl_s8(neon.vget_low_s8(bytes)),
        neon.vmovl_high_s8(bytes),
    ]
}

/// There is no instruction that multiplies unsigned bytes by signed ones.
#[inline(always)]
fn products(kernel: Neon, unsigned: int8x16_t, signed: int8x16_t) -> [int16x8_t; 2] {
    let (neon, unsigned, signed) = (kernel.neon, cast(unsigned), widen_signed(kernel, signed));
    [
        neon.vmulq_s16(cast(neon.vmovl_u8(neon.vget_low_u8(unsigned))), signed[0]),
        neon.vmulq_s16(cast(neon.vmovl_high_u8(unsigned)), signed[1]),
    ]
}
