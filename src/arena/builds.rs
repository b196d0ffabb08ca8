//! What played: a checksum of each engine's executable, and of the files that its command names.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::player::Player;

/// By the engine's name, and then by the word that names the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Builds(BTreeMap<String, BTreeMap<String, String>>);

impl Builds {
    /// Takes in what `other` knows. A file that differs is an error.
    pub fn join(&mut self, other: &Self) -> Result<()> {
        for (name, files) in &other.0 {
            let known = self.0.entry(name.clone()).or_default();
            for (word, checksum) in files {
                if known.entry(word.clone()).or_insert(checksum.clone()) != checksum {
                    bail!(changed(name, word));
                }
            }
        }
        Ok(())
    }
}

/// The engines' files as they were, to tell quickly whether one has been replaced.
#[derive(Default)]
pub(crate) struct Watch(Vec<Watched>);

struct Watched {
    name: String,
    word: String,
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    checksum: String,
}

impl Watch {
    pub fn over(players: &[Player]) -> Result<Self> {
        let mut files = Vec::new();
        for player in players {
            for (word, path) in files_of(player) {
                let (name, stamp, checksum) = (player.name.clone(), stamp(&path), checksum(&path)?);
                files.push(Watched {
                    name,
                    word,
                    path,
                    stamp,
                    checksum,
                });
            }
        }
        Ok(Self(files))
    }

    /// After a trial start: what an engine wrote to, such as its log, is no part of it.
    pub fn forget_written_files(&mut self) {
        self.0.retain(|file| stamp(&file.path) == file.stamp);
    }

    pub fn check(&self) -> Result<()> {
        for file in self.0.iter().filter(|file| stamp(&file.path) != file.stamp) {
            if checksum(&file.path).ok().as_ref() != Some(&file.checksum) {
                bail!(changed(&file.name, &file.word));
            }
        }
        Ok(())
    }

    pub fn builds(&self) -> Builds {
        let mut builds = Builds::default();
        for file in &self.0 {
            let files = builds.0.entry(file.name.clone()).or_default();
            files.insert(file.word.clone(), file.checksum.clone());
        }
        builds
    }
}

fn changed(name: &str, word: &str) -> String {
    format!("{name} is no longer the same engine: {word} has changed. --allow-changes accepts that")
}

fn files_of(player: &Player) -> Vec<(String, PathBuf)> {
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
