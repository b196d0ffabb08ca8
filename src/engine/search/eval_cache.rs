//! What the network has said of positions. Each iteration meets most positions of the one before.
//!
//! A slot is an [`Outlook`] in one word, then [`Favourites`] in three. Threads that race for a slot
//! can pair one position's outlook with another's favourites, so those are only suggestions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::buckets::Buckets;
use super::favourites::Favourites;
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
pub(super) struct Outlook {
    /// Less than 2,048 either way.
    pub static_eval: Value,
    pub danger: Danger,
    pub lacks_vcf: bool,
}

impl Outlook {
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
pub(super) struct EvalCache(Buckets);

impl EvalCache {
    pub fn new(bytes: usize) -> Self {
        Self(Buckets::new(bytes))
    }

    pub fn grow_to(&mut self, bytes: usize) {
        self.0.grow_to(bytes);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.0.prefetch(hash);
    }

    #[inline]
    fn slot(&self, hash: u64) -> &[AtomicU64; 4] {
        &self.0.bucket(hash).as_chunks().0[hash as usize % 2]
    }

    /// The position's slot and its first word.
    #[inline]
    fn find(&self, hash: u64) -> Option<(&[AtomicU64; 4], u64)> {
        let slot = self.slot(hash);
        let word = slot[0].load(Relaxed);
        ((word ^ self.0.key(hash) << KEY_SHIFT) >> KEY_SHIFT == 0).then_some((slot, word))
    }

    #[inline]
    pub fn outlook(&self, hash: u64) -> Option<Outlook> {
        self.find(hash).map(|(_, word)| Outlook::unpack(word))
    }

    #[inline]
    pub fn store(&self, hash: u64, outlook: Outlook) {
        let [first, second, ..] = self.slot(hash);
        second.store(0, Relaxed);
        first.store(self.0.key(hash) << KEY_SHIFT | outlook.pack(), Relaxed);
    }

    #[inline]
    pub fn note_lack_of_vcf(&self, hash: u64) {
        if let Some(([first, ..], word)) = self.find(hash) {
            first.store(word | LACKS_VCF, Relaxed);
        }
    }

    #[inline]
    pub fn favourites(&self, hash: u64) -> Option<Favourites> {
        let ([_, words @ ..], _) = self.find(hash)?;
        let words = words.each_ref().map(|word| word.load(Relaxed));
        (words[0] != 0).then(|| Favourites::from_words(words))
    }

    /// They are kept only beside the position's outlook.
    #[inline]
    pub fn note_favourites(&self, hash: u64, favourites: Favourites) {
        if let Some(([_, places @ ..], _)) = self.find(hash) {
            for (place, word) in places.iter().zip(favourites.to_words()) {
                place.store(word, Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::Cell;
    use crate::engine::search::favourites::Ranked;

    const HASH: u64 = 0x1234_5678_9abc_def0;
    const OUTLOOK: Outlook = Outlook {
        static_eval: 0,
        danger: Danger::None,
        lacks_vcf: false,
    };

    #[test]
    fn an_outlook_comes_back_whole_until_the_cache_is_cleared() {
        let mut cache = EvalCache::new(0);
        for danger in [Danger::None, Danger::FourThree, Danger::OpenFour] {
            for static_eval in [-2047, -1, 0, 2047] {
                let mut outlook = Outlook {
                    static_eval,
                    danger,
                    ..OUTLOOK
                };
                cache.store(HASH, outlook);
                assert_eq!(cache.outlook(HASH), Some(outlook));
                cache.note_lack_of_vcf(HASH);
                outlook.lacks_vcf = true;
                assert_eq!(cache.outlook(HASH), Some(outlook));
                cache.clear();
                assert_eq!(cache.outlook(HASH), None);
            }
        }
    }

    #[test]
    fn a_position_that_takes_a_slot_inherits_no_favourites() {
        let (cache, rival) = (EvalCache::new(0), HASH + 2);
        let favourites = Favourites::among(&mut [Ranked::new(Cell::from_index(0), 5)]);
        cache.store(HASH, OUTLOOK);
        cache.note_favourites(HASH, favourites);
        assert_eq!(cache.favourites(HASH), Some(favourites));
        cache.store(rival, OUTLOOK);
        cache.note_favourites(HASH, favourites);
        assert_eq!([HASH, rival].map(|hash| cache.favourites(hash)), [None; 2]);
    }
}
