//! Running totals. They take a few bytes a game.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::time::Duration;

use fxhash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::builds::EngineFile;
use super::clock::Clock;
use super::game_record::{GameRecord, Note, Reason};
use super::settings::MatchSettings;
use super::statistics::Pentanomial;
use super::terms::default_tolerance;
use crate::rules::{Side, format_moves};

/// Of swept openings, and of forfeited games.
const MAX_LISTED: usize = 1000;

/// Where a game comes from.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// One playing of a match's schedule, counted from 0. Only its own games can form a pair.
    pub series: usize,
    pub settings: &'a MatchSettings,
    pub file: &'a Path,
}

#[derive(Clone, Serialize)]
pub(crate) struct ForfeitedGame {
    pub file: String,
    pub game: u32,
    pub engine: String,
    pub reason: Reason,
    pub detail: String,
}

/// Losses, draws and wins: the index is the half points earned.
pub(crate) type Results = [u32; 3];

/// One player's games against another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Duel {
    pub games: Results,
    /// Only those in which both games are new.
    pub pairs: Pentanomial,
    pub repeated_pairs: u32,
}

#[derive(Default)]
pub(crate) struct Entrant {
    pub name: String,
    pub forfeits: BTreeMap<Reason, u32>,
    /// As Black and as White.
    pub results: [Results; 2],
    /// The games that neither engine forfeited.
    pub sound_games: u32,
    pub moves: u32,
    /// The moves that took longer than it was told, and by how much in all.
    pub overruns: u32,
    pub overrun_ms: u64,
    /// The overruns that are beyond the default tolerance.
    pub long_overruns: u32,
    pub longest_move_ms: u64,
    pub ms: Mean,
    pub depth: Mean,
    pub nodes_a_ms: Mean,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    sum: f64,
    weight: f64,
}

/// A game whose twin has not come yet.
struct Unpaired {
    half_points: usize,
    loser: Option<Side>,
    is_new: bool,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub entrants: Vec<Entrant>,
    /// By the entrants' indices, lower first, and from that one's point of view.
    pub duels: BTreeMap<[usize; 2], Duel>,
    /// The half points of each pair that counts in the first duel, in order.
    pub course: Vec<u8>,
    /// The pairs that Black won both games of, and White.
    pub sweeps: [u32; 2],
    pub swept_openings: Vec<(String, Side)>,
    pub forfeited_games: Vec<ForfeitedGame>,
    /// The engines' files that were not the same in all the games.
    pub changes: BTreeSet<EngineFile>,
    /// How many of the latest pairs in a row held a repeated game.
    pub repeats_in_a_row: usize,
    /// By series and pair.
    unpaired: FxHashMap<(usize, u32), Unpaired>,
    /// Hashes of the players and moves of each game.
    seen: FxHashSet<u64>,
}

impl Tally {
    /// Enters a match's players in their order, which decides whose point of view duels take.
    pub fn enter_all(&mut self, settings: &MatchSettings) {
        for player in &settings.players {
            self.enter(&player.name);
        }
    }

    /// The index of the entrant called `name`, who is added if new.
    fn enter(&mut self, name: &str) -> usize {
        let known = self
            .entrants
            .iter()
            .position(|entrant| entrant.name == name);
        known.unwrap_or_else(|| {
            self.entrants.push(Entrant {
                name: name.to_owned(),
                ..Entrant::default()
            });
            self.entrants.len() - 1
        })
    }

    pub fn add(&mut self, source: Source, record: &GameRecord) {
        let seats = Side::BOTH.map(|side| self.enter(record.name(side)));
        let half_points = |side| {
            record
                .loser()
                .map_or(1, |loser| if loser == side { 0 } else { 2 })
        };
        for side in Side::BOTH {
            let entrant = &mut self.entrants[seats[side.index()]];
            entrant.results[side.index()][half_points(side)] += 1;
            entrant.sound_games += u32::from(record.forfeiter().is_none());
            let notes = record
                .notes
                .iter()
                .skip((record.opening % 2 + side.index()) % 2);
            let mut players = source.settings.players.iter();
            if let Some(player) = players.find(|player| player.name == entrant.name) {
                let mut clock = Clock::new(&player.terms);
                notes
                    .step_by(2)
                    .for_each(|note| entrant.add_move(note, &mut clock));
            }
        }
        if let Some(side) = record.forfeiter() {
            self.add_forfeit(seats[side.index()], source, record);
        }

        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((seats, &record.moves));
        let game = Unpaired {
            half_points: half_points(Side::BOTH[usize::from(seats[1] < seats[0])]),
            loser: record.loser(),
            is_new: self.seen.insert(hash),
        };
        let players = [seats[0].min(seats[1]), seats[0].max(seats[1])];
        let duel = self.duels.entry(players).or_default();
        duel.games[game.half_points] += 1;
        let pair = (source.series, record.game.div_ceil(2));
        let Some(twin) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, game);
            return;
        };
        if !(game.is_new && twin.is_new) {
            duel.repeated_pairs += 1;
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        let ending = game.half_points + twin.half_points;
        duel.pairs.0[ending] += 1;
        self.course
            .extend((players == [0, 1]).then_some(ending as u8));
        if let Some(loser) = game
            .loser
            .filter(|_| game.loser == twin.loser && record.opener.is_none())
        {
            self.add_sweep(!loser, source, record);
        }
    }

    /// The first entrant's games against the second.
    pub fn first_duel(&self) -> Duel {
        self.duels.get(&[0, 1]).copied().unwrap_or_default()
    }

    fn add_forfeit(&mut self, entrant: usize, source: Source, record: &GameRecord) {
        let entrant = &mut self.entrants[entrant];
        *entrant.forfeits.entry(record.reason).or_default() += 1;
        if self.forfeited_games.len() < MAX_LISTED {
            self.forfeited_games.push(ForfeitedGame {
                file: source.file.display().to_string(),
                game: record.game,
                engine: entrant.name.clone(),
                reason: record.reason,
                detail: record.detail.clone(),
            });
        }
    }

    fn add_sweep(&mut self, winner: Side, source: Source, record: &GameRecord) {
        self.sweeps[winner.index()] += 1;
        if self.swept_openings.len() < MAX_LISTED {
            let opening = format_moves(&record.opening_moves(), source.settings.size);
            self.swept_openings.push((opening, winner));
        }
    }
}

impl Entrant {
    pub fn games(&self) -> u32 {
        self.results.as_flattened().iter().sum()
    }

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
            // Times are rounded down.
            self.nodes_a_ms.add(nodes as f64, note.ms as f64 + 0.5);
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
