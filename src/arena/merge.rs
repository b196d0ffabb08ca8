//! Reads several results files as one. A game that two copies of a run hold counts once.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use fxhash::{FxHashMap, FxHashSet};

use super::builds::BuildHistory;
use super::game_record::GameRecord;
use super::results::ResultsReader;
use super::settings::{MAX_PLAYERS, MatchSettings, Shard};
use super::tally::{Source, Tally};

/// The matches that a set of files holds. The shards of one match count as one.
#[derive(Default)]
pub(crate) struct Merged {
    pub matches: Vec<MatchSettings>,
    /// How many games were passed over because an earlier line held them.
    pub repeats: u32,
    /// For each match, how many runs have played each game. The nth playings form a series.
    playings: Vec<FxHashMap<u32, usize>>,
    /// The first file whose match an error stopped, and that error.
    stop: Option<(PathBuf, String)>,
    /// One for each file.
    histories: Vec<BuildHistory>,
}

impl Merged {
    /// Shows `visit` each game.
    pub fn read(
        paths: &[PathBuf],
        mut visit: impl FnMut(Source, GameRecord) -> Result<()>,
    ) -> Result<Self> {
        let mut merged = Self::default();
        let mut seen = FxHashSet::default();
        let mut all_series = FxHashMap::default();
        for file in paths {
            let mut reader = ResultsReader::open(file)?;
            let index = merged.index_of(&reader.settings);
            while let Some(record) = reader.next_game()? {
                let number = record.game;
                // Two copies that were resumed apart share their id, but not their games.
                if !seen.insert((reader.run.clone(), number, fxhash::hash64(&record.moves))) {
                    merged.repeats += 1;
                    continue;
                }
                let playing = merged.playings[index].entry(number).or_default();
                *playing += 1;
                let unused = all_series.len();
                let source = Source {
                    series: *all_series.entry((index, *playing)).or_insert(unused),
                    settings: &reader.settings,
                    file,
                };
                visit(source, record)
                    .with_context(|| format!("{}: game {number}", file.display()))?;
            }
            merged.stop = merged
                .stop
                .or(reader.stopped.map(|cause| (file.clone(), cause)));
            merged.histories.push(reader.history);
        }
        Ok(merged)
    }

    /// Totals the files, which must agree on the rule, the board and what each name stands for.
    pub fn tally(paths: &[PathBuf], allows_changes: bool) -> Result<(Self, Tally)> {
        let mut tally = Tally::default();
        let merged = Self::read(paths, |source, record| {
            tally.enter_all(source.settings);
            ensure!(
                tally.entrants.len() <= MAX_PLAYERS,
                "a report takes at most {MAX_PLAYERS} engines"
            );
            tally.add(source, &record);
            Ok(())
        })?;
        for (index, settings) in merged.matches.iter().enumerate() {
            tally.enter_all(settings);
            for earlier in &merged.matches[..index] {
                check_comparable(earlier, settings)?;
            }
        }
        tally.changes = BuildHistory::join(&merged.histories, allows_changes)?;
        Ok((merged, tally))
    }

    pub fn check_not_stopped(&self) -> Result<()> {
        self.stop.as_ref().map_or(Ok(()), |(file, cause)| {
            Err(anyhow!(
                "the match in {} was stopped: {cause}",
                file.display()
            ))
        })
    }

    /// How many games of the whole schedules no file holds.
    pub fn missing_games(&self) -> u64 {
        let matches = self.matches.iter().zip(&self.playings);
        matches
            .map(|(settings, played)| u64::from(settings.last_game()) - played.len() as u64)
            .sum()
    }

    pub fn missing_shards(&self) -> Vec<Shard> {
        let matches = self.matches.iter().zip(&self.playings);
        matches
            .flat_map(|(settings, played)| settings.absent_shards(played.keys().copied()))
            .collect()
    }

    fn index_of(&mut self, settings: &MatchSettings) -> usize {
        let known = self
            .matches
            .iter()
            .position(|known| known.is_same_match(settings));
        let index = known.unwrap_or_else(|| {
            self.matches.push(settings.clone());
            self.playings.push(FxHashMap::default());
            self.matches.len() - 1
        });
        self.matches[index].widen_to(settings);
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
