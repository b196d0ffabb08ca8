//! Games to learn from, with what the search knew at each move.

mod file;
mod record;
#[cfg(test)]
mod tests;

use crate::engine::search::value::{self, Value};
use crate::rules::{Point, Rule, Side, Size};
pub(super) use file::{Writer, encode, read, read_to_learn};

/// What the chances of a win, a draw and a loss add up to.
const CERTAIN: u16 = 10_000;
/// Stands for the chance of a draw when the search could not tell it.
const UNKNOWN: u16 = u16::MAX;
const MAX_CANDIDATES: usize = 32;

pub(super) type TrainingGame = (GamesHeader, PlayedGame);

/// Everything that the games depend on but their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GamesHeader {
    pub rule: Rule,
    pub size: Size,
    /// For an ordinary move.
    pub nodes: u64,
    pub seed: u64,
    pub weights_checksum: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PlayedGame {
    pub number: u64,
    pub winner: Option<Side>,
    plies: Vec<Ply>,
    /// The candidates of all the plies in one list, which takes less memory than a list for each.
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ply {
    pub played: Point,
    /// Zero for a move that was not searched.
    pub nodes: u32,
    pub chances: Chances,
    candidate_count: u8,
}

/// One of the best moves of a search, and its score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    pub point: Point,
    pub score: i16,
}

/// The chances of the side to move. The rest is the chance of a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Chances {
    win: u16,
    draw: u16,
}

impl Chances {
    /// `draw` must fit the score: at most twice its distance from 0 and from 1.
    pub fn new(score: Value, draw: Option<f64>) -> Self {
        let share = |chance: f64| (chance * f64::from(CERTAIN)).round() as u16;
        let expected = value::to_score(score).winning_chance();
        let win = share(expected - draw.unwrap_or(0.0) / 2.0);
        let draw = draw.map_or(UNKNOWN, |draw| share(draw).min(CERTAIN - win));
        Self { win, draw }
    }

    /// From 0 to 1, with half a point for a draw.
    pub fn expected_score(self) -> f32 {
        f32::from(self.win) / f32::from(CERTAIN) + self.draw().unwrap_or(0.0) / 2.0
    }

    /// Whether a draw is so likely that the choice of a move hardly matters.
    pub fn is_drawish(self) -> bool {
        self.draw() >= Some(0.9)
    }

    pub fn draw(self) -> Option<f32> {
        (self.draw != UNKNOWN).then(|| f32::from(self.draw) / f32::from(CERTAIN))
    }
}

impl PlayedGame {
    pub fn add_unsearched(&mut self, played: Point) {
        self.add(played, 0, Chances::default(), &[]);
    }

    /// `candidates` has the best first.
    pub fn add(&mut self, played: Point, nodes: u32, chances: Chances, candidates: &[Candidate]) {
        self.candidates.extend(candidates);
        self.plies.push(Ply {
            played,
            nodes,
            chances,
            candidate_count: candidates.len() as u8,
        });
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Each ply, with its best moves.
    pub fn searches(&self) -> impl Iterator<Item = (Ply, &[Candidate])> {
        let mut rest = &self.candidates[..];
        self.plies.iter().map(move |&ply| {
            let candidates;
            (candidates, rest) = rest.split_at(ply.candidate_count.into());
            (ply, candidates)
        })
    }

    /// Black's share of the point, in halves.
    pub fn half_points(&self) -> u8 {
        self.winner
            .map_or(1, |winner| if winner == Side::Black { 2 } else { 0 })
    }

    /// The plies that were searched.
    pub fn positions(&self) -> u64 {
        self.plies.iter().filter(|ply| ply.nodes > 0).count() as u64
    }

    /// A hash of all but its number, to recognise a game that is given twice.
    pub fn content_hash(&self) -> u64 {
        fxhash::hash64(&(self.half_points(), &self.plies, &self.candidates))
    }

    /// A hash of the moves and their scores. The name of a snapshot of `train` depends on it.
    pub fn hash(&self) -> u64 {
        let score = |candidates: &[Candidate]| candidates.first().map_or(0, |best| best.score);
        let moves = self.searches().map(|(ply, best)| (ply.played, score(best)));
        fxhash::hash64(&moves.collect::<Vec<_>>())
    }

    pub fn shrink_to_fit(&mut self) {
        self.plies.shrink_to_fit();
        self.candidates.shrink_to_fit();
    }
}
