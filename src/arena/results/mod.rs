//! The results file: JSON Lines, with the settings first and then a line for each game.

mod builds;
mod game_record;
mod header;
mod merge;
mod reader;
mod run_id;
mod writer;

pub(crate) use crate::formats::results::{Note, Reason, Winner};
pub(crate) use builds::{BuildHistory, Builds, ChangedBuild, EngineFile};
pub(crate) use game_record::{GameRecord, quote_stderr};
pub(crate) use merge::{GameSource, MergedResults};
pub(crate) use reader::ResultsReader;
pub(crate) use run_id::RunId;
pub(crate) use writer::ResultsWriter;
