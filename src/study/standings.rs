//! Each player's results in a set of games.

use fxhash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::result_count::ResultCount;
use crate::engine::order::sort_by_int;
use crate::formats::tree::{Ending, Facts, GameResult};
use crate::rules::Side;

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    name: String,
    results: ResultCount,
    /// Losses on time count too.
    forfeits: u32,
}

pub(crate) struct Standings {
    players: Vec<Standing>,
    /// Each name's place in `players`.
    places: FxHashMap<String, usize>,
}

impl From<Vec<Standing>> for Standings {
    fn from(players: Vec<Standing>) -> Self {
        let names = players.iter().map(|player| player.name.clone());
        let places = names.zip(0..).collect();
        Self { players, places }
    }
}

impl Standings {
    /// A player without a name is left out.
    pub fn add(&mut self, facts: &Facts) {
        let seats = Side::BOTH.into_iter().zip(&facts.names);
        for (side, name) in seats.filter(|(_, name)| !name.is_empty()) {
            let place = *self
                .places
                .entry(name.clone())
                .or_insert(self.players.len());
            if place == self.players.len() {
                self.players.push(Standing::default());
            }
            let (player, result) = (&mut self.players[place], facts.result.as_ref());
            player.name.clone_from(name);
            player.results.add(ResultCount::of(result, side));
            if let Some(&GameResult::Win(winner, Ending::Time | Ending::Forfeit)) = result {
                player.forfeits = player.forfeits.saturating_add((winner != side).into());
            }
        }
    }

    /// By their share of the points, since in a gauntlet the players have unequal numbers of games.
    pub fn ranked(mut self) -> Vec<Standing> {
        sort_by_int(&mut self.players, |Standing { results, .. }| {
            let [wins, draws, losses] =
                [results.wins, results.draws, results.losses].map(i64::from);
            -((2 * wins + draws) << 24) / (wins + draws + losses).max(1)
        });
        self.players
    }
}
