//! The results file: JSON Lines, with the settings first and then a line for each game.

mod builds;
mod export;
mod game_record;
mod header;
mod merge;
mod note;
mod reader;
mod run_id;
mod writer;

pub(crate) use builds::{BuildHistory, Builds, ChangedBuild, EngineFile};
pub(crate) use export::{to_psq, to_sgf};
pub(crate) use game_record::{GameRecord, GameResult, Reason, quote_stderr};
pub(crate) use merge::{GameSource, MergedResults};
pub(crate) use note::Note;
pub(crate) use reader::ResultsReader;
pub(crate) use run_id::RunId;
pub(crate) use writer::ResultsWriter;
