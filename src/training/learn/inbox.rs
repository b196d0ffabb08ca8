//! Where workers leave their games, as whole files that the learner takes in and then deletes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::folder;
use crate::files;
use crate::rules::Rule;
use crate::training::games::{self, GamesHeader, PlayedGame};

/// Workers rest while this much is waiting.
const MAX_BYTES: u64 = 200 << 20;

/// Games from a worker or from the user.
pub(super) struct GamesFile {
    pub hash: u64,
    pub header: GamesHeader,
    pub games: Vec<PlayedGame>,
}

impl GamesFile {
    /// Refuses games of any other rule than these.
    pub fn read(path: &Path, rules: &[Rule]) -> Result<Self> {
        let (header, games) = games::read_to_learn(path)?;
        let (name, rule, list) = (path.display(), header.rule, Rule::list(rules));
        ensure!(
            rules.contains(&rule),
            "{name} holds {rule} games, and this run learns {list}"
        );
        let hash = fxhash::hash64(&std::fs::read(path)?);
        Ok(Self {
            hash,
            header,
            games,
        })
    }
}

/// The file's name tells the processor time that its games took.
pub(super) fn deliver(
    inbox: &Path,
    header: GamesHeader,
    games: &[PlayedGame],
    cost: Duration,
) -> Result<()> {
    folder::create(inbox)?;
    let name = format!("{:016x}-{}ms.games", header.seed, cost.as_millis());
    files::create(&inbox.join(name), games::encode(header, games))
}

/// Zero for a file that no worker named.
pub(super) fn cost(path: &Path) -> Duration {
    let milliseconds = || {
        let name = path.file_name()?.to_str()?.strip_suffix("ms.games")?;
        name.rsplit_once('-')?.1.parse().ok()
    };
    Duration::from_millis(milliseconds().unwrap_or(0))
}

pub(super) fn is_full(inbox: &Path) -> Result<bool> {
    let paths = folder::list(inbox)?;
    let sizes = paths
        .iter()
        .filter_map(|path| Some(path.metadata().ok()?.len()));
    Ok(sizes.sum::<u64>() >= MAX_BYTES)
}

/// The games files. It clears away those that a killed worker left unfinished.
pub(super) fn waiting(inbox: &Path) -> Result<Vec<PathBuf>> {
    files::remove_leftovers(inbox);
    let mut paths = folder::list(inbox)?;
    paths.retain(|path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("games"))
    });
    Ok(paths)
}
