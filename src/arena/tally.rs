//! Running totals. Their size depends on the number of players, not of games.

use std::collections::BTreeMap;

use fxhash::FxHashMap;

use super::game_record::{GameRecord, Reason};
use super::settings::MatchSettings;
use super::statistics::Pentanomial;
use crate::rules::Side;

/// One player's games against another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Duel {
    /// Losses, draws and wins: the index is the half points earned.
    pub games: [u32; 3],
    pub pairs: Pentanomial,
}

pub(crate) struct Entrant {
    pub name: String,
    pub forfeits: BTreeMap<Reason, u32>,
    pub longest_move_ms: u64,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub entrants: Vec<Entrant>,
    /// By the entrants' indices, lower first, and from that one's point of view.
    pub duels: BTreeMap<[usize; 2], Duel>,
    /// Half points from games whose pair is not complete, by match and pair.
    unpaired: FxHashMap<(usize, u32), usize>,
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
                forfeits: BTreeMap::new(),
                longest_move_ms: 0,
            });
            self.entrants.len() - 1
        })
    }

    /// Counts a game. Only games with the same `match_index` can form a pair.
    pub fn add(&mut self, match_index: usize, record: &GameRecord) {
        let seats = Side::BOTH.map(|side| self.enter(record.name(side)));
        for (ply, note) in record.notes.iter().enumerate() {
            let mover = &mut self.entrants[seats[(record.opening % 2 + ply) % 2]];
            mover.longest_move_ms = mover.longest_move_ms.max(note.ms);
        }
        let loser = record.loser().map(|side| seats[side.index()]);
        if let Some(loser) = loser
            && record.reason.is_forfeit()
        {
            *self.entrants[loser]
                .forfeits
                .entry(record.reason)
                .or_default() += 1;
        }

        let [first, second] = [seats[0].min(seats[1]), seats[0].max(seats[1])];
        let half_points = loser.map_or(1, |loser| if loser == first { 0 } else { 2 });
        let duel = self.duels.entry([first, second]).or_default();
        duel.games[half_points] += 1;
        let pair = (match_index, record.game.div_ceil(2));
        if let Some(earlier) = self.unpaired.remove(&pair) {
            duel.pairs.0[earlier + half_points] += 1;
        } else {
            self.unpaired.insert(pair, half_points);
        }
    }

    /// The first entrant's games against the second.
    pub fn first_duel(&self) -> Duel {
        self.duels.get(&[0, 1]).copied().unwrap_or_default()
    }
}
