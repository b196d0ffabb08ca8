//! Deferred moves, as in simplified ABDADA: a thread claims the move that it is searching, and the
//! others leave that move until last. A lost or mistaken claim only changes the order of the moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

pub(super) struct Claims(Box<[AtomicU64; SLOTS]>);

/// Lasts until it is dropped.
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// `None` if another thread is searching the move that leads to this `hash`.
    #[inline]
    pub fn take(&self, hash: u64) -> Option<Claim<'_>> {
        let slot = &self.0[hash as usize % SLOTS];
        (slot.swap(hash, Relaxed) != hash).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_claimed_by_one_thread_at_a_time() {
        let claims = Claims::new();
        let hash = 0x1234_5678_9abc;
        let claim = claims.take(hash);
        assert!(claim.is_some());
        assert!(claims.take(hash + 1).is_some());
        for _ in 0..2 {
            assert!(claims.take(hash).is_none());
        }
        drop(claim);
        assert!(claims.take(hash).is_some());
    }
}
