//! Running totals of games, by player and by pairing. They take a few bytes a game.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use fxhash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::wdl::Wdl;
use crate::arena::results::{
    BuildHistory, EngineFile, GameRecord, GameSource, MergedResults, Note, Reason,
};
use crate::arena::settings::{Clock, MAX_PLAYERS, MatchSettings, default_tolerance};
use crate::arena::statistics::Pentanomial;
use crate::rules::{Side, format_moves};

/// Of swept openings, and of forfeited games.
const MAX_LISTED: usize = 1000;

#[derive(Clone, Serialize)]
pub(crate) struct ForfeitedGame {
    pub file: String,
    pub game: u32,
    pub engine: String,
    pub reason: Reason,
    pub detail: String,
}

/// A sweep is a pair in which one colour won both games.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Sweeps {
    pub black: u32,
    pub white: u32,
    pub openings: Vec<SweptOpening>,
}

#[derive(Clone, Serialize)]
pub(crate) struct SweptOpening {
    pub moves: String,
    pub winner: String,
}

/// One player's games against another.
#[derive(Clone, Copy, Default)]
pub(crate) struct PairingTotals {
    pub games: Wdl,
    /// Only the pairs in which neither game repeats an earlier one.
    pub pairs: Pentanomial,
    pub repeated_pairs: u32,
}

#[derive(Default)]
pub(crate) struct PlayerTotals {
    pub name: String,
    pub forfeits: BTreeMap<Reason, u32>,
    pub results: Wdl,
    /// As Black and as White.
    pub by_side: [Wdl; 2],
    /// Neither engine forfeited these.
    pub games_without_forfeit: u32,
    pub moves: u32,
    /// The moves that took longer than it was told, and by how much in all.
    pub overruns: u32,
    pub overrun_ms: u64,
    /// The overruns that are beyond the default tolerance.
    pub long_overruns: u32,
    pub longest_move_ms: u64,
    pub ms: Mean,
    pub depth: Mean,
    pub nodes_per_ms: Mean,
}

/// A weighted mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    sum: f64,
    weight: f64,
}

/// The game of a pair that finished first.
struct UnpairedGame {
    half_points: usize,
    loser: Option<Side>,
    is_new: bool,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub players: Vec<PlayerTotals>,
    /// By the players' indices, lower first, and from that one's point of view.
    pub pairings: BTreeMap<[usize; 2], PairingTotals>,
    /// The half points of each pair that counts in the first pairing, in order.
    pub pair_scores: Vec<u8>,
    pub black_results: Wdl,
    pub sweeps: Sweeps,
    pub forfeited_games: Vec<ForfeitedGame>,
    /// The engines' files that were not the same in all the games.
    pub changes: BTreeSet<EngineFile>,
    /// How many of the latest pairs in a row held a repeated game.
    pub repeats_in_a_row: usize,
    /// By series and pair.
    unpaired: FxHashMap<(usize, u32), UnpairedGame>,
    /// Hashes of the players and moves of each game.
    seen: FxHashSet<u64>,
}

impl Tally {
    /// Totals results files. Fails unless their matches are comparable.
    pub fn read(paths: &[PathBuf], allows_changes: bool) -> Result<(Self, MergedResults)> {
        let mut tally = Self::default();
        let merged = MergedResults::read(paths, |source, record| {
            tally.add_players(source.settings);
            ensure!(
                tally.players.len() <= MAX_PLAYERS,
                "a report takes at most {MAX_PLAYERS} engines"
            );
            tally.add(source, &record);
            Ok(())
        })?;
        merged.check_comparable()?;
        // A match may have no games yet.
        for settings in &merged.matches {
            tally.add_players(settings);
        }
        tally.changes = BuildHistory::join(&merged.histories, allows_changes)?;
        Ok((tally, merged))
    }

    /// The order in which players are added decides whose point of view each pairing takes.
    pub fn add_players(&mut self, settings: &MatchSettings) {
        for player in &settings.players {
            self.index_of(&player.name);
        }
    }

    /// Adds the player if it is new.
    fn index_of(&mut self, name: &str) -> usize {
        let known = self.players.iter().position(|player| player.name == name);
        known.unwrap_or_else(|| {
            self.players.push(PlayerTotals {
                name: name.to_owned(),
                ..PlayerTotals::default()
            });
            self.players.len() - 1
        })
    }

