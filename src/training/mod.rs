//! Self-play, its game files, and fitting the network to them.

mod cells;
mod checkpoint;
mod games;
mod kinship;
mod lessons;
mod model;
mod network;
mod openings;
mod selfplay;
mod student;
#[cfg(test)]
mod tests;
mod train;
mod vectors;

pub(crate) use checkpoint::Checkpoints;
pub(crate) use games::Header;
pub(crate) use selfplay::selfplay;
pub(crate) use train::{Course, Plan};
