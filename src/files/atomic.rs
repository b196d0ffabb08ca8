//! Writes a file whole or not at all: after a kill or a full disk it has its old content or the new.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::lock::{SCRATCH_SUFFIX, cannot_write, folder_of, is_still_at};

/// Creates or replaces one of the program's own files. For a path that a user names, use `Output`.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::replacing(path)?;
    draft.append(content)?;
    draft.finish()
}

/// Creates a file, and fails if one exists.
pub(crate) fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.append(content)?;
    draft.finish()
}

/// The first of `stem-1.extension`, `stem-2.extension`... that is not in `folder`.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    (1_u64..)
        .map(|number| folder.join(format!("{stem}-{number}.{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("a folder holds fewer files than there are numbers")
}

/// A temporary file that is renamed to `path` when it is finished. Dropping it leaves nothing behind.
pub(super) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
    may_replace: bool,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "cannot create {}: it exists", path.display());
        Self::beside(path, false)
    }

    /// If `path` is a link, its target is replaced. The file keeps its permissions.
    pub fn replacing(path: &Path) -> Result<Self> {
        let target = path.is_symlink().then(|| path.canonicalize().ok());
        let draft = Self::beside(target.flatten().as_deref().unwrap_or(path), true)?;
        if let Ok(old) = path.metadata() {
            let kept = draft.file.as_file().set_permissions(old.permissions());
            kept.with_context(|| cannot_write(path))?;
        }
        Ok(draft)
    }

    pub fn append(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        let written = self.file.as_file_mut().write_all(content.as_ref());
        written.with_context(|| cannot_write(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        let synced = self.file.as_file().sync_all();
        let renamed = synced.and_then(|()| match self.may_replace {
            true => Ok(self.file.persist(&self.path)?),
            false => Ok(self.file.persist_noclobber(&self.path)?),
        });
        renamed.map(drop).with_context(|| cannot_write(&self.path))
    }

    /// The draft is in the same folder as `path`, since a rename cannot cross file systems.
    fn beside(path: &Path, may_replace: bool) -> Result<Self> {
        loop {
            // `create_new` gives the usual permissions; tempfile's own would make the file private.
            let file = tempfile::Builder::new()
                .suffix(SCRATCH_SUFFIX)
                .make_in(folder_of(path), |draft| File::create_new(draft));
            let file = file.with_context(|| cannot_write(path))?;
            // Until it is locked, another run may remove it as a leftover. Then try again.
            if file.as_file().lock().is_err() || is_still_at(file.as_file(), file.path()) {
                let path = path.to_owned();
                return Ok(Self {
                    file,
                    path,
                    may_replace,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn nothing_shows_until_a_draft_is_finished_and_it_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let mut draft = Draft::new(&path).unwrap();
        draft.append("late").unwrap();
        create(&path, "first").unwrap();
        assert!(draft.finish().is_err());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, "new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
