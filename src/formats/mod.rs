//! The game tree, game files and opening files: bytes in, trees out.

mod decoder;
mod error;
mod game_file;
mod gomotur;
pub(crate) mod link;
mod move_list;
mod numbering;
#[cfg(feature = "tools")]
pub(crate) mod openings;
mod parsed_game;
mod playok;
mod pos;
pub(crate) mod psq;
mod read_options;
mod record;
mod renlib;
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) mod results;
mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod title;
#[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
pub(crate) mod tree;
mod unsupported;
mod yixin;

pub use error::FormatError;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use game_file::GameFile;
pub use read_options::ReadOptions;
pub use record::{Format, Record};
#[cfg(feature = "tools")]
pub(crate) use {error::MAX_FILE_MIB, move_list::is_typed_move, record::RuleSource};
