//! Writes a file whole or not at all: after a kill or a full disk it has its old content or the new.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use super::lock::{SCRATCH_ENDING, folder_of, is_at};

/// Creates or replaces one of the program's own files. A path that a user names is an `Output`.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::replacing(path)?;
    draft.append(content)?;
    draft.replace()
}

/// Creates a file, unless that would replace one.
pub(crate) fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.append(content)?;
    draft.create()
}

/// The first of `stem-1.extension`, `stem-2.extension`... that is not in `folder`.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    (1_u64..)
        .map(|number| folder.join(format!("{stem}-{number}.{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("a folder holds fewer files than there are numbers")
}

/// A new file that is written in pieces. Dropping it leaves nothing behind.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let is_free = path.symlink_metadata().is_err();
        ensure!(is_free, "cannot create {}: it exists", path.display());
        Self::beside(path)
    }

    /// A link is written through, not replaced, and the file keeps its mode.
    pub fn replacing(path: &Path) -> Result<Self> {
        let target = path.is_symlink().then(|| path.canonicalize().ok());
        let draft = Self::beside(target.flatten().as_deref().unwrap_or(path))?;
        if let Ok(old) = path.metadata() {
            let kept = draft.file.as_file().set_permissions(old.permissions());
            kept.with_context(|| failure(path))?;
        }
        Ok(draft)
    }

    pub fn replace(self) -> Result<()> {
        self.finish(|file, path| Ok(file.persist(path)?))
    }

    pub fn append(&mut self, content: impl AsRef<[u8]>) -> Result<()> {
        let written = self.file.as_file_mut().write_all(content.as_ref());
        written.with_context(|| failure(&self.path))
    }

    pub fn create(self) -> Result<()> {
        self.finish(|file, path| Ok(file.persist_noclobber(path)?))
    }

    /// In the same folder, since a rename cannot cross file systems.
    fn beside(path: &Path) -> Result<Self> {
        loop {
            // Opened like any new file: a temporary one would be private to its owner.
            let file = tempfile::Builder::new()
                .suffix(SCRATCH_ENDING)
                .make_in(folder_of(path), |draft| File::create_new(draft));
            let file = file.with_context(|| failure(path))?;
            // Until it is locked, another run may take it for a leftover.
            if file.as_file().lock().is_err() || is_at(file.as_file(), file.path()) {
                let path = path.to_owned();
                return Ok(Self { file, path });
            }
        }
    }

    fn finish(self, rename: impl FnOnce(NamedTempFile, &Path) -> io::Result<File>) -> Result<()> {
        let synced = self.file.as_file().sync_all();
        let renamed = synced.and_then(|()| rename(self.file, &self.path));
        renamed.map(drop).with_context(|| failure(&self.path))
    }
}

pub(super) fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
        assert!(draft.create().is_err());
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
