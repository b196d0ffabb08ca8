//! Keeps two runs from writing to one place. The system frees a lock when its process ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

/// Holds a lock file, and removes it when dropped.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn beside(guarded: &Path) -> Result<Self> {
        Self::take(guarded.with_added_extension("lock"), guarded)
    }

    pub fn inside(folder: &Path) -> Result<Self> {
        Self::take(folder.join("run.lock"), folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn take(path: PathBuf, guarded: &Path) -> Result<Self> {
        let failure = || format!("cannot write {}", guarded.display());
        let file = File::create(&path).with_context(failure)?;
        match file.try_lock() {
            // If it is gone, its last holder removed it just after it was opened here.
            Ok(()) if path.exists() => Ok(Self { path, _file: file }),
            Ok(()) => Self::take(path, guarded),
            Err(TryLockError::WouldBlock) => bail!("another run is using {}", guarded.display()),
            Err(TryLockError::Error(error)) => Err(error).with_context(failure),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
