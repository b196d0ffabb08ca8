//! Game files and opening files: bytes in, games out.

mod error;
pub(crate) mod openings;
pub(crate) mod psq;
mod record;
pub(crate) mod sgf;
mod sgf_reader;
mod stated;
pub(crate) mod text;

pub use error::FormatError;
pub(crate) use error::LARGEST_FILE_MIB;
pub(crate) use record::RuleSource;
pub use record::{Format, ReadOptions, Record};
