//! Reads several results files as one, with each game once.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fxhash::FxHashSet;

use super::builds::Builds;
use super::game_record::GameRecord;
use super::results::ResultsReader;
use super::settings::{MOST_PLAYERS, MatchSettings};
use super::tally::Tally;

/// The matches that a set of files holds. The shards of one match count as one.
#[derive(Default)]
pub(crate) struct Merged {
    pub matches: Vec<MatchSettings>,
    /// How many games were passed over because an earlier line held them.
    pub repeats: u32,
    /// One for each file.
    builds: Vec<Builds>,
}

impl Merged {
    /// Shows `visit` each game, with its match's index and settings.
    pub fn read(
        paths: &[PathBuf],
        mut visit: impl FnMut(usize, &MatchSettings, GameRecord) -> Result<()>,
    ) -> Result<Self> {
        let mut merged = Self::default();
        let mut seen = FxHashSet::default();
        for path in paths {
            let mut reader = ResultsReader::open(path)?;
            let index = merged.index_of(&reader.settings);
            merged.builds.push(reader.builds.clone());
            while let Some(record) = reader.next_game()? {
                let number = record.game;
                if seen.insert((index, number)) {
                    visit(index, &reader.settings, record)
                        .with_context(|| format!("{}: game {number}", path.display()))?;
                } else {
                    merged.repeats += 1;
                }
            }
        }
        Ok(merged)
    }

    /// Totals the files, which must agree on the rule, the board and what each name stands for.
    pub fn tally(paths: &[PathBuf]) -> Result<(Self, Tally)> {
        let mut tally = Tally::default();
        let merged = Self::read(paths, |index, settings, record| {
            tally.enter_all(settings);
            ensure!(
                tally.entrants.len() <= MOST_PLAYERS,
                "a report takes at most {MOST_PLAYERS} engines"
            );
            tally.add(index, settings.size, &record);
            Ok(())
        })?;
        for (index, settings) in merged.matches.iter().enumerate() {
            tally.enter_all(settings);
            for earlier in &merged.matches[..index] {
                check_comparable(earlier, settings)?;
            }
        }
        Ok((merged, tally))
    }

    /// Fails if a name stands for two builds.
    pub fn check_builds(&self) -> Result<()> {
        let mut known = Builds::default();
        self.builds.iter().try_for_each(|builds| known.join(builds))
    }

    fn index_of(&mut self, settings: &MatchSettings) -> usize {
        let known = self
            .matches
            .iter()
            .position(|known| known.is_same_match(settings));
        known.unwrap_or_else(|| {
            self.matches.push(settings.clone());
            self.matches.len() - 1
        })
    }
}

fn check_comparable(one: &MatchSettings, other: &MatchSettings) -> Result<()> {
    ensure!(
        (one.rule, one.size) == (other.rule, other.size),
        "the files mix {} on {} with {} on {}",
        one.rule,
        one.size,
        other.rule,
        other.size
    );
    for player in &one.players {
        let namesake = other.players.iter().find(|other| other.name == player.name);
        ensure!(
            namesake.is_none_or(|namesake| namesake == player),
            "the files give {} different commands or limits",
            player.name
        );
    }
    Ok(())
}
