//! The match at the end of a cycle.
//!
//! Two pairs in three are against the best weights, and an SPRT on them decides whether those are
//! replaced. The third is against a fixed network, the anchor, and gives the rating. Adding up the
//! gates' gains would overstate it, since only lucky results pass.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::arena::statistics::{Estimate, Pentanomial, Sprt, Verdict};
use crate::engine::nnue::Weights;
use crate::training::games::{GamesHeader, TrainingGame};
use crate::training::openings::match_opening;
use crate::training::selfplay;

/// Weights that are no stronger pass about one time in twenty. With the limit on pairs, weights that
/// are 20 Elo stronger pass more than four times in five.
const TEST: Sprt = Sprt {
    elo0: 0.0,
    elo1: 20.0,
    alpha: 0.05,
    beta: 0.1,
};
/// A gate that is still undecided after so many pairs promotes nothing.
const MAX_PAIRS: u64 = 3000;
/// With fewer nodes a move, a sharper policy would pass for a stronger network.
const MIN_NODES: u64 = 2000;
/// A match tells little beyond this many Elo, so weights this far ahead become the anchor.
const ANCHOR_RANGE: f64 = 200.0;
/// What a clean sweep counts as.
const MAX_ELO: f64 = 600.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Gate {
    /// The most pairs to play.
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
    /// After a cycle of this work and these nodes a move. It costs no more than the cycle did.
    pub fn new(work: u64, nodes: u64) -> Self {
        let nodes = nodes.max(MIN_NODES);
        Self {
            pairs: (work / nodes / 2).clamp(3, MAX_PAIRS),
            nodes,
            played: 0,
            scores: Default::default(),
        }
    }

    /// 0 for the best and 1 for the anchor.
    pub fn opponent(pair: u64) -> usize {
        usize::from(pair % 3 == 2)
    }

    /// Takes the candidate's half points from a pair of games, unless the gate is over.
    pub fn record(&mut self, half_points: u8) {
        if !self.is_over() {
            self.scores[Self::opponent(self.played)].0[usize::from(half_points)] += 1;
            self.played += 1;
        }
    }

    pub fn is_over(&self) -> bool {
        self.played >= self.pairs || TEST.verdict(self.scores[0]) != Verdict::Undecided
    }

    pub fn is_passed(&self) -> bool {
        TEST.verdict(self.scores[0]) == Verdict::Passed
    }

    pub fn result(&self, earlier: &[GateResult], processor_seconds: f64) -> GateResult {
        let [gain, lead] = self.scores.map(|score| {
            let elo = score.elo().expect("a gate plays at least three pairs");
            elo.map(|elo| elo.clamp(-MAX_ELO, MAX_ELO))
        });
        let anchor = earlier.iter().rfind(|result| result.is_anchor);
        GateResult {
            processor_seconds,
            games: 2 * self.played,
            gain,
            rating: anchor.map_or(lead, |anchor| sum(anchor.rating, lead)),
            is_promoted: self.is_passed(),
            is_anchor: lead.value > ANCHOR_RANGE,
        }
    }
}

/// Adds two independent estimates, whose errors add in quadrature.
fn sum(first: Estimate, second: Estimate) -> Estimate {
    let value = first.value + second.value;
    Estimate {
        value,
        low: value - (first.value - first.low).hypot(second.value - second.low),
        high: value + (first.high - first.value).hypot(second.high - second.value),
    }
}

/// One opening from both sides: the candidate's half points, and the games.
pub(super) fn play_pair(
    header: GamesHeader,
    number: u64,
    [candidate, opponent]: [&Arc<Weights>; 2],
) -> Result<(u8, [TrainingGame; 2])> {
    let opening = match_opening(header, opponent, number);
    let play =
        |players: [_; 2]| selfplay::play(opening.clone(), number, header.nodes, &players, false);
    let (as_black, as_white) = (play([candidate, opponent])?, play([opponent, candidate])?);
    let half_points = as_black.half_points() + 2 - as_white.half_points();
    Ok((half_points, [(header, as_black), (header, as_white)]))
}
