//! Self-play, its game files, and fitting the network to them.

mod backprop;
mod cells;
mod checkpoint;
mod dataset;
mod factorizer;
mod games;
mod heads;
pub(crate) mod learn;
mod model;
mod openings;
mod rows;
mod samples;
mod selfplay;
mod shampoo;
mod snapshot;
#[cfg(test)]
mod tests;
mod vectors;

pub(crate) use backprop::Loss;
pub(crate) use checkpoint::train;
pub(crate) use dataset::{Dataset, Plan};
pub(crate) use games::Header;
pub(crate) use selfplay::selfplay;
