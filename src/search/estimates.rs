//! The network's latest answers. Each pass of a search meets many leaves of the one before.

use super::value::Value;

/// Small enough to stay in the processor's cache.
const SLOTS: usize = 1 << 15;

/// A slot holds 16 bits of the hash above the value. Another position's estimate is taken about
/// once in 65,536 misses, which is harmless: no estimate proves anything.
pub(super) struct Estimates(Box<[u32; SLOTS]>);

impl Estimates {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn get_or(&mut self, hash: u64, evaluate: impl FnOnce() -> Value) -> Value {
        let (slot, check) = (&mut self.0[hash as usize % SLOTS], (hash >> 48) as u32);
        if *slot >> 16 != check {
            *slot = check << 16 | u32::from(evaluate() as u16);
        }
        Value::from(*slot as i16)
    }
}
