//! The kernels in AVX2.

use std::arch::x86_64::{__m128i, __m256i, _MM_HINT_T0};

use bytemuck::cast;
use pulp::x86::V3;

use super::kernel::{Bytes, HEAD_BITS, Kernel, Sums, Words};

impl Kernel for V3 {
    #[inline(always)]
    fn prefetch<Content>(self, content: &Content) {
        self.sse
            ._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(content).cast());
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Words {
        cast([self.avx._mm256_set1_epi32(cast(pair)); 2])
    }

    #[inline(always)]
    fn widen(self, bytes: Bytes) -> Words {
        let (avx2, [low, high]) = (self.avx2, cast(bytes));
        cast([
            avx2._mm256_cvtepi8_epi16(low),
            avx2._mm256_cvtepi8_epi16(high),
        ])
    }

    #[inline(always)]
    fn add(self, left: Words, right: Words) -> Words {
        by_registers!([__m256i; 2], |left, right| self
            .avx2
            ._mm256_add_epi16(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: Words, right: Words) -> Words {
        by_registers!([__m256i; 2], |left, right| self
            .avx2
            ._mm256_sub_epi16(left, right))
    }

    #[inline(always)]
    fn clamp(self, numbers: Words, floor: i16, ceiling: i16) -> Words {
        let floor = self.avx._mm256_set1_epi16(floor);
        let ceiling = self.avx._mm256_set1_epi16(ceiling);
        by_registers!([__m256i; 2], |numbers| {
            let raised = self.avx2._mm256_max_epi16(numbers, floor);
            self.avx2._mm256_min_epi16(raised, ceiling)
        })
    }

    #[inline(always)]
    fn multiply_add(self, sums: Sums, left: Words, right: Words) -> Sums {
        by_registers!([__m256i; 2], |sums, left, right| {
            let products = self.avx2._mm256_madd_epi16(left, right);
            self.avx2._mm256_add_epi32(sums, products)
        })
    }

    #[inline(always)]
    fn narrow(self, sums: [Sums; 2]) -> Words {
        let (avx2, [a, b, c, d]): (_, [__m256i; 4]) = (self.avx2, cast(sums));
        let (low, high) = ([a, c], [b, d]);
        by_registers!([__m256i; 2], |low, high| {
            let low = avx2._mm256_srai_epi32::<HEAD_BITS>(low);
            let packed = avx2._mm256_packs_epi32(low, avx2._mm256_srai_epi32::<HEAD_BITS>(high));
            // Packing works within each half of a register, which swaps the two middle quarters.
            avx2._mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
        })
    }

    #[inline(always)]
    fn total(self, sums: Sums) -> i32 {
        let (sse2, [low, high]) = (self.sse2, cast(sums));
        let [low, high] = cast(self.avx2._mm256_add_epi32(low, high));
        let four = sse2._mm_add_epi32(low, high);
        let two = sse2._mm_add_epi32(four, sse2._mm_shuffle_epi32::<0b11_10>(four));
        sse2._mm_cvtsi128_si32(sse2._mm_add_epi32(two, sse2._mm_shuffle_epi32::<0b01>(two)))
    }

    #[inline(always)]
    fn add_saturating(self, left: Words, right: Words) -> Words {
        by_registers!([__m256i; 2], |left, right| self
            .avx2
            ._mm256_adds_epi16(left, right))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, numbers: Words) -> Words {
        by_registers!([__m256i; 2], |numbers| self
            .avx2
            ._mm256_srai_epi16::<BITS>(numbers))
    }

    #[inline(always)]
    fn accumulate(self, sums: Sums, numbers: Words) -> Sums {
        let (avx2, mut sums): (_, [__m256i; 2]) = (self.avx2, cast(sums));
        for (index, quarter) in cast::<_, [__m128i; 4]>(numbers).into_iter().enumerate() {
            let sum = &mut sums[index % 2];
            *sum = avx2._mm256_add_epi32(*sum, avx2._mm256_cvtepi16_epi32(quarter));
        }
        cast(sums)
    }

    #[inline(always)]
    fn add_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        cast(self.avx2._mm256_add_epi8(cast(left), cast(right)))
    }

    #[inline(always)]
    fn subtract_bytes(self, left: Bytes, right: Bytes) -> Bytes {
        cast(self.avx2._mm256_sub_epi8(cast(left), cast(right)))
    }

    #[inline(always)]
    fn add_bytes_saturating(self, left: Bytes, right: Bytes) -> Bytes {
        cast(self.avx2._mm256_adds_epi8(cast(left), cast(right)))
    }

    #[inline(always)]
    fn clip_bytes(self, bytes: Bytes, ceiling: i8) -> Bytes {
        let (avx, avx2) = (self.avx, self.avx2);
        let raised = avx2._mm256_max_epi8(cast(bytes), avx._mm256_setzero_si256());
        cast(avx2._mm256_min_epi8(raised, avx._mm256_set1_epi8(ceiling)))
    }

    #[inline(always)]
    fn transpose(self, pair: [Bytes; 2]) -> [Bytes; 2] {
        let [first, second] = cast(pair);
        cast([
            self.avx2._mm256_permute2x128_si256::<0x20>(first, second),
            self.avx2._mm256_permute2x128_si256::<0x31>(first, second),
        ])
    }

    #[inline(always)]
    fn swap_bytes(self, bytes: Bytes) -> Bytes {
        const ORDER: [[u8; 16]; 2] = [[1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]; 2];
        cast(self.avx2._mm256_shuffle_epi8(cast(bytes), cast(ORDER)))
    }

    #[inline(always)]
    fn multiply_add_bytes(self, unsigned: [Bytes; 2], signed: [Bytes; 2]) -> Words {
        by_registers!([__m256i; 2], |unsigned, signed| {
            self.avx2._mm256_maddubs_epi16(unsigned, signed)
        })
    }

    #[inline(always)]
    fn multiply_bytes(self, unsigned: [Bytes; 4], signed: [Bytes; 4]) -> Words {
        let avx2 = self.avx2;
        let [mut low, mut high] = [self.avx._mm256_setzero_si256(); 2];
        // The instruction adds neighbouring products, so two registers at a time are interleaved.
        for first in [0, 2] {
            let [a, b] = cast([unsigned[first], unsigned[first + 1]]);
            let [c, d] = cast([signed[first], signed[first + 1]]);
            let (ab, cd) = (
                avx2._mm256_unpacklo_epi8(a, b),
                avx2._mm256_unpacklo_epi8(c, d),
            );
            low = avx2._mm256_add_epi16(low, avx2._mm256_maddubs_epi16(ab, cd));
            let (ab, cd) = (
                avx2._mm256_unpackhi_epi8(a, b),
                avx2._mm256_unpackhi_epi8(c, d),
            );
            high = avx2._mm256_add_epi16(high, avx2._mm256_maddubs_epi16(ab, cd));
        }
        cast(self.transpose(cast([low, high])))
    }
}
