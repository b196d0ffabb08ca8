//! What a run keeps in its folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, Lock};

pub(super) struct Folder {
    root: PathBuf,
    pub snapshot: PathBuf,
    pub best: PathBuf,
    /// What the curve is measured against.
    pub anchor: PathBuf,
    /// What workers play with, and what they play.
    pub latest: PathBuf,
    pub orders: PathBuf,
    pub curve: PathBuf,
    pub games: PathBuf,
    pub inbox: PathBuf,
}

impl Folder {
    pub fn at(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            snapshot: root.join("run.snapshot"),
            best: root.join("best.weights"),
            anchor: root.join("anchor.weights"),
            latest: root.join("latest.weights"),
            orders: root.join("orders.json"),
            curve: root.join("curve.svg"),
            games: root.join("games"),
            inbox: root.join("inbox"),
        }
    }

    /// Takes the folder for this process, and clears away what a killed one left.
    pub fn claim(&self) -> Result<Lock> {
        create(&self.root)?;
        let lock = Lock::inside(&self.root)?;
        // A run replaces and deletes files, so it must not start among somebody else's.
        if !self.snapshot.exists() {
            for path in list(&self.root)? {
                ensure!(
                    path == self.inbox || files::is_scratch(&path),
                    "{} holds {} but no run of learn: name a new or empty folder",
                    self.root.display(),
                    path.file_name().unwrap_or_default().display()
                );
            }
        }
        files::remove_leftovers(&self.games);
        Ok(lock)
    }

    /// Makes `weights` the best, and keeps those that the gate of this number replaces.
    pub fn promote(&self, weights: &[u8], gate: usize) -> Result<()> {
        let folder = self.root.join("replaced");
        let former = folder.join(format!("before-gate-{gate}.weights"));
        // After a kill this is done again, and by then the best may be the new weights.
        if !former.exists() {
            create(&folder)?;
            files::remove_leftovers(&folder);
            let best = fs::read(&self.best);
            files::create(
                &former,
                best.with_context(|| format!("cannot read {}", self.best.display()))?,
            )?;
        }
        files::write(&self.best, weights)
    }
}

pub(super) fn create(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot delete {}", path.display())),
    }
}

/// In order of name. A folder that does not exist is empty.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}
