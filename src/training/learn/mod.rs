//! `fivestone learn`: self-play, training and gating in one loop, which lives in one folder.
//!
//! ```text
//! cycle:  play games    train on the replay window, at a rate that falls to zero    gate
//! ```
//!
//! All of it is done in rounds of a few seconds. A round depends only on the snapshot and the saved
//! games, so a run goes on exactly after a kill.

mod curve;
mod events;
mod folder;
mod gate;
mod inbox;
mod learner;
mod orders;
mod progress;
mod replay;
mod schedule;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use events::{LearnEvent, LearnStatus};
pub(crate) use gate::GateResult;
pub(crate) use learner::learn;
pub(crate) use progress::{FirstWeights, LearnOptions};
pub(crate) use schedule::{EPOCHS, MAX_NODES, NODES, RunLimits};
pub(crate) use worker::work;
