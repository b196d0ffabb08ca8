//! A cache of the network's outputs. Each iteration meets most positions of the one before.
//!
//! A slot is a [`CachedEval`] in one word, then [`TopPolicyMoves`] in three. Threads that race for a slot can
//! pair one position's eval with another's moves, so those moves are only suggestions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::buckets::Buckets;
use super::top_moves::TopPolicyMoves;
use super::value::Value;
use crate::engine::tactics::Danger;

/// ```text
/// bit   0              12       14            15
///       static eval    danger   lacks a VCF   the key's low bits
/// ```
const KEY_SHIFT: u32 = 15;
const LACKS_VCF: u64 = 1 << 14;

/// What is known of a position without a search, if it has no five to parry and no static win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CachedEval {
    /// Less than 2,048 either way.
    pub static_eval: Value,
    pub danger: Danger,
    pub lacks_vcf: bool,
}

impl CachedEval {
    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.static_eval as u16 & 0xfff)
            | (self.danger as u64) << 12
            | u64::from(self.lacks_vcf) << 14
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        use Danger::{Five, FourThree, None, OpenFour};
        Self {
            static_eval: (word as Value) << 20 >> 20,
            danger: [None, FourThree, OpenFour, Five][(word >> 12) as usize % 4],
            lacks_vcf: word & LACKS_VCF != 0,
        }
    }
}

/// The newest position always takes the slot.
pub(super) struct EvalCache {
    pub buckets: Buckets,
}

impl EvalCache {
    pub fn new(bytes: usize) -> Self {
        let buckets = Buckets::new(bytes);
        Self { buckets }
    }

    #[inline]
    fn slot(&self, hash: u64) -> &[AtomicU64; 4] {
        &self.buckets.bucket(hash).as_chunks().0[hash as usize % 2]
    }

    /// The position's slot and its first word.
    #[inline]
    fn find(&self, hash: u64) -> Option<(&[AtomicU64; 4], u64)> {
        let slot = self.slot(hash);
        let word = slot[0].load(Relaxed);
        ((word ^ self.buckets.key(hash) << KEY_SHIFT) >> KEY_SHIFT == 0).then_some((slot, word))
    }

    #[inline]
    pub fn eval(&self, hash: u64) -> Option<CachedEval> {
        self.find(hash).map(|(_, word)| CachedEval::unpack(word))
    }

    #[inline]
    pub fn store(&self, hash: u64, cached: CachedEval) {
        let [first, second, ..] = self.slot(hash);
        second.store(0, Relaxed);
        first.store(self.buckets.key(hash) << KEY_SHIFT | cached.pack(), Relaxed);
    }

    #[inline]
    pub fn note_lack_of_vcf(&self, hash: u64) {
        if let Some(([first, ..], word)) = self.find(hash) {
            first.store(word | LACKS_VCF, Relaxed);
        }
    }

    #[inline]
    pub fn top_moves(&self, hash: u64) -> Option<TopPolicyMoves> {
        let ([_, words @ ..], _) = self.find(hash)?;
        let words = words.each_ref().map(|word| word.load(Relaxed));
        (words[0] != 0).then(|| TopPolicyMoves::from_words(words))
    }

    /// Does nothing unless the position's eval is in the cache.
    #[inline]
    pub fn store_top_moves(&self, hash: u64, top_moves: TopPolicyMoves) {
        if let Some(([_, places @ ..], _)) = self.find(hash) {
            for (place, word) in places.iter().zip(top_moves.to_words()) {
                place.store(word, Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::Cell;
    use crate::engine::search::top_moves::ScoredMove;

    const HASH: u64 = 0x1234_5678_9abc_def0;
    const EVAL: CachedEval = CachedEval {
        static_eval: 0,
        danger: Danger::None,
        lacks_vcf: false,
    };

    #[test]
    fn an_eval_comes_back_whole_until_the_cache_is_cleared() {
        let mut cache = EvalCache::new(0);
        for danger in [Danger::None, Danger::FourThree, Danger::OpenFour] {
            for static_eval in [-2047, -1, 0, 2047] {
                let mut cached = CachedEval {
                    static_eval,
                    danger,
                    ..EVAL
                };
                cache.store(HASH, cached);
                assert_eq!(cache.eval(HASH), Some(cached));
                cache.note_lack_of_vcf(HASH);
                cached.lacks_vcf = true;
                assert_eq!(cache.eval(HASH), Some(cached));
                cache.buckets.clear();
                assert_eq!(cache.eval(HASH), None);
            }
        }
    }

    #[test]
    fn a_position_that_takes_a_slot_inherits_no_moves() {
        let (cache, rival) = (EvalCache::new(0), HASH + 2);
        let top_moves = TopPolicyMoves::among(&mut [ScoredMove::new(Cell::from_index(0), 5)]);
        cache.store(HASH, EVAL);
        cache.store_top_moves(HASH, top_moves);
        assert_eq!(cache.top_moves(HASH), Some(top_moves));
        cache.store(rival, EVAL);
        cache.store_top_moves(HASH, top_moves);
        assert_eq!([HASH, rival].map(|hash| cache.top_moves(hash)), [None; 2]);
    }
}
