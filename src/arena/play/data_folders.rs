//! A folder for each engine's own files, which it keeps from game to game, as at Gomocup.
//!
//! They lie beside the run's file, under a name with the run's id. So a run that goes on finds
//! them again, and no engine is given a folder that holds anything else.

use std::path::{self, Path};

use anyhow::{Context, Result};
use fxhash::FxHashMap;

use crate::arena::results::RunId;
use crate::arena::settings::{MatchSettings, Player};
use crate::files::{OutputFolder, Outputs};

#[derive(Default)]
pub(crate) struct DataFolders {
    /// By the engine's name. They are absolute, since an engine may run in another folder.
    paths: FxHashMap<String, String>,
    /// Dropping them removes those that stayed empty, so their parent is last.
    _claims: Vec<OutputFolder>,
}

impl DataFolders {
    /// Only the engines of a league get any.
    pub fn claim(
        outputs: &Outputs,
        beside: &Path,
        run: &RunId,
        settings: &MatchSettings,
    ) -> Result<Self> {
        if settings.league.is_none() {
            return Ok(Self::default());
        }
        let name = format!("engine-data-{}", file_name(&run.to_string()));
        let parent = path::absolute(beside)?.with_file_name(name);
        let (mut paths, mut claims) = (FxHashMap::default(), vec![outputs.folder(&parent)?]);
        for (number, player) in (1..).zip(&settings.players) {
            // The number keeps names apart that differ only in their case or punctuation.
            let path = parent.join(format!("{number}-{}", file_name(&player.name)));
            let text = path
                .to_str()
                .filter(|text| !text.contains(char::is_control));
            let text = text.with_context(|| format!("{path:?} cannot be sent as INFO folder"))?;
            paths.insert(player.name.clone(), text.to_owned());
            claims.insert(0, outputs.folder(&path)?);
        }
        Ok(Self {
            paths,
            _claims: claims,
        })
    }

    pub(super) fn of(&self, player: &Player) -> Option<&str> {
        self.paths.get(&player.name).map(String::as_str)
    }
}

fn file_name(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}
