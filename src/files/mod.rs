//! The file system, which the core never touches.

mod weights;
#[cfg(feature = "tools")]
mod whole;

pub(crate) use weights::read_weights;
#[cfg(feature = "tools")]
pub(crate) use whole::write;
