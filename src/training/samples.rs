//! Training targets for each position of a game.

use super::games::{Candidate, GamesHeader, Ply, TrainingGame};
use crate::engine::board::{Cell, Position};
use crate::engine::search::value;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Rule, Size};

/// How much of a position's target comes from later play, unless a run says otherwise.
pub(super) const TD_LAMBDA: f32 = 0.7;
/// Nodes for the VCF search that tells whether a position needs a value at all.
const VCF_BUDGET: u64 = 60;
/// From this score down, a side has less than one chance in twenty.
const HOPELESS_SCORE: i16 = -600;
/// A candidate that scores this much less than another is e times less likely in the target.
const TEMPERATURE: f32 = 30.0;
/// The search's margins expect a sharper policy than a target of several moves gives. So such a
/// target is compared with the network's scores times this.
const SOFTENING: f32 = 0.7;
/// How much the policy counts after a search of more nodes than usual, and in a position that is all but drawn.
const DEEP_WEIGHT: f32 = 4.0;
const DRAWISH_WEIGHT: f32 = 0.25;

pub(super) struct Sample {
    pub played: Cell,
    pub value: Option<ValueTarget>,
    pub policy: Option<PolicyTarget>,
}

pub(super) struct PolicyTarget {
    /// Each with its chance to be the best.
    pub moves: Vec<(Cell, f32)>,
    /// A factor for the network's scores.
    pub scale: f32,
    /// A factor for the loss.
    pub weight: f32,
}

/// For the side to move, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct ValueTarget {
    /// With half a point for a draw.
    pub score: f32,
    pub draw: f32,
}

impl Sample {
    /// Leaves out the targets of a position that tactics decide, since the search never evaluates one.
    #[inline]
    pub fn targets(&self, position: &mut Position) -> (Option<ValueTarget>, Option<&PolicyTarget>) {
        if Danger::of(position) == Danger::Five || tactics::static_win(position).is_some() {
            return (None, None);
        }
        // Self-play looks for a VCF first, so only a proven win can be one.
        let node_limit = position.nodes() + VCF_BUDGET;
        let is_for_network = |target: &ValueTarget| {
            target.score < 1.0 || tactics::vcf(position, node_limit).is_none()
        };
        (self.value.filter(is_for_network), self.policy.as_ref())
    }
}

pub(super) struct SampleGame {
    pub rule: Rule,
    pub size: Size,
    pub plies: Vec<Sample>,
}

impl SampleGame {
    /// `td_lambda` is how much of a position's target comes from later play. Later scores are
    /// more accurate than the position's own, and less noisy than the result.
    pub fn new((header, game): &TrainingGame, td_lambda: f32) -> Self {
        let searches: Vec<_> = game.searches().collect();
        let for_black = f32::from(game.half_points()) / 2.0;
        let was_drawn = f32::from(game.winner.is_none());
        // For the side to move after the ply in hand.
        let mut later = match searches.len() % 2 {
            0 => for_black,
            _ => 1.0 - for_black,
        };
        let samples = searches.into_iter().rev().map(|(ply, candidates)| {
            later = 1.0 - later;
            let value = candidates.first().map(|best| {
                let td_lambda = if value::is_proven(best.score.into()) {
                    0.0
                } else {
                    td_lambda
                };
                let blend = |own: f32, later: f32| own + td_lambda * (later - own);
                later = blend(ply.chances.expected_score(), later);
                // A draw comes so late that the next plies predict it no better, so use the result.
                let draw = blend(ply.chances.draw().unwrap_or(was_drawn), was_drawn);
                ValueTarget { score: later, draw }
            });
            Sample {
                played: ply.played.into(),
                value,
                policy: policy_target(header, ply, candidates),
            }
        });
        let mut plies: Vec<_> = samples.collect();
        plies.reverse();
        Self {
            rule: header.rule,
            size: header.size,
            plies,
        }
    }
}

/// A softmax of the scores. Among moves that all lose, the choice teaches nothing.
fn policy_target(header: &GamesHeader, ply: Ply, candidates: &[Candidate]) -> Option<PolicyTarget> {
    let best = candidates
        .first()
        .filter(|best| best.score > HOPELESS_SCORE)?;
    let odds = |candidate: &Candidate| {
        libm::expf((f32::from(candidate.score) - f32::from(best.score)) / TEMPERATURE)
    };
    let total: f32 = candidates.iter().map(odds).sum();
    let chance = |candidate: &Candidate| (candidate.point.into(), odds(candidate) / total);
    let factor = |applies, factor| if applies { factor } else { 1.0 };
    Some(PolicyTarget {
        moves: candidates.iter().map(chance).collect(),
        scale: factor(candidates.len() > 1, SOFTENING),
        weight: factor(u64::from(ply.nodes) > header.nodes, DEEP_WEIGHT)
            * factor(ply.chances.is_drawish(), DRAWISH_WEIGHT),
    })
}
