//! A cache of static evals. Each iteration meets many leaves of the one before.

use super::value::Value;

/// Small enough to stay in the processor's cache.
const SLOTS: usize = 1 << 15;

/// A slot holds 16 bits of the hash, 15 of the static eval, and one that says there is no VCF.
/// About one miss in 65,536 passes for a hit, which is harmless: neither proves anything.
pub(super) struct EvalCache(Box<[u32; SLOTS]>);

impl EvalCache {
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

    /// Only for the position whose static eval was last asked for.
    #[inline]
    pub fn has_no_vcf(&self, hash: u64) -> bool {
        self.0[hash as usize % SLOTS] & 1 != 0
    }

    #[inline]
    pub fn note_no_vcf(&mut self, hash: u64) {
        self.0[hash as usize % SLOTS] |= 1;
    }
}
