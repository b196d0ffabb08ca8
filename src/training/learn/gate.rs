//! The match at the end of a cycle.
//!
//! Two pairs in three are against the best weights, and decide whether they are replaced. The third
//! is against the anchor, and gives the rating: a sum of the gains that passed would count their luck.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::replay::Game;
use crate::arena::statistics::{Estimate, Pentanomial};
use crate::engine::nnue::Weights;
use crate::training::games::Header;
use crate::training::openings::balanced_opening;
use crate::training::selfplay::play;

/// A match tells little beyond this many Elo, so weights this far ahead become the anchor.
const ANCHOR_RANGE: f64 = 200.0;
/// What a clean sweep counts as.
const LARGEST_ELO: f64 = 600.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Gate {
    pub pairs: u64,
    pub nodes: u64,
    pub played: u64,
    /// Against the best, and against the anchor.
    scores: [Pentanomial; 2],
}

/// What a gate found.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GateResult {
    pub processor_seconds: f64,
    pub games: u64,
    /// Elo over the best weights before.
    pub gain: Estimate,
    /// Elo over the run's first weights.
    pub rating: Estimate,
    pub is_promoted: bool,
    pub is_anchor: bool,
}

impl Gate {
    pub fn new((pairs, nodes): (u64, u64)) -> Self {
        Self {
            pairs,
            nodes,
            played: 0,
            scores: Default::default(),
        }
    }

    /// 0 for the best and 1 for the anchor.
    pub fn opponent(pair: u64) -> usize {
        usize::from(pair % 3 == 2)
    }

    /// The candidate is Black in the first game.
    pub fn record(&mut self, [(_, first), (_, second)]: &[Game; 2]) {
        let half_points = first.half_points() + 2 - second.half_points();
        self.scores[Self::opponent(self.played)].0[usize::from(half_points)] += 1;
        self.played += 1;
    }

    /// Whether it has played enough to decide, if the run must end.
    pub fn is_half_played(&self) -> bool {
        self.played >= self.pairs.div_ceil(2).max(3)
    }

    pub fn result(&self, earlier: &[GateResult], processor_seconds: f64) -> GateResult {
        let [gain, lead] = self.scores.map(|score| {
            let elo = score.elo().expect("a gate plays at least three pairs");
            elo.map(|elo| elo.clamp(-LARGEST_ELO, LARGEST_ELO))
        });
        let anchor = earlier.iter().rfind(|result| result.is_anchor);
        GateResult {
            processor_seconds,
            games: 2 * self.played,
            gain,
            rating: anchor.map_or(lead, |anchor| sum(anchor.rating, lead)),
            is_promoted: gain.value > 0.0,
            is_anchor: lead.value > ANCHOR_RANGE,
        }
    }
}

/// Of two independent estimates.
fn sum(first: Estimate, second: Estimate) -> Estimate {
    let value = first.value + second.value;
    Estimate {
        value,
        low: value - (first.value - first.low).hypot(second.value - second.low),
        high: value + (first.high - first.value).hypot(second.high - second.value),
    }
}

/// One opening from both sides.
pub(super) fn play_pair(
    header: Header,
    number: u64,
    [candidate, opponent]: [&Arc<Weights>; 2],
) -> Result<[Game; 2]> {
    let opening = balanced_opening(header, opponent, number);
    Ok([
        (
            header,
            play(header, number, &[candidate, opponent], opening.clone())?,
        ),
        (
            header,
            play(header, number, &[opponent, candidate], opening)?,
        ),
    ])
}
