//! Games and openings as files.

pub(crate) mod openings;
pub(crate) mod psq;
pub(crate) mod sgf;
pub(crate) mod sgf_reader;
pub(crate) mod text;
