//! Self-play, its game files, and fitting the network to them.

mod backprop;
mod cells;
mod checkpoint;
mod dataset;
mod factorizer;
mod games;
mod model;
mod network;
mod openings;
mod samples;
mod selfplay;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use checkpoint::Checkpoints;
pub(crate) use dataset::{Dataset, Plan};
pub(crate) use games::Header;
pub(crate) use selfplay::selfplay;
