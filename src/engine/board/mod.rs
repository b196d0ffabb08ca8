//! The fast board: tables of line patterns, and the position that keeps them up to date.

pub(crate) mod pattern;
mod position;

pub(crate) use position::{Cell, CellSet, MAX_PLY, Position};
