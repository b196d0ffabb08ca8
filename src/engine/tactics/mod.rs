//! Sound answers about threats: static wins, forced replies, VCF and the VCT solver. Whatever is
//! called a win here holds against every defence.

mod replies;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
mod vcf;
mod wins;

pub(crate) use replies::{Danger, five_parries, fours, replies};
pub(crate) use vcf::{can_start_vcf, vcf, vcf_within};
pub(crate) use wins::{Win, static_win};
