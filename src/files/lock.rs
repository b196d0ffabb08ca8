//! Keeps two runs from writing to one place. The system frees a lock when its process ends, so a
//! lock file or a draft that nobody holds was left by a process that was killed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use same_file::Handle;

/// Ends the name of each lock file and draft, and of no file that a user would make.
pub(super) const SCRATCH_SUFFIX: &str = ".fivestone-scratch";

/// How long to wait for a lock. Another run holds it for a moment while it looks for leftovers.
const LOCK_WAIT: Duration = Duration::from_millis(200);

/// Holds a hidden lock file, and removes it when dropped.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn beside(guarded: &Path) -> Result<Self> {
        let mut name = OsString::from(".");
        name.push(guarded.file_name().unwrap_or_default());
        name.push(SCRATCH_SUFFIX);
        Self::take(guarded.with_file_name(name), guarded)
    }

    pub fn inside(folder: &Path) -> Result<Self> {
        Self::take(folder.join(SCRATCH_SUFFIX), folder)
    }

    fn take(path: PathBuf, guarded: &Path) -> Result<Self> {
        remove_leftovers(folder_of(&path));
        let deadline = Instant::now() + LOCK_WAIT;
        loop {
            let mut options = File::options();
            options.write(true).create(true).truncate(false);
            // Private, since any user who can read the file can also lock it.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let file = options.open(&path).with_context(|| cannot_write(guarded))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if Instant::now() > deadline => {
                    bail!("another run is using {}", guarded.display())
                }
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_WAIT / 10),
                // Its last holder removed it just after it was opened here.
                Ok(()) if !is_still_at(&file, &path) => {}
                // Some network file systems have no locks, which is no reason to refuse them.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { path, _file: file }),
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Whether a file is a lock or a draft, whether or not a run still holds it.
pub(crate) fn is_scratch(path: &Path) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    path.ends_with(SCRATCH_SUFFIX.as_bytes())
}

/// Removes the locks and drafts in `folder` that no living run holds.
pub(crate) fn remove_leftovers(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    for path in paths.filter(|path| is_scratch(path) && path.is_file()) {
        if let Ok(file) = File::options().write(true).open(&path)
            && file.try_lock().is_ok()
            && is_still_at(&file, &path)
        {
            fs::remove_file(&path).ok();
        }
    }
}

/// Whether `path` still names the open `file`.
pub(super) fn is_still_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| named == open))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != "");
    folder.unwrap_or(Path::new("."))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
