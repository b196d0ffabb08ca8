//! Keeps the rooms on disk, in redb.

mod file;
mod tables;
#[cfg(test)]
mod tests;
mod thread;

pub(crate) use file::Database;
pub(super) use file::is_data_folder;
pub(super) use thread::DatabaseThread;
