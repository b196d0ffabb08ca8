//! Games that were played elsewhere.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fxhash::FxHashSet;

use super::Learner;
use crate::training::learn::events::LearnEvent;
use crate::training::learn::inbox::{self, GamesFile};
use crate::training::learn::progress::RunState;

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
        let GamesFile {
            hash,
            header,
            games,
        } = GamesFile::read(path, self.latest.rules())?;
        if self.progress.taken.insert(hash) {
            self.progress.processor_seconds += inbox::cost(path).as_secs_f64();
            let schedule = &mut self.progress.schedule;
            for game in games {
                self.new_positions += game.positions();
                schedule.count_game(header.nodes, game.positions());
                self.replay.add((header, game), Some(schedule.turnover()));
            }
        }
        Ok(hash)
    }

    /// Adds the games that the replay buffer lacks. A file may have grown since it was last
    /// given, or be one of the run's own.
    pub(super) fn import_files(&mut self, files: Vec<GamesFile>) {
        let RunState {
            taken,
            schedule,
            orders,
            ..
        } = &mut self.progress;
        let kept = self.replay.games().iter();
        let mut known: FxHashSet<_> = kept.map(|(_, game)| game.content_hash()).collect();
        let mut count = 0;
        for file in files.into_iter().filter(|file| taken.insert(file.hash)) {
            for game in file
                .games
                .into_iter()
                .filter(|game| known.insert(game.content_hash()))
            {
                schedule.count_taken_game(orders.nodes);
                self.replay.add((file.header, game), None);
                count += 1;
            }
        }
        // With no games left to play, these make a cycle of their own.
        if count > 0 && self.limits.games_left(schedule.games) == 0 {
            schedule.done = 1.0;
        }
        (self.notify)(LearnEvent::Taken(count));
    }
}
