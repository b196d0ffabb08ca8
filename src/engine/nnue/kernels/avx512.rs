//! The kernels in AVX-512. Bytes come 32 at a time, so AVX2 does for them.

use bytemuck::cast;
use pulp::x86::V4;

use super::kernel::{Bytes, HEAD_BITS, Kernel, Sums, Words};

impl Kernel for V4 {
    #[inline(always)]
    fn prefetch<Content>(self, content: &Content) {
        (*self).prefetch(content);
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        cast(self.avx512f._mm512_set1_epi32(cast(pair)))
    }

    #[inline(always)]
    fn widen(self, bytes: Bytes) -> Words {
        cast(self.avx512bw._mm512_cvtepi8_epi16(cast(bytes)))
    }

    #[inline(always)]
    fn add(self, left: Words, right: Words) -> Words {
        cast(self.avx512bw._mm512_add_epi16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn subtract(self, left: Words, right: Words) -> Words {
        cast(self.avx512bw._mm512_sub_epi16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words {
        let (base, words) = (self.avx512f, self.avx512bw);
        let raised = words._mm512_max_epi16(cast(numbers), base._mm512_set1_epi16(floor));
        cast(words._mm512_min_epi16(raised, base._mm512_set1_epi16(ceiling)))
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums {
        let products = self.avx512bw._mm512_madd_epi16(cast(left), cast(right));
        cast(self.avx512f._mm512_add_epi32(cast(sums), products))
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Words {
        const BITS: u32 = HEAD_BITS as u32;
        let (base, [low, high]) = (self.avx512f, cast(sums));
        cast([
            base._mm512_cvtsepi32_epi16(base._mm512_srai_epi32::<BITS>(low)),
            base._mm512_cvtsepi32_epi16(base._mm512_srai_epi32::<BITS>(high)),
        ])
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        self.avx512f._mm512_reduce_add_epi32(cast(sums))
    }

    #[inline(always)]
    fn add_saturating(self, left: Words, right: Words) -> Words {
        cast(self.avx512bw._mm512_adds_epi16(cast(left), cast(right)))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words {
        let bits = self.sse2._mm_cvtsi32_si128(BITS);
        cast(self.avx512bw._mm512_sra_epi16(cast(numbers), bits))
    }

    #[inline(always)]
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums {
        let (base, [low, high]) = (self.avx512f, cast(numbers));
        let both = base._mm512_add_epi32(
            base._mm512_cvtepi16_epi32(low),
            base._mm512_cvtepi16_epi32(high),
        );
        cast(base._mm512_add_epi32(cast(sums), both))
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        (*self).add_bytes(left, right)
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        (*self).subtract_bytes(left, right)
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        (*self).add_bytes_saturating(left, right)
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        (*self).clip_bytes(bytes, ceiling)
    }

    #[inline(always)]
    fn transpose(self, pair: [Bytes; 2]) -> [Bytes; 2] {
        (*self).transpose(pair)
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        (*self).swap_bytes(bytes)
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words {
        cast(
            self.avx512bw
                ._mm512_maddubs_epi16(cast(unsigned), cast(signed)),
        )
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words {
        (*self).multiply_bytes(unsigned, signed)
    }
}
