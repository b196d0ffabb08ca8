//! Self-play, its game files, and fitting the evaluation to them.

mod games;
mod model;
mod selfplay;
mod train;

pub(crate) use games::Header;
pub(crate) use selfplay::selfplay;
pub(crate) use train::{Plan, train};
