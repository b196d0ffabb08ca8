//! `fivestone learn`: self-play, training and gating in one loop, which lives in one folder.
//!
//! ```text
//! cycle:  round round round ... round   the learning rate falls to zero    gate
//! round:  train on the replay window, while more games are played with the weights so far
//! ```
//!
//! A round depends only on the snapshot and the saved games, so a run goes on exactly after a kill.

mod curve;
mod events;
mod folder;
mod gate;
mod inbox;
mod learner;
mod orders;
mod progress;
mod replay;
mod round;
mod schedule;
#[cfg(test)]
mod tests;
mod trainer;
mod worker;

pub(crate) use events::{Event, Status};
pub(crate) use gate::GateResult;
pub(crate) use learner::learn;
pub(crate) use progress::{Origin, Request};
pub(crate) use schedule::{Bounds, MOST_NODES};
pub(crate) use worker::work;
