//! A checksum of each engine's files, so that a rebuilt engine is not taken for the same one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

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
    pub fn insert(&mut self, file: &EngineFile, checksum: &str) -> Option<String> {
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

#[derive(Debug, thiserror::Error)]
#[error("{} is no longer the same engine: {} has changed", .0.engine, .0.file)]
pub(crate) struct ChangedBuild(pub EngineFile);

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

    /// Returns the checksums that it did not hold yet.
    pub fn update(&mut self, builds: &Builds) -> Builds {
        let mut unknown = Builds::default();
        for (file, checksum) in builds.iter() {
            let old = self.builds.insert(&file, checksum);
            if old.as_deref() != Some(checksum) {
                unknown.insert(&file, checksum);
                self.changes.extend(old.map(|_| file));
            }
        }
        unknown
    }

    /// The files that changed within these runs, and with `allows_changes` also between them.
    pub fn join(runs: &[Self], allows_changes: bool) -> Result<BTreeSet<EngineFile>, ChangedBuild> {
        let mut joined = Self::default();
        for run in runs {
            if !allows_changes {
                joined.check(&run.builds)?;
            }
            joined.update(&run.builds);
            joined.changes.extend(run.changes.iter().cloned());
        }
        Ok(joined.changes)
    }

    /// Fails if a file has another checksum in `builds`.
    pub fn check(&self, builds: &Builds) -> Result<(), ChangedBuild> {
        let mut copy = Self::starting_with(&self.builds);
        copy.update(builds);
        copy.changes
            .pop_first()
            .map_or(Ok(()), |file| Err(ChangedBuild(file)))
    }
}
