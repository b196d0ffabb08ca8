//! SPSA: an engine with every parameter nudged at random plays one with the opposite nudges, and
//! the parameters move towards the winner.

mod parameters;
pub(crate) mod plot;
mod run;

pub(crate) use parameters::Parameter;
pub(crate) use run::{Run, Trial};
