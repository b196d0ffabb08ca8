//! Writes a file whole or not at all: after a kill or a full disk it has its old content or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

const DRAFT_ENDING: &str = ".unfinished";

/// Creates or replaces a file.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, content).with_context(|| failure(path));
    }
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

/// Whether a file is being written, or was when its process was killed.
pub(crate) fn is_draft(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .ends_with(DRAFT_ENDING.as_bytes())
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

    /// A link is written through, not replaced.
    pub fn replacing(path: &Path) -> Result<Self> {
        let target = path.is_symlink().then(|| path.canonicalize().ok());
        Self::beside(target.flatten().as_deref().unwrap_or(path))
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
        let folder = path.parent().unwrap_or(Path::new("."));
        // Opened like any new file: a temporary one would be private to its owner.
        let file = tempfile::Builder::new()
            .suffix(DRAFT_ENDING)
            .make_in(folder, |draft| File::create_new(draft));
        Ok(Self {
            file: file.with_context(|| failure(path))?,
            path: path.to_owned(),
        })
    }

    fn finish(self, rename: impl FnOnce(NamedTempFile, &Path) -> io::Result<File>) -> Result<()> {
        let synced = self.file.as_file().sync_all();
        let renamed = synced.and_then(|()| rename(self.file, &self.path));
        renamed.map(drop).with_context(|| failure(&self.path))
    }
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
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
