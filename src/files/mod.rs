//! The file system, which the core never touches.

#[cfg(feature = "tools")]
mod whole;

#[cfg(feature = "tools")]
pub(crate) use whole::write;
