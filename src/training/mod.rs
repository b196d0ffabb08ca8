//! Self-play, its game files, and training the network on them.

mod backprop;
mod cells;
mod checksum;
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
mod train;
mod trainer;
mod vectors;

pub(crate) use backprop::{Loss, MeanLoss};
pub(crate) use games::GamesHeader;
pub(crate) use selfplay::selfplay;
pub(crate) use train::{TrainOptions, train};
