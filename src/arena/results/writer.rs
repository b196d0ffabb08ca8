//! Starts a results file or goes on with one, and appends its games.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Error, Result};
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
        output.write(header_line(run, settings, builds, None)?)?;
        Self::appending(output, BuildHistory::starting_with(builds))
    }

    /// `earlier` has been read to its end. The match may have grown longer.
    pub fn resume(
        output: &'a Output,
        earlier: ResultsReader,
        settings: &MatchSettings,
    ) -> Result<Self> {
        let history = earlier.history.clone();
        let is_header_current =
            earlier.has_id && earlier.settings == *settings && earlier.stopped.is_none();
        if !(is_header_current && earlier.can_be_appended_to()?) {
            replace_header(output, earlier, settings, None)?;
        }
        Self::appending(output, history)
    }

    /// `builds` are the engines' files as they are now.
    pub fn append(&mut self, record: &mut GameRecord, builds: &Builds) -> Result<()> {
        record.changed_builds = self.history.enter(builds);
        let written = self.file.write_all(&to_line(record)?);
        written.with_context(|| failure(self.output))
    }

    /// Records the error that ended the playing, so that a report tells it too.
    pub fn stop(self, error: &Error) -> Result<()> {
        drop(self.file);
        let written = ResultsReader::open(self.output.path())?;
        let settings = written.settings.clone();
        replace_header(self.output, written, &settings, Some(format!("{error:#}")))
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

fn replace_header(
    output: &Output,
    old: ResultsReader,
    settings: &MatchSettings,
    stopped: Option<String>,
) -> Result<()> {
    let mut pieces = output.pieces()?;
    pieces.append(header_line(&old.run, settings, &old.first_builds, stopped)?)?;
    // This also closes the file, which Windows cannot replace while it is open.
    old.copy_games(|line| pieces.append(line + "\n"))?;
    pieces.finish()
}

fn failure(output: &Output) -> String {
    format!("cannot write {}", output.path().display())
}

fn header_line(
    run: &RunId,
    settings: &MatchSettings,
    builds: &Builds,
    stopped: Option<String>,
) -> Result<Vec<u8>> {
    to_line(&Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        run: Some(run.clone()),
        settings,
        builds: builds.clone(),
        stopped,
    })
}

fn to_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
