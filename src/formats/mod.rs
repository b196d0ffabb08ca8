//! Game files and opening files: bytes in, games out.

mod error;
mod game_file;
mod gomotur;
mod link;
mod move_list;
mod numbering;
#[cfg(feature = "tools")]
pub(crate) mod openings;
mod parsed_game;
mod playok;
pub(crate) mod psq;
mod read_options;
mod record;
pub(crate) mod sgf;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod title;
mod unsupported;
mod yixin;

pub use error::FormatError;
pub use read_options::ReadOptions;
#[cfg(any(feature = "tools", feature = "messages"))]
pub(crate) use record::RuleSource;
pub use record::{Format, Record};
#[cfg(feature = "tools")]
pub(crate) use {
    error::MAX_FILE_MIB,
    game_file::{GameFile, Games},
    link::is_link,
};
