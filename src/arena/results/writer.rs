//! Starts a results file or goes on with one, and appends its games.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Error, Result};
use serde::Serialize;

use super::builds::{BuildHistory, Builds};
use super::game_record::GameRecord;
use super::header::Header;
use super::reader::ResultsReader;
use super::run_id::RunId;
use crate::arena::settings::MatchSettings;
use crate::files::Output;

pub(crate) struct ResultsWriter<'a> {
    output: &'a Output,
    file: File,
    pub history: BuildHistory,
}

impl<'a> ResultsWriter<'a> {
    pub fn start(
        output: &'a Output,
        run: &RunId,
        settings: &MatchSettings,
        builds: &Builds,
    ) -> Result<Self> {
        output.write(to_line(&Header::new(run, settings, builds))?)?;
        Self::appending(output, BuildHistory::starting_with(builds))
    }

    /// `earlier` has been read to its end. The match may have grown longer.
    pub fn resume(
        output: &'a Output,
        earlier: ResultsReader,
        settings: &MatchSettings,
    ) -> Result<Self> {
        let history = earlier.history.clone();
        let old = &earlier.header;
        let is_current = old.run.is_some() && old.settings == *settings && old.stopped.is_none();
        if !(is_current && earlier.can_be_appended_to()?) {
            let header = Header::new(&earlier.run, settings, &old.builds);
            replace_header(output, earlier, &header)?;
        }
        Self::appending(output, history)
    }

    /// `builds` are the engines' files as they are now.
    pub fn append(&mut self, record: &mut GameRecord, builds: &Builds) -> Result<()> {
        record.changed_builds = self.history.update(builds);
        let written = self.file.write_all(&to_line(record)?);
        written.with_context(|| failure(self.output))
    }

    /// Records the error that stopped the match, so that a report repeats it.
    pub fn stop(self, error: &Error) -> Result<()> {
        drop(self.file);
        let written = ResultsReader::open(self.output.path())?;
        let mut header = written.header.clone();
        header.stopped = Some(format!("{error:#}"));
        replace_header(self.output, written, &header)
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

fn replace_header(output: &Output, old: ResultsReader, header: &Header) -> Result<()> {
    let mut writer = output.writer()?;
    writer.append(to_line(header)?)?;
    // This also closes the file, which Windows cannot replace while it is open.
    old.copy_games(|line| writer.append(line + "\n"))?;
    writer.finish()
}

fn failure(output: &Output) -> String {
    format!("cannot write {}", output.path().display())
}

fn to_line(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
