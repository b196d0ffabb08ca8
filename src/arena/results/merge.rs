//! Reads several results files as one. A game that two copies of a run hold counts once.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fxhash::{FxHashMap, FxHashSet};

use super::builds::BuildHistory;
use super::game_record::GameRecord;
use super::reader::ResultsReader;
use crate::arena::settings::{MatchSettings, Shard};

/// Where a game comes from.
#[derive(Clone, Copy)]
pub(crate) struct GameSource<'a> {
    /// A series is one pass through a match's schedule, counted from 0. A second run of the match
    /// is another series. Only games of one series can form a pair.
    pub series: usize,
    pub settings: &'a MatchSettings,
    pub file: &'a Path,
}

impl<'a> GameSource<'a> {
    /// For the games of a single run.
    pub fn new(settings: &'a MatchSettings, file: &'a Path) -> Self {
        Self {
            series: 0,
            settings,
            file,
        }
    }
}

/// The matches that a set of files holds. The shards of one match count as one.
#[derive(Default)]
pub(crate) struct MergedResults {
    pub matches: Vec<MatchSettings>,
    /// How many games were passed over because an earlier line held them.
    pub duplicates: u32,
    /// The files that break off within their last game.
    pub cut_short: Vec<PathBuf>,
    /// For each match, how many runs have played each game.
    play_counts: Vec<FxHashMap<u32, usize>>,
    /// The first file whose match an error stopped, and that error.
    first_stop: Option<(PathBuf, String)>,
    /// One for each file.
    pub histories: Vec<BuildHistory>,
}

impl MergedResults {
    /// Calls `visit` with each game.
    pub fn read(
        paths: &[PathBuf],
        mut visit: impl FnMut(GameSource, GameRecord) -> Result<()>,
    ) -> Result<Self> {
        let mut merged = Self::default();
        let mut seen = FxHashSet::default();
        let mut all_series = FxHashMap::default();
        for file in paths {
            let mut reader = ResultsReader::open(file)?;
            let index = merged.index_of(&reader.header.settings);
            while let Some(record) = reader.next_game()? {
                let number = record.game;
                // Two copies that were resumed apart share their id, but not their games.
                if !seen.insert((reader.run.clone(), number, fxhash::hash64(&record.moves))) {
                    merged.duplicates += 1;
                    continue;
                }
                let count = merged.play_counts[index].entry(number).or_default();
                *count += 1;
                let next_series = all_series.len();
                let source = GameSource {
                    series: *all_series.entry((index, *count)).or_insert(next_series),
                    settings: &reader.header.settings,
                    file,
                };
                visit(source, record)
                    .with_context(|| format!("{}: game {number}", file.display()))?;
            }
            if reader.ends_cut_short() {
                merged.cut_short.push(file.clone());
            }
            if let Some(cause) = reader.header.stopped {
                merged.first_stop.get_or_insert((file.clone(), cause));
            }
            merged.histories.push(reader.history);
        }
        Ok(merged)
    }

    /// Fails unless the matches agree on the rule, the board and what each name stands for.
    pub fn check_comparable(&self) -> Result<()> {
        for (index, settings) in self.matches.iter().enumerate() {
            for earlier in &self.matches[..index] {
                check_comparable(earlier, settings)?;
            }
        }
        Ok(())
    }

    pub fn check_not_stopped(&self) -> Result<()> {
        if let Some((file, cause)) = &self.first_stop {
            bail!("the match in {} was stopped: {cause}", file.display());
        }
        Ok(())
    }

    /// How many games of the whole schedules no file holds.
    pub fn missing_games(&self) -> u64 {
        let matches = self.matches.iter().zip(&self.play_counts);
        matches
            .map(|(settings, played)| u64::from(settings.last_game()) - played.len() as u64)
            .sum()
    }

    pub fn missing_shards(&self) -> Vec<Shard> {
        let matches = self.matches.iter().zip(&self.play_counts);
        matches
            .flat_map(|(settings, played)| settings.missing_shards(played.keys().copied()))
            .collect()
    }

    fn index_of(&mut self, settings: &MatchSettings) -> usize {
        let known = self
            .matches
            .iter()
            .position(|known| known.is_same_match(settings));
        let index = known.unwrap_or_else(|| {
            self.matches.push(settings.clone());
            self.play_counts.push(FxHashMap::default());
            self.matches.len() - 1
        });
        self.matches[index].extend_to_cover(settings);
        index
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
            namesake.is_none_or(|namesake| namesake.plays_like(player)),
            "the files give {} different commands or limits",
            player.name
        );
    }
    Ok(())
}
