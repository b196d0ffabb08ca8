//! The storage of a hash table: cache lines of atomic words, which threads share without locks.

use std::sync::atomic::AtomicU64;

const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = size_of::<Bucket>();
/// The size of a table when memory is short, and the part in use at first.
const MIN_BYTES: usize = 256 << 10;

pub(super) type Bucket = [AtomicU64; BUCKET_WORDS];

pub(super) struct Buckets {
    /// Asked for as zeroed memory, so the system supplies each page only when it is first used.
    words: Box<[AtomicU64]>,
    /// Words skipped so that buckets start on cache lines.
    padding: usize,
    in_use: usize,
    /// Keys change with it, so the table is cleared without being touched.
    epoch: u16,
}

impl Buckets {
    /// As large as `bytes`, or as near as the system allows.
    pub fn new(bytes: usize) -> Self {
        let mut bytes = bytes.max(MIN_BYTES);
        let words = loop {
            match bytemuck::try_zeroed_slice_box::<AtomicU64>(bytes / size_of::<u64>()) {
                Ok(words) => break words,
                Err(()) => bytes /= 2,
            }
        };
        let padding = words.as_ptr().align_offset(BUCKET_BYTES);
        let mut buckets = Self {
            words,
            padding,
            in_use: 0,
            epoch: 1,
        };
        buckets.grow_to(MIN_BYTES);
        buckets
    }

    /// Puts up to `bytes` in use. First use of a page is slow, so a short search does better with
    /// a small part. Growing loses what was stored.
    pub fn grow_to(&mut self, bytes: usize) {
        let capacity = self.words.len() / BUCKET_WORDS - 1;
        let wanted = (bytes / BUCKET_BYTES)
            .checked_next_power_of_two()
            .unwrap_or(capacity);
        self.in_use = self.in_use.max(wanted.min(capacity));
    }

    pub fn clear(&mut self) {
        let Some(epoch) = self.epoch.checked_add(1) else {
            let bytes = size_of_val(&*std::mem::take(&mut self.words));
            *self = Self::new(bytes);
            return;
        };
        (self.epoch, self.in_use) = (epoch, 0);
        self.grow_to(MIN_BYTES);
    }

    #[inline]
    pub fn epoch(&self) -> u16 {
        self.epoch
    }

    /// A position's key until the next clearing.
    #[inline]
    pub fn key(&self, hash: u64) -> u64 {
        hash ^ u64::from(self.epoch).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Chosen by the high bits of the hash.
    #[inline]
    pub fn bucket(&self, hash: u64) -> &Bucket {
        let index = ((u128::from(hash) * self.in_use as u128) >> 64) as usize;
        &self.words[self.padding..].as_chunks().0[index]
    }

    /// Starts to load the bucket, which is seldom in the processor's cache.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket(hash).as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = hash;
    }
}
