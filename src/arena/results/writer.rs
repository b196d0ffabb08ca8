//! Starts a results file or goes on with one, and appends its games.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};
use serde::Serialize;

use super::reader::ResultsReader;
use super::{FORMAT, Header, VERSION};
use crate::arena::builds::{BuildHistory, Builds};
use crate::arena::game_record::GameRecord;
use crate::arena::run_id::RunId;
use crate::arena::settings::MatchSettings;
use crate::files::Output;

pub(crate) struct Writer<'a> {
    output: &'a Output,
    file: File,
    pub history: BuildHistory,
}

impl<'a> Writer<'a> {
    pub fn start(
        output: &'a Output,
        run: &RunId,
        settings: &MatchSettings,
        builds: &Builds,
    ) -> Result<Self> {
        output.write(header_line(run, settings, builds)?)?;
        Self::appending(output, BuildHistory::starting_with(builds))
    }

    /// `earlier` has been read to its end. The match may have grown longer.
    pub fn resume(
        output: &'a Output,
        earlier: ResultsReader,
        settings: &MatchSettings,
    ) -> Result<Self> {
        let history = earlier.history.clone();
        if !earlier.can_be_appended_to()? || !earlier.has_id || earlier.settings != *settings {
            let mut pieces = output.pieces()?;
            pieces.append(header_line(&earlier.run, settings, &earlier.first_builds)?)?;
            // This also closes the file, which Windows cannot replace while it is open.
            earlier.copy_games(|line| pieces.append(line + "\n"))?;
            pieces.finish()?;
        }
        Self::appending(output, history)
    }

    /// `builds` are the engines' files as they are now.
    pub fn append(&mut self, record: &mut GameRecord, builds: &Builds) -> Result<()> {
        record.changed_builds = self.history.enter(builds);
        let written = self.file.write_all(&to_line(record)?);
        written.with_context(|| failure(self.output))
    }

    fn appending(output: &'a Output, history: BuildHistory) -> Result<Self> {
        let file = File::options().append(true).open(output.path());
        let file = file.with_context(|| failure(output))?;
        Ok(Self {
            output,
            file,
            history,
        })
    }
}

fn failure(output: &Output) -> String {
    format!("cannot write {}", output.path().display())
}

fn header_line(run: &RunId, settings: &MatchSettings, builds: &Builds) -> Result<Vec<u8>> {
    to_line(&Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        run: Some(run.clone()),
        settings,
        builds: builds.clone(),
    })
}

fn to_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
