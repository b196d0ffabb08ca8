//! What played: a checksum of each engine's executable, and of the files that its command names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Error, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::player::Player;

/// By the engine's name, and then by the word that names the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Builds(BTreeMap<String, BTreeMap<String, String>>);

impl Builds {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn iter(&self) -> impl Iterator<Item = (EngineFile, &str)> {
        self.0.iter().flat_map(|(engine, files)| {
            files.iter().map(|(file, checksum)| {
                let (engine, file) = (engine.clone(), file.clone());
                (EngineFile { engine, file }, checksum.as_str())
            })
        })
    }

    /// Returns the checksum that it replaces.
    fn insert(&mut self, file: &EngineFile, checksum: &str) -> Option<String> {
        let files = self.0.entry(file.engine.clone()).or_default();
        files.insert(file.file.clone(), checksum.to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct EngineFile {
    pub engine: String,
    /// As the engine's command or options name it.
    pub file: String,
}

impl EngineFile {
    fn refusal(&self) -> Error {
        let Self { engine, file } = self;
        anyhow!(
            "{engine} is no longer the same engine: {file} has changed. --allow-changes accepts that"
        )
    }
}

/// The latest builds of a run, and the files that have changed on the way.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BuildHistory {
    builds: Builds,
    #[serde(default)]
    pub changes: BTreeSet<EngineFile>,
}

impl BuildHistory {
    pub fn starting_with(builds: &Builds) -> Self {
        Self {
            builds: builds.clone(),
            changes: BTreeSet::new(),
        }
    }

    /// Returns the part of `builds` that is news.
    pub fn enter(&mut self, builds: &Builds) -> Builds {
        let mut news = Builds::default();
        for (file, checksum) in builds.iter() {
            let old = self.builds.insert(&file, checksum);
            if old.as_deref() != Some(checksum) {
                news.insert(&file, checksum);
                self.changes.extend(old.map(|_| file));
            }
        }
        news
    }

    /// The changes within these runs and between them. Those between them need allowing.
    pub fn join(runs: &[Self], allows_changes: bool) -> Result<BTreeSet<EngineFile>> {
        let mut joined = Self::default();
        for run in runs {
            if !allows_changes {
                joined.check(&run.builds)?;
            }
            joined.enter(&run.builds);
            joined.changes.extend(run.changes.iter().cloned());
        }
        Ok(joined.changes)
    }

    fn check(&self, builds: &Builds) -> Result<()> {
        let mut trial = Self::starting_with(&self.builds);
        trial.enter(builds);
        trial
            .changes
            .first()
            .map_or(Ok(()), |file| Err(file.refusal()))
    }
}

/// The engines' files as they were last seen, to tell quickly whether one has been replaced.
pub(crate) struct Watch {
    files: Mutex<Vec<Watched>>,
    allows_changes: bool,
}

struct Watched {
    name: EngineFile,
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    checksum: String,
}

impl Watch {
    pub fn over(players: &[Player], allows_changes: bool) -> Result<Self> {
        let mut files = Vec::new();
        for player in players {
            for (file, path) in files_of(player) {
                let engine = player.name.clone();
                files.push(Watched {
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

    /// After a trial start: what an engine wrote to, such as its log, is no part of it.
    pub fn forget_written_files(&self) {
        self.files().retain(|file| stamp(&file.path) == file.stamp);
    }

    /// Looks at the files again.
    pub fn check(&self) -> Result<()> {
        for file in self.files().iter_mut() {
            let stamp = stamp(&file.path);
            if stamp != file.stamp {
                let checksum = checksum(&file.path).unwrap_or_default();
                if checksum != file.checksum && !self.allows_changes {
                    return Err(file.name.refusal());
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
        history.check(&self.builds())
    }

    pub fn builds(&self) -> Builds {
        let mut builds = Builds::default();
        for file in self.files().iter() {
            builds.insert(&file.name, &file.checksum);
        }
        builds
    }

    fn files(&self) -> MutexGuard<'_, Vec<Watched>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each with the word that names it.
pub(crate) fn files_of(player: &Player) -> Vec<(String, PathBuf)> {
    let folder = Path::new(player.folder.as_deref().unwrap_or("."));
    let program = player.launcher().ok().and_then(|launcher| {
        let path = Path::new(launcher.get_program());
        which::which_in(path, std::env::var_os("PATH"), folder).ok()
    });
    let words = player.command[1..].iter().chain(player.terms.info.values());
    // As in --weights=FILE.
    let words =
        words.flat_map(|word| [Some(&**word), word.split_once('=').map(|(_, value)| value)]);
    let others = words
        .flatten()
        .map(|word| (word.to_owned(), folder.join(word)));
    let files = program
        .map(|path| (player.command[0].clone(), path))
        .into_iter()
        .chain(others);
    files
        .filter(|(_, path)| path.is_file() && File::open(path).is_ok())
        .collect()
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
