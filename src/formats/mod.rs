//! Game files and opening files: bytes in, games out.

mod error;
mod game_file;
mod gomotur;
mod move_list;
pub(crate) mod openings;
mod playok;
pub(crate) mod psq;
mod record;
pub(crate) mod sgf;
mod stated;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod yixin;

pub use error::FormatError;
pub(crate) use error::LARGEST_FILE_MIB;
pub(crate) use game_file::GameFile;
pub(crate) use move_list::is_link;
pub(crate) use record::RuleSource;
pub use record::{Format, ReadOptions, Record};
