//! Notices when an engine's file is replaced during a run.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use crate::arena::results::{BuildHistory, Builds, ChangedBuild, EngineFile};
use crate::arena::settings::Player;

pub(crate) struct BuildWatcher {
    files: Mutex<Vec<WatchedFile>>,
    allows_changes: bool,
}

struct WatchedFile {
    name: EngineFile,
    path: PathBuf,
    /// Its length and its time of change. The checksum is taken again only when these differ.
    stamp: Option<(u64, SystemTime)>,
    checksum: String,
}

impl BuildWatcher {
    pub fn new(players: &[Player], allows_changes: bool) -> Result<Self> {
        let mut files = Vec::new();
        for player in players {
            for (file, path) in player.files() {
                let engine = player.name.clone();
                files.push(WatchedFile {
                    name: EngineFile { engine, file },
                    stamp: stamp(&path),
                    checksum: checksum(&path)?,
                    path,
                });
            }
        }
        let files = Mutex::new(files);
        Ok(Self {
            files,
            allows_changes,
        })
    }

    /// Call it after the trial start. A file that an engine wrote to, such as its log, is no build.
    pub fn forget_written_files(&self) {
        self.files().retain(|file| stamp(&file.path) == file.stamp);
    }

    /// Fails if a file has changed since the last call, unless changes are allowed.
    pub fn check(&self) -> Result<()> {
        for file in self.files().iter_mut() {
            let stamp = stamp(&file.path);
            if stamp != file.stamp {
                let checksum = checksum(&file.path).unwrap_or_default();
                if checksum != file.checksum && !self.allows_changes {
                    bail!(ChangedBuild(file.name.clone()));
                }
                (file.stamp, file.checksum) = (stamp, checksum);
            }
        }
        Ok(())
    }

    /// Compares the files with those that a run last played with.
    pub fn check_against(&self, history: &BuildHistory) -> Result<()> {
        if self.allows_changes {
            return Ok(());
        }
        Ok(history.check(&self.builds())?)
    }

    pub fn builds(&self) -> Builds {
        let mut builds = Builds::default();
        for file in self.files().iter() {
            builds.insert(&file.name, &file.checksum);
        }
        builds
    }

    fn files(&self) -> MutexGuard<'_, Vec<WatchedFile>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn checksum(path: &Path) -> Result<String> {
    let failure = || format!("cannot read {}", path.display());
    let mut file = BufReader::with_capacity(1 << 20, File::open(path).with_context(failure)?);
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = file.fill_buf().with_context(failure)? {
        checksum.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(format!("{:08x}", checksum.finalize()))
}
