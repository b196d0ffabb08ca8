//! Pictures as SVG. Lengths are in pixels, and colours are CSS names.

mod axes;
mod picture;

pub(crate) use axes::{Axes, Scale};
pub(crate) use picture::{Anchor, Picture, Spot};
