//! Simultaneous perturbation stochastic approximation (SPSA). An engine with every parameter nudged
//! at random plays one with the opposite nudges, and the parameters move towards the winner.

mod effect_check;
mod parameter;
mod parameter_file;
pub(crate) mod plot;
mod run;

pub(crate) use effect_check::{Effects, find_ignored_parameters};
pub(crate) use parameter::Parameter;
pub(crate) use parameter_file::read_parameters;
pub(crate) use run::{Perturbation, TuningRun};
