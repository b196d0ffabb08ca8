//! The file system, which the core never touches.

#[cfg(feature = "tools")]
mod data_folder;
#[cfg(feature = "tools")]
mod lock;
#[cfg(feature = "tools")]
mod output;
#[cfg(feature = "tools")]
mod text;
mod weights;
#[cfg(feature = "tools")]
mod whole;

#[cfg(feature = "tools")]
pub(crate) use data_folder::data_folder;
#[cfg(feature = "tools")]
pub(crate) use lock::{Lock, is_scratch, remove_leftovers};
#[cfg(feature = "tools")]
pub(crate) use output::{Output, OutputFolder, Outputs, Pieces};
#[cfg(feature = "tools")]
pub(crate) use text::{open_text, read_bytes, read_decoded, read_text};
pub(crate) use weights::read_weights;
#[cfg(feature = "tools")]
pub(crate) use whole::{create, unused_path, write};
