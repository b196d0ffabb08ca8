//! The first line of a results file.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::builds::Builds;
use super::run_id::RunId;
use crate::arena::settings::MatchSettings;
use crate::formats::results::{FORMAT, VERSION};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header<Settings = MatchSettings> {
    format: String,
    version: u32,
    /// Release 0.1 wrote none.
    pub run: Option<RunId>,
    pub settings: Settings,
    /// As they were when the match began.
    #[serde(default)]
    pub builds: Builds,
    /// The error that stopped the match, until it goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

impl Header {
    pub fn new(run: &RunId, settings: &MatchSettings, builds: &Builds) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            run: Some(run.clone()),
            settings: settings.clone(),
            builds: builds.clone(),
            stopped: None,
        }
    }

    pub fn parse(line: &str) -> Result<Self> {
        // The version is checked first, since another one may have other settings.
        let foreign = "this is not the first line of a results file";
        let Header::<Value> {
            format, version, ..
        } = serde_json::from_str(line).context(foreign)?;
        ensure!(format == FORMAT, foreign);
        ensure!(
            version == VERSION,
            "the file has version {version}, and this program reads version {VERSION}"
        );
        let header: Self = serde_json::from_str(line)?;
        header.settings.check()?;
        Ok(header)
    }
}
