//! The network's latest answers. Each pass of a search meets many leaves of the one before.

use super::value::Value;

/// Small enough to stay in the processor's cache.
const SLOTS: usize = 1 << 15;

/// A slot holds 16 bits of the hash, 15 of the estimate, and one that says that fours do not win.
/// About one miss in 65,536 passes for a hit, which is harmless: neither proves anything.
pub(super) struct Estimates(Box<[u32; SLOTS]>);

impl Estimates {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn get_or(&mut self, hash: u64, evaluate: impl FnOnce() -> Value) -> Value {
        let (slot, check) = (&mut self.0[hash as usize % SLOTS], (hash >> 48) as u32);
        if *slot >> 16 != check {
            *slot = check << 16 | u32::from((evaluate() << 1) as u16);
        }
        Value::from(*slot as i16) >> 1
    }

    /// Only for the position whose estimate was last asked for.
    #[inline]
    pub fn fours_fail(&self, hash: u64) -> bool {
        self.0[hash as usize % SLOTS] & 1 != 0
    }

    #[inline]
    pub fn note_that_fours_fail(&mut self, hash: u64) {
        self.0[hash as usize % SLOTS] |= 1;
    }
}
