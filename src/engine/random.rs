//! The random number generator of the levels, the arena and the trainer.

/// A named algorithm, so that a seed means the same game in every release of `rand`.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;
