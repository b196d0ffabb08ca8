//! The one policy for the files that a user names as outputs.
//!
//! A run claims every path before it starts its work. It replaces a file only if it wrote that
//! file itself, if the file is a picture that Fivestone drew, or if the user forces it. It never
//! replaces one of its own inputs.

mod folder;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};

pub(crate) use self::folder::OutputFolder;
use super::atomic::Draft;
use super::lock::{Lock, cannot_write, folder_of};

/// How every picture from the `svg` module begins. A picture that was saved by an editor begins
/// differently, and so is not replaced.
const PICTURE_START: &[u8] = br#"<svg font-family="sans-serif" font-size="13" height=""#;

/// An output would replace a file that this run may replace only by force.
#[derive(Debug, thiserror::Error)]
#[error("{} exists", .0.display())]
pub(crate) struct FileExists(PathBuf);

/// Hands out the outputs of one run.
pub(crate) struct Outputs {
    force: bool,
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    pub fn new(force: bool, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned());
        Self {
            force,
            inputs: inputs.collect(),
            claimed: Vec::new(),
        }
    }

    /// A file that must not exist yet.
    pub fn file(&mut self, path: &Path) -> Result<Output> {
        self.claim(path, self.force)
    }

    /// An SVG picture, which may replace one that Fivestone drew.
    pub fn picture(&mut self, path: &Path) -> Result<Output> {
        self.claim(path, self.force || is_our_picture(path))
    }

    /// A file from which the run can resume. If it exists, the caller must check that it belongs to
    /// this run before writing to it.
    pub fn resumable(&mut self, path: &Path) -> Result<Output> {
        let output = self.claim(path, true)?;
        let is_plain = output.lock.is_some();
        ensure!(is_plain, "{}: it is not a plain file", cannot_write(path));
        Ok(output)
    }

    fn claim(&mut self, path: &Path, may_replace: bool) -> Result<Output> {
        let name = path.display();
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            !path.is_dir() && !names_a_folder,
            "cannot write {name}: it is a folder"
        );
        let mut output = Output {
            path: path.to_owned(),
            lock: None,
            may_replace: may_replace.into(),
        };
        if path.exists() && !path.is_file() {
            return Ok(output);
        }
        let real = self.check_unclaimed(path)?;
        output.lock = Some(Lock::beside(&real)?);
        check_replacement(path, may_replace)?;
        self.claimed.push(real);
        Ok(output)
    }

    /// Fails if `path` is an input or another output. Returns its real path.
    fn check_unclaimed(&self, path: &Path) -> Result<PathBuf> {
        let name = path.display();
        let real = real_path(path).with_context(|| cannot_write(path))?;
        let is_same = |other: &PathBuf| {
            *other == real
                || (other.is_file() && same_file::is_same_file(other, path).unwrap_or(false))
        };
        if self.inputs.iter().any(is_same) {
            bail!("cannot write {name}: this command reads it");
        }
        if self.claimed.iter().any(is_same) {
            bail!("cannot write {name}: it is named for two outputs");
        }
        Ok(real)
    }
}

fn check_replacement(path: &Path, may_replace: bool) -> Result<()> {
    let name = path.display();
    if let Ok(old) = path.symlink_metadata() {
        ensure!(may_replace, FileExists(path.to_owned()));
        let is_read_only = path.metadata().unwrap_or(old).permissions().readonly();
        ensure!(!is_read_only, "cannot write {name}: it is read-only");
    }
    Ok(())
}

/// A path that this run may write. No other run can claim it until this is dropped.
pub(crate) struct Output {
    path: PathBuf,
    /// `None` for a device or a pipe, such as /dev/stdout, which is written to and not replaced.
    lock: Option<Lock>,
    may_replace: AtomicBool,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file whole. It may be written again.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        let mut writer = self.writer()?;
        writer.append(content)?;
        writer.finish()
    }

    /// Starts to write the file in parts. The file appears when it is finished.
    pub fn writer(&self) -> Result<OutputWriter<'_>> {
        let path = &self.path;
        let sink = match self.lock {
            Some(_) if self.may_replace.load(Relaxed) => Sink::File(Draft::replacing(path)?),
            Some(_) => Sink::File(Draft::new(path)?),
            None => {
                let device = File::options().write(true).open(path);
                Sink::Device(device.with_context(|| cannot_write(path))?)
            }
        };
        Ok(OutputWriter { output: self, sink })
    }
}

/// An output that is being written. Dropping it leaves the file as it was.
pub(crate) struct OutputWriter<'a> {
    output: &'a Output,
    sink: Sink,
}

enum Sink {
    File(Draft),
    Device(File),
}

impl OutputWriter<'_> {
    pub fn append(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        match &mut self.sink {
            Sink::File(draft) => draft.append(content),
            Sink::Device(device) => {
                let written = device.write_all(content.as_ref());
                written.with_context(|| cannot_write(&self.output.path))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        if let Sink::File(draft) = self.sink {
            draft.finish()?;
        }
        self.output.may_replace.store(true, Relaxed);
        Ok(())
    }
}

/// The path without links or `..`. The file need not exist, but its folder must.
fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let folder = fs::canonicalize(folder_of(path))?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    })
}

fn is_our_picture(path: &Path) -> bool {
    let mut start = [0; PICTURE_START.len()];
    let mut read = || File::open(path)?.read_exact(&mut start);
    path.is_file() && read().is_ok() && start == PICTURE_START
}

#[cfg(test)]
mod tests;
