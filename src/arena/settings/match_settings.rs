//! A match's settings, and the schedule that follows from them.
//!
//! A round gives one opening to every pairing, which plays it twice, once from each side.
//! A game's number alone tells its players and opening, so any part can be played apart.

use anyhow::{Result, ensure};
use fxhash::FxHashSet;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::adjudication::Adjudication;
use super::league::League;
use super::player::Player;
use super::shard::Shard;
use crate::arena::statistics::Sprt;
use crate::engine::Random;
use crate::rules::{Rule, Size};

pub(crate) const MAX_PLAYERS: usize = 64;
pub(crate) const MAX_GAMES: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchSettings {
    /// The other fields hold its terms, or what the user chose in their place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub league: Option<League>,
    #[serde(with = "As::<DisplayFromStr>")]
    pub rule: Rule,
    #[serde(with = "As::<DisplayFromStr>")]
    pub size: Size,
    pub players: Vec<Player>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// Whether the second player is the dial, at a rating that follows the first one's results.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_rating_run: bool,
    /// For each pairing.
    pub games: u32,
    /// In stones.
    pub draw_after: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicate_win: Option<Adjudication>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicate_draw: Option<Adjudication>,
    /// The book's label, which tells whether two matches have the same openings.
    pub openings: String,
    /// Each game's own seed follows from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub swap2: bool,
    pub sprt: Option<Sprt>,
    #[serde(with = "As::<DisplayFromStr>")]
    pub shard: Shard,
}

impl MatchSettings {
    /// Each opening is played from both sides.
    pub fn is_game_count(games: u32) -> bool {
        (2..=MAX_GAMES).contains(&games) && games.is_multiple_of(2)
    }

    /// Fails unless the settings give a schedule.
    pub fn check(&self) -> Result<()> {
        ensure!(
            (2..=MAX_PLAYERS).contains(&self.players.len()),
            "a match takes 2 to {MAX_PLAYERS} engines"
        );
        ensure!(
            Self::is_game_count(self.games),
            "a pairing plays an even number of games, from 2 to {MAX_GAMES}"
        );
        let names: FxHashSet<_> = self.players.iter().map(|player| &player.name).collect();
        ensure!(
            names.len() == self.players.len(),
            "two engines have one name"
        );
        Ok(())
    }

    /// A stored match goes on with the default time margins of the release that began it. It also
    /// goes on without seeds for its games if it had none: in release 0.1 a seed only chose openings.
    pub fn keep_defaults_of(&mut self, begun: &Self) {
        self.seed = begun.seed.and(self.seed);
        for (player, begun) in self.players.iter_mut().zip(&begun.players) {
            player.limits.keep_margins_of(&begun.limits);
        }
    }

    /// The numbers of the games in this shard, in the order to play them.
    pub fn schedule(&self) -> impl Iterator<Item = u32> {
        (1..=self.last_game()).filter(|&number| self.is_scheduled(number))
    }

    pub fn is_scheduled(&self, number: u32) -> bool {
        (1..=self.last_game()).contains(&number) && self.shard.holds(self.round(number))
    }

    /// The round of a game, counted from 0.
    pub fn round(&self, number: u32) -> u32 {
        (number - 1) / self.games_in_round()
    }

    /// It is positive, and fits the protocol's signed 32-bit numbers.
    pub fn game_seed(&self, number: u32) -> Option<i32> {
        // Mixed first, or neighbouring seeds would only deal the same numbers to other games.
        let mixed: u64 = Random::seed_from_u64(self.seed?).random();
        Some(Random::seed_from_u64(mixed ^ u64::from(number)).random_range(1..=i32::MAX))
    }

    /// Who plays Black in a game, or opens it under Swap2, and who plays against that.
    pub fn seats(&self, number: u32) -> [&Player; 2] {
        let pairing = (number - 1) % self.games_in_round() / 2;
        let mut seats = self.pairings().nth(pairing as usize).unwrap_or_default();
        if number.is_multiple_of(2) {
            seats.reverse();
        }
        seats.map(|index| &self.players[index])
    }

    /// Whether a game number means the same game in both, however many games each plays.
    pub fn is_same_match(&self, other: &Self) -> bool {
        let other = Self {
            games: self.games,
            seed: self.seed,
            sprt: self.sprt,
            shard: self.shard,
            ..other.clone()
        };
        *self == other
    }

    /// Takes the greater number of games and of shards, where two parts of one match differ in them.
    pub fn extend_to_cover(&mut self, other: &Self) {
        self.games = self.games.max(other.games);
        if other.shard.count > self.shard.count {
            self.shard = other.shard;
        }
    }

    /// The shards that have games in the schedule, but none of those that were `played`.
    pub fn missing_shards(&self, played: impl Iterator<Item = u32>) -> Vec<Shard> {
        let count = self.shard.count;
        let present: FxHashSet<_> = played
            .map(|number| self.round(number) % count + 1)
            .collect();
        let missing =
            (1..=count.min(self.games / 2)).filter(|index| count > 1 && !present.contains(index));
        missing.map(|index| Shard { index, count }).collect()
    }

    fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.players.len();
        let first_players = if self.gauntlet { 1 } else { count };
        (0..first_players)
            .flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    fn games_in_round(&self) -> u32 {
        let count = self.players.len() as u32;
        (count - 1) * if self.gauntlet { 2 } else { count }
    }

    pub fn last_game(&self) -> u32 {
        self.games / 2 * self.games_in_round()
    }
}
