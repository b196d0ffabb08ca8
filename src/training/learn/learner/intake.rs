//! Games that were played elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fxhash::FxHashSet;

use super::Learner;
use crate::rules::Rule;
use crate::training::games::{self, GamesHeader, PlayedGame};
use crate::training::learn::events::LearnEvent;
use crate::training::learn::inbox;

impl Learner<'_> {
    pub(super) fn empty_inbox(&mut self) -> Result<()> {
        for path in inbox::waiting(&self.folder.inbox)? {
            if self
                .taken_files
                .iter()
                .any(|(taken_files, _)| *taken_files == path)
            {
                continue;
            }
            match self.import_from_worker(&path) {
                Ok(hash) => self.taken_files.push((path, hash)),
                Err(error) => {
                    let aside = path.with_added_extension("rejected");
                    let renamed = fs::rename(&path, &aside);
                    renamed.with_context(|| format!("cannot rename {}", path.display()))?;
                    (self.notify)(LearnEvent::Rejected(aside, error));
                }
            }
        }
        Ok(())
    }

    /// Adds a worker's games, which count as self-play, unless it has done so before a kill.
    /// Returns the file's hash.
    fn import_from_worker(&mut self, path: &Path) -> Result<u64> {
        let (hash, header, games) = self.read_new_file(path)?;
        for game in games {
            let schedule = &mut self.progress.schedule;
            self.new_positions += game.positions();
            schedule.count_game(header.nodes, game.positions());
            self.replay.add((header, game), Some(schedule.turnover()));
        }
        Ok(hash)
    }

    /// Adds the games that the replay buffer lacks. A file may have grown since it was last
    /// given, or be one of the run's own.
    pub(super) fn import_files(&mut self, paths: &[PathBuf]) -> Result<()> {
        let games = self.replay.games().iter();
        let mut known: FxHashSet<_> = games.map(|(_, game)| game.content_hash()).collect();
        for path in paths {
            let (_, header, games) = self.read_new_file(path)?;
            for game in games {
                if known.insert(game.content_hash()) {
                    self.progress.schedule.add_sample_budget();
                    self.replay.add((header, game), None);
                }
            }
        }
        Ok(())
    }

    /// A file's hash, header and games. It gives no games if the run has read it before.
    fn read_new_file(&mut self, path: &Path) -> Result<(u64, GamesHeader, Vec<PlayedGame>)> {
        let (header, games) = games::read_to_learn(path)?;
        let rules = self.latest.rules();
        ensure!(
            rules.contains(&header.rule),
            "{} holds {} games, and this run learns {}",
            path.display(),
            header.rule,
            Rule::list(rules)
        );
        let hash = fxhash::hash64(&fs::read(path)?);
        if !self.progress.taken.insert(hash) {
            return Ok((hash, header, Vec::new()));
        }
        self.progress.processor_seconds += inbox::cost(path).as_secs_f64();
        Ok((hash, header, games))
    }
}
