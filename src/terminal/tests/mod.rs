//! Whole games through the interface: keys and clicks go in, and the screen is read.

mod contests;
mod games;
mod saves;
mod screens;
mod user;
mod viewer;
