//! Plays games between engine processes.
//!
//! The [`Referee`] keeps the board, and asks each engine for its moves through a [`connection`].
//! A connection speaks the protocol with a [`process`], and holds the engine to its limits.

mod answers;
mod build_watcher;
mod connection;
mod data_folders;
mod limit_check;
mod logs;
mod memory;
mod process;
mod process_group;
mod referee;
mod stopwatch;
mod transcript;

pub(crate) use build_watcher::BuildWatcher;
pub(crate) use data_folders::DataFolders;
pub(crate) use limit_check::{IgnoredLimit, LimitCheck};
pub(crate) use logs::Logs;
pub(crate) use referee::{FailedStart, Referee, Reply};
