//! Games that were played elsewhere.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Learner;
use crate::rules::Rule;
use crate::training::games;
use crate::training::learn::events::Event;
use crate::training::learn::inbox;

impl Learner<'_> {
    pub(super) fn empty_inbox(&mut self) -> Result<()> {
        for path in inbox::waiting(&self.folder.inbox)? {
            if self.spent.iter().any(|(spent, _)| *spent == path) {
                continue;
            }
            match self.take_in(&path, true) {
                Ok(hash) => self.spent.push((path, hash)),
                Err(error) => {
                    let aside = path.with_added_extension("rejected");
                    let renamed = fs::rename(&path, &aside);
                    renamed.with_context(|| format!("cannot rename {}", path.display()))?;
                    (self.tell)(Event::Rejected(aside, error));
                }
            }
        }
        Ok(())
    }

    /// Adds a file's games unless it has done so before, and returns their hash. A worker's games
    /// count as self-play.
    pub(super) fn take_in(&mut self, path: &Path, is_workers: bool) -> Result<u64> {
        let (header, games) = games::read_to_learn(path)?;
        let rules = self.players.rules();
        ensure!(
            rules.contains(&header.rule),
            "{} holds {} games, and this run learns {}",
            path.display(),
            header.rule,
            Rule::list(rules)
        );
        let hash = fxhash::hash64(&fs::read(path)?);
        if self.progress.taken.insert(hash) {
            let schedule = &mut self.progress.schedule;
            self.progress.processor_seconds += inbox::cost(path).as_secs_f64();
            for game in games {
                if is_workers {
                    self.new_positions += game.positions();
                    schedule.count_game(header.nodes, game.positions());
                } else {
                    schedule.add_to_budget();
                }
                let turnover = is_workers.then(|| schedule.turnover());
                self.replay.add((header, game), turnover);
            }
        }
        Ok(hash)
    }
}
