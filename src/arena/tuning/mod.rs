//! SPSA: an engine with every parameter nudged at random plays one with the opposite nudges, and
//! the parameters move towards the winner.

mod parameter_file;
mod parameters;
pub(crate) mod plot;
mod probe;
mod run;

pub(crate) use parameter_file::read_parameters;
pub(crate) use parameters::Parameter;
pub(crate) use probe::{Finding, probe};
pub(crate) use run::{Run, Trial};
