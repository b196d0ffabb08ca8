//! A complete search for a VCF or a VCT (victory by continuous fours, or threats).
//!
//! `vcf` finds the threats, `zone` lists the defences to one, and `tree` searches those by proof
//! numbers. The network (`edges`) and `master` (`guide`) decide only the order of the moves.
//! Stones are never removed, so no position can lead back to itself.

mod costs;
mod edges;
mod goals;
mod guide;
mod hints;
mod node;
mod options;
mod proof;
mod proof_writer;
mod report;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod vcf;
mod zone;

pub use goals::solve;
pub(crate) use goals::solve_with;
pub use options::{Attack, Goal, SolveOptions};
pub use proof::{Proof, ProofStep};
pub use report::{Solution, SolveReport};
