//! The replay window: the newer games, in memory and as ordinary games files.
//!
//! Games are numbered as they come. Each ten thousand are a chunk, with a file for each rule, size
//! and number of nodes. Files are only ever written whole, before the snapshot that counts on them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder;
use crate::files;
use crate::rules::{Rule, Size};
use crate::training::games::{self, GamesHeader, TrainingGame};

pub(super) const CHUNK: u64 = 10_000;

/// The numbers of the games to learn from.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct ReplayRange {
    first: u64,
    end: u64,
}

pub(super) struct ReplayBuffer {
    folder: PathBuf,
    pub window: ReplayRange,
    /// In order, from the start of the window's first chunk.
    games: Vec<TrainingGame>,
    /// How many of them are before the window.
    expired: usize,
    /// In the window.
    pub plies: u64,
    max_plies: u64,
    /// The games before this are in the files.
    saved: u64,
}

impl ReplayBuffer {
    pub fn load(folder: &Path, window: ReplayRange, max_plies: u64) -> Result<Self> {
        let mut games = Vec::new();
        for (chunk, path) in chunk_files(folder)? {
            if chunk >= window.first / CHUNK {
                let (header, played) = games::read(&path)?;
                let counted = played.into_iter().filter(|game| game.number < window.end);
                games.extend(counted.map(|game| (header, game)));
            }
        }
        games.sort_unstable_by_key(|(_, game)| game.number);
        let mut replay = Self {
            folder: folder.to_owned(),
            window,
            plies: games
                .iter()
                .map(|(_, game)| game.plies().len() as u64)
                .sum(),
            games,
            expired: 0,
            max_plies,
            saved: window.end,
        };
        replay.trim();
        Ok(replay)
    }

    /// One game in `turnover` pushes out the oldest, which was played by weaker weights.
    pub fn add(&mut self, (header, mut game): TrainingGame, turnover: Option<u64>) {
        game.number = self.window.end;
        game.shrink_to_fit();
        self.window.first += u64::from(turnover.is_some_and(|games| game.number % games == 1));
        self.window.end += 1;
        self.plies += game.plies().len() as u64;
        let header = GamesHeader {
            seed: 0,
            weights_checksum: 0,
            ..header
        };
        self.games.push((header, game));
        self.trim();
    }

    fn trim(&mut self) {
        while let Some((_, game)) = self.games.get(self.expired)
            && (game.number < self.window.first || self.plies > self.max_plies)
        {
            self.window.first = self.window.first.max(game.number + 1);
            self.plies -= game.plies().len() as u64;
            self.expired += 1;
        }
        let start = self.window.first / CHUNK * CHUNK;
        let before = self.games.partition_point(|(_, game)| game.number < start);
        self.games.drain(..before);
        self.expired -= before;
    }

    /// Those in the window, the oldest first.
    pub fn games(&self) -> &[TrainingGame] {
        &self.games[self.expired..]
    }

    /// Writes the chunks that have grown.
    pub fn save(&mut self) -> Result<()> {
        folder::create(&self.folder)?;
        let first_chunk = self.saved / CHUNK;
        let unsaved = self
            .games
            .partition_point(|(_, game)| game.number < first_chunk * CHUNK);
        let mut groups = BTreeMap::new();
        for (header, game) in &self.games[unsaved..] {
            let GamesHeader {
                rule, size, nodes, ..
            } = header;
            let name = file_name(game.number / CHUNK, *rule, *size, *nodes);
            let (_, games) = groups
                .entry(self.folder.join(name))
                .or_insert((*header, Vec::new()));
            games.push(game);
        }
        for (path, (header, games)) in &groups {
            files::write(path, games::encode(*header, games.iter().copied()))?;
        }
        // A killed run may have saved games that no snapshot counts.
        for (chunk, path) in chunk_files(&self.folder)? {
            if chunk >= first_chunk.max(self.window.first / CHUNK) && !groups.contains_key(&path) {
                folder::remove(&path)?;
            }
        }
        self.saved = self.window.end;
        Ok(())
    }

    /// Deletes the chunks before the window, once a snapshot holds it.
    pub fn prune(&self) -> Result<()> {
        let files = chunk_files(&self.folder)?;
        let mut old = files
            .iter()
            .filter(|(chunk, _)| *chunk < self.window.first / CHUNK);
        old.try_for_each(|(_, path)| folder::remove(path))
    }
}

fn file_name(chunk: u64, rule: Rule, size: Size, nodes: u64) -> String {
    format!("{chunk:06}-{rule}-{size}-{nodes}.games")
}

/// With their chunks. A file of any other name is the user's.
fn chunk_files(folder: &Path) -> Result<Vec<(u64, PathBuf)>> {
    let chunk = |path: &Path| {
        let name = path.file_name()?.to_str()?;
        let (chunk, rest) = name.strip_suffix(".games")?.split_once('-')?;
        let (rest, nodes) = rest.rsplit_once('-')?;
        let (rule, size) = rest.rsplit_once('-')?;
        let chunk = chunk.parse().ok()?;
        let ours = file_name(
            chunk,
            rule.parse().ok()?,
            size.parse().ok()?,
            nodes.parse().ok()?,
        );
        (name == ours).then_some(chunk)
    };
    let paths = folder::list(folder)?.into_iter();
    Ok(paths
        .filter_map(|path| Some((chunk(&path)?, path)))
        .collect())
}
