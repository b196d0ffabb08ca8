//! A folder that a run fills with files. Runs that write different files may share it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Outputs, check_replacement};
use crate::files::atomic::{self, Draft};
use crate::files::lock::{cannot_write, remove_leftovers};

/// Larger than any file that a run writes into a folder.
const MAX_OWN_FILE_BYTES: u64 = 16 << 20;

/// If this run made the folder and wrote nothing, dropping it removes the folder.
pub(crate) struct OutputFolder {
    path: PathBuf,
    force: bool,
    is_new: bool,
}

impl Outputs {
    /// Makes the folder if need be. Each of its files still needs [`Self::check_in`].
    pub fn folder(&self, path: &Path) -> Result<OutputFolder> {
        let folder = OutputFolder {
            path: path.to_owned(),
            force: self.force,
            is_new: !path.exists(),
        };
        let is_folder = folder.is_new || path.is_dir();
        ensure!(is_folder, "{}: it is a file", folder.failure());
        folder.create()?;
        self.check_unclaimed(path)?;
        remove_leftovers(path);
        // Find out now, not after the work, if the folder is read-only.
        let trial = Draft::replacing(&path.join("a file"));
        trial.map_err(|error| anyhow::anyhow!("{}: {}", folder.failure(), error.root_cause()))?;
        Ok(folder)
    }

    /// Checks that the file `name` can be written. `is_own` tells from an existing file's content
    /// whether this run wrote it, and so may replace it.
    pub fn check_in(
        &self,
        folder: &OutputFolder,
        name: &str,
        is_own: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        let path = folder.path.join(name);
        self.check_unclaimed(&path)?;
        folder.check(&path, is_own)
    }
}

impl OutputFolder {
    pub fn write(
        &self,
        name: &str,
        content: impl AsRef<[u8]>,
        is_own: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        let path = self.path.join(name);
        // Another run that made the folder may have removed it again.
        self.create()?;
        if path.symlink_metadata().is_err() {
            return atomic::create(&path, content);
        }
        self.check(&path, is_own)?;
        atomic::write(&path, content)
    }

    fn check(&self, path: &Path, is_own: impl Fn(&[u8]) -> bool) -> Result<()> {
        let old = path.metadata().ok();
        let is_plain = old.as_ref().is_none_or(|old| old.is_file());
        ensure!(is_plain, "{}: it is not a plain file", cannot_write(path));
        let is_own = old.is_some_and(|old| old.len() <= MAX_OWN_FILE_BYTES)
            && fs::read(path).is_ok_and(|content| is_own(&content));
        check_replacement(path, self.force || is_own)
    }

    fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.path).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write into {}", self.path.display())
    }
}

impl Drop for OutputFolder {
    fn drop(&mut self) {
        if self.is_new {
            fs::remove_dir(&self.path).ok();
        }
    }
}
