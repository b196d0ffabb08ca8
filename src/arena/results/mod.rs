//! The results file: JSON Lines, with the settings first and then a line for each game.

mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub(crate) use self::reader::ResultsReader;
pub(crate) use self::writer::Writer;
use super::builds::Builds;
use super::run_id::RunId;

const FORMAT: &str = "fivestone-results";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header<S> {
    format: String,
    version: u32,
    /// Release 0.1 wrote none.
    run: Option<RunId>,
    settings: S,
    /// As they were when the match began.
    #[serde(default)]
    builds: Builds,
    /// The error that ended the playing, until the match goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}
