//! The vector operations that each instruction set must provide.

use crate::engine::nnue::network::HEAD_UNIT;

pub(crate) type Bytes = [i8; 32];
pub(crate) type Words = [i16; 32];
pub(crate) type Sums = [i32; 16];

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

pub(super) const HEAD_BITS: i32 = HEAD_UNIT.ilog2() as i32;

/// Keeps vector loads from straddling cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<Content>(pub Content);
