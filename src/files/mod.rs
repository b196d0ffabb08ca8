//! The file system, which the core never touches.

mod weights;
pub(crate) use weights::read_weights;

// The engine alone reads only weights.
#[cfg(feature = "tools")]
mod atomic;
#[cfg(feature = "tools")]
mod data_folder;
#[cfg(feature = "tools")]
mod lock;
#[cfg(feature = "tools")]
mod output;
#[cfg(feature = "tools")]
mod text;
#[cfg(feature = "tools")]
pub(crate) use {
    atomic::{create, unused_path, write},
    data_folder::data_folder,
    lock::{Lock, is_scratch, remove_leftovers},
    output::{FileExists, Output, OutputFolder, OutputWriter, Outputs},
    text::{open_text, read_bytes, read_decoded, read_text},
};
