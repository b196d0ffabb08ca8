//! Running totals. They take a few bytes a game.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Result, ensure};
use fxhash::{FxHashMap, FxHashSet};

use super::game_record::{GameRecord, Note, Reason};
use super::settings::MatchSettings;
use super::statistics::Pentanomial;
use crate::rules::{Side, Size, format_moves, parse_moves};

/// The share of forfeits is taken of at least this many games, so that one mishap ends nothing.
const FEWEST_GAMES: u32 = 20;
const MOST_SWEEPS_LISTED: usize = 1000;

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
    /// How many of the latest pairs in a row held a repeated game.
    pub repeats_in_a_row: usize,
    /// By match and pair.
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

    /// Counts a game. Only games with the same `match_index` can form a pair.
    pub fn add(&mut self, match_index: usize, size: Size, record: &GameRecord) {
        let seats = Side::BOTH.map(|side| self.enter(record.name(side)));
        let half_points = |side| {
            record
                .loser()
                .map_or(1, |loser| if loser == side { 0 } else { 2 })
        };
        for (ply, note) in record.notes.iter().enumerate() {
            self.entrants[seats[(record.opening % 2 + ply) % 2]].add_move(note);
        }
        for side in Side::BOTH {
            let entrant = &mut self.entrants[seats[side.index()]];
            entrant.results[side.index()][half_points(side)] += 1;
            if record.forfeiter() == Some(side) {
                *entrant.forfeits.entry(record.reason).or_default() += 1;
            }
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
        let pair = (match_index, record.game.div_ceil(2));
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
            self.add_sweep(!loser, size, record);
        }
    }

    /// The first entrant's games against the second.
    pub fn first_duel(&self) -> Duel {
        self.duels.get(&[0, 1]).copied().unwrap_or_default()
    }

    /// Fails if an engine has forfeited more than `percent` of its games. A verdict gets no grace.
    pub fn check_forfeits(&self, percent: f64, has_verdict: bool) -> Result<()> {
        for entrant in &self.entrants {
            let (forfeits, games) = (
                entrant.forfeit_count(),
                entrant.results.as_flattened().iter().sum::<u32>(),
            );
            let base = if has_verdict {
                games
            } else {
                games.max(FEWEST_GAMES)
            };
            ensure!(
                100.0 * f64::from(forfeits) <= percent * f64::from(base),
                "{} has forfeited {forfeits} of {games} games, which is over {percent}%: \
                 the result says little about strength. --max-forfeits allows more",
                entrant.name
            );
        }
        Ok(())
    }

    fn add_sweep(&mut self, winner: Side, size: Size, record: &GameRecord) {
        self.sweeps[winner.index()] += 1;
        if self.swept_openings.len() < MOST_SWEEPS_LISTED {
            let mut moves = parse_moves(&record.moves).unwrap_or_default();
            moves.truncate(record.opening);
            self.swept_openings
                .push((format_moves(&moves, size), winner));
        }
    }
}

impl Entrant {
    pub fn forfeit_count(&self) -> u32 {
        self.forfeits.values().sum()
    }

    fn add_move(&mut self, note: &Note) {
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
