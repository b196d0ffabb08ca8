//! Everything that defines a match, and the schedule that follows from it.
//!
//! A round gives one opening to every pairing, which plays it twice, once from each side.
//! A game's number alone tells its players and opening, so any part can be played apart.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use fxhash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::adjudication::Adjudication;
use super::player::Player;
use super::statistics::Sprt;
use crate::rules::{Rule, Size};

pub(crate) const MAX_PLAYERS: usize = 64;
const MAX_GAMES: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchSettings {
    #[serde(with = "As::<DisplayFromStr>")]
    pub rule: Rule,
    #[serde(with = "As::<DisplayFromStr>")]
    pub size: Size,
    pub players: Vec<Player>,
    /// Whether only the first player meets the others.
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u32,
    pub draw_after: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicate_win: Option<Adjudication>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudicate_draw: Option<Adjudication>,
    /// The label of the book.
    pub openings: String,
    pub swap2: bool,
    pub sprt: Option<Sprt>,
    #[serde(with = "As::<DisplayFromStr>")]
    pub shard: Shard,
}

impl MatchSettings {
    pub fn check(&self) -> Result<()> {
        ensure!(
            (2..=MAX_PLAYERS).contains(&self.players.len()),
            "a match takes 2 to {MAX_PLAYERS} engines"
        );
        ensure!(
            (2..=MAX_GAMES).contains(&self.games) && self.games.is_multiple_of(2),
            "--games must be an even number from 2 to {MAX_GAMES}: \
             each opening is played from both sides"
        );
        let names: FxHashSet<_> = self.players.iter().map(|player| &player.name).collect();
        ensure!(
            names.len() == self.players.len(),
            "two engines have one name"
        );
        if self.sprt.is_some() {
            ensure!(self.players.len() == 2, "--sprt takes exactly two engines");
            ensure!(
                self.shard.count == 1,
                "a shard cannot decide an SPRT: give --sprt to `fivestone report` instead"
            );
        }
        Ok(())
    }

    /// A match goes on with the default margins that it was begun with.
    pub fn keep_margins_of(&mut self, begun: &Self) {
        for (player, begun) in self.players.iter_mut().zip(&begun.players) {
            player.terms.keep_margins_of(&begun.terms);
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
            sprt: self.sprt,
            shard: self.shard,
            ..other.clone()
        };
        *self == other
    }

    /// Takes in another part of the same match, which may be longer or more finely divided.
    pub fn widen_to(&mut self, other: &Self) {
        self.games = self.games.max(other.games);
        if other.shard.count > self.shard.count {
            self.shard = other.shard;
        }
    }

    /// The shards that have games in the schedule, but none of those that were `played`.
    pub fn absent_shards(&self, played: impl Iterator<Item = u32>) -> Vec<Shard> {
        let count = self.shard.count;
        let present: FxHashSet<_> = played
            .map(|number| self.round(number) % count + 1)
            .collect();
        let absent =
            (1..=count.min(self.games / 2)).filter(|index| count > 1 && !present.contains(index));
        absent.map(|index| Shard { index, count }).collect()
    }

    fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.players.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(move |host| (host + 1..count).map(move |guest| [host, guest]))
    }

    fn games_in_round(&self) -> u32 {
        let count = self.players.len() as u32;
        (count - 1) * if self.gauntlet { 2 } else { count }
    }

    pub fn last_game(&self) -> u32 {
        self.games / 2 * self.games_in_round()
    }
}

/// Every `count`th round, from the `index`th on. As text it is `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn holds(self, round: u32) -> bool {
        round % self.count == self.index - 1
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once('/')
            .and_then(|(index, count)| number(index).zip(number(count)))
            .filter(|&(index, count)| (1..=count).contains(&index))
            .map(|(index, count)| Self { index, count })
            .context("a shard is I/N, with I from 1 to N")
    }
}
