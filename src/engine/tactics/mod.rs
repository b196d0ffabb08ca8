//! Sound answers about threats: static wins, forced replies and a quick VCF. Whatever is called a
//! win here holds against every defence.

mod replies;
#[cfg(test)]
mod tests;
mod vcf;
mod wins;

pub(crate) use replies::{Danger, five_parries, fours, replies};
pub(crate) use vcf::{can_start_vcf, in_line, is_useful_four, vcf, vcf_within};
pub(crate) use wins::{Win, static_win};