    pub fn add(&mut self, source: GameSource, record: &GameRecord) {
        let seats = Side::BOTH.map(|side| self.index_of(record.name(side)));
        let half_points = |side| {
            record
                .loser()
                .map_or(1, |loser| if loser == side { 0 } else { 2 })
        };
        self.black_results.record(half_points(Side::Black));
        for side in Side::BOTH {
            let player = &mut self.players[seats[side.index()]];
            player.results.record(half_points(side));
            player.by_side[side.index()].record(half_points(side));
            player.games_without_forfeit += u32::from(record.forfeiter().is_none());
            let mut entries = source.settings.players.iter();
            if let Some(entry) = entries.find(|entry| entry.name == player.name) {
                let mut clock = Clock::new(&entry.limits);
                let first_own = (record.opening % 2 + side.index()) % 2;
                for note in record.notes.iter().skip(first_own).step_by(2) {
                    player.add_move(note, &mut clock);
                }
            }
        }
        if let Some(side) = record.forfeiter() {
            self.add_forfeit(seats[side.index()], source, record);
        }

        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((seats, &record.moves));
        let game = UnpairedGame {
            half_points: half_points(Side::BOTH[usize::from(seats[1] < seats[0])]),
            loser: record.loser(),
            is_new: self.seen.insert(hash),
        };
        let players = [seats[0].min(seats[1]), seats[0].max(seats[1])];
        let pairing = self.pairings.entry(players).or_default();
        pairing.games.record(game.half_points);
        let pair = (source.series, record.game.div_ceil(2));
        let Some(other_game) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, game);
            return;
        };
        if !(game.is_new && other_game.is_new) {
            pairing.repeated_pairs += 1;
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        let pair_score = game.half_points + other_game.half_points;
        pairing.pairs.0[pair_score] += 1;
        self.pair_scores
            .extend((players == [0, 1]).then_some(pair_score as u8));
        if let Some(loser) = game
            .loser
            .filter(|_| game.loser == other_game.loser && record.opener.is_none())
        {
            self.add_sweep(!loser, source, record);
        }
    }

    /// The first player's games against the second.
    pub fn first_pairing(&self) -> PairingTotals {
        self.pairings.get(&[0, 1]).copied().unwrap_or_default()
    }

    fn add_forfeit(&mut self, player: usize, source: GameSource, record: &GameRecord) {
        let player = &mut self.players[player];
        *player.forfeits.entry(record.reason).or_default() += 1;
        if self.forfeited_games.len() < MAX_LISTED {
            self.forfeited_games.push(ForfeitedGame {
                file: source.file.display().to_string(),
                game: record.game,
                engine: player.name.clone(),
                reason: record.reason,
                detail: record.detail.clone(),
            });
        }
    }

    fn add_sweep(&mut self, winner: Side, source: GameSource, record: &GameRecord) {
        match winner {
            Side::Black => self.sweeps.black += 1,
            Side::White => self.sweeps.white += 1,
        }
        if self.sweeps.openings.len() < MAX_LISTED {
            self.sweeps.openings.push(SweptOpening {
                moves: format_moves(&record.opening_moves(), source.settings.size),
                winner: winner.to_string().to_lowercase(),
            });
        }
    }
}

impl PlayerTotals {
    pub fn forfeit_count(&self) -> u32 {
        self.forfeits.values().sum()
    }

    fn add_move(&mut self, note: &Note, clock: &mut Clock) {
        let allowed = clock.allowed().as_millis() as u64;
        let overrun = note.ms.saturating_sub(allowed);
        clock.charge(Duration::from_millis(note.ms));
        self.moves += 1;
        self.overruns += u32::from(overrun > 0);
        self.long_overruns += u32::from(overrun > default_tolerance(allowed));
        self.overrun_ms = self.overrun_ms.saturating_add(overrun);
        self.longest_move_ms = self.longest_move_ms.max(note.ms);
        self.ms.add(note.ms as f64, 1.0);
        if let Some(depth) = note.depth {
            self.depth.add(depth.into(), 1.0);
        }
        if let Some(nodes) = note.nodes {
            // Times are rounded down, so they are half a millisecond short on average.
            self.nodes_per_ms.add(nodes as f64, note.ms as f64 + 0.5);
        }
    }
}

impl Mean {
    pub fn value(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }

    fn add(&mut self, amount: f64, weight: f64) {
        self.sum += amount;
        self.weight += weight;
    }
}
