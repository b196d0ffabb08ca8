//! Training targets for each position of a self-play game.

use super::games::{Header, PlayedGame};
use crate::engine::board::{Cell, Position};
use crate::engine::search::value;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Rule, Size};

/// How much of a position's target comes from the next one's, unless a run says otherwise.
pub(super) const TD_LAMBDA: f32 = 0.7;
/// Nodes for the VCF search that tells whether a position needs a value at all.
const VCF_BUDGET: u64 = 60;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub played: Cell,
    /// The winning chance that the side to move should be given.
    pub chance: Option<f32>,
    /// Whether the move played is one to imitate.
    pub has_policy_target: bool,
}

impl Sample {
    /// Without the targets that tactics settle: the search never asks the network for those.
    #[inline]
    pub fn in_position(mut self, position: &mut Position) -> Self {
        if Danger::of(position) == Danger::Five || tactics::static_win(position).is_some() {
            (self.chance, self.has_policy_target) = (None, false);
        }
        // Self-play looks for a VCF first, so only a proven win can be one.
        let node_limit = position.nodes() + VCF_BUDGET;
        self.chance
            .take_if(|chance| *chance == 1.0 && tactics::vcf(position, node_limit).is_some());
        self
    }
}

/// From this score down, a side has less than one chance in twenty.
const HOPELESS: i32 = -600;

pub(super) struct SampleGame {
    pub rule: Rule,
    pub size: Size,
    pub plies: Vec<Sample>,
}

impl SampleGame {
    /// `td_lambda` is how much of a position's target comes from the next one's.
    pub fn new(Header { rule, size, .. }: Header, game: &PlayedGame, td_lambda: f32) -> Self {
        let moves = game.moves.iter().zip(chances(game, td_lambda)).enumerate();
        let plies = moves.map(|(ply, (&(point, score), chance))| {
            let is_searched = ply >= usize::from(game.opening);
            Sample {
                played: point.into(),
                chance: is_searched.then_some(chance),
                // Among moves that all lose, the choice teaches nothing.
                has_policy_target: is_searched && i32::from(score) > HOPELESS,
            }
        });
        Self {
            rule,
            size,
            plies: plies.collect(),
        }
    }
}

/// By ply, for the side to move. Later scores know more than the position's own, and are less a
/// matter of luck than the result.
fn chances(game: &PlayedGame, td_lambda: f32) -> Vec<f32> {
    let for_black = f32::from(game.half_points()) / 2.0;
    let mut later = if game.moves.len().is_multiple_of(2) {
        for_black
    } else {
        1.0 - for_black
    };
    let mut chances = vec![0.0; game.moves.len()];
    for (chance, &(_, score)) in chances.iter_mut().zip(&game.moves).rev() {
        let own = value::to_score(score.into()).winning_chance() as f32;
        let td_lambda = if value::is_proven(score.into()) {
            0.0
        } else {
            td_lambda
        };
        later = td_lambda * (1.0 - later) + (1.0 - td_lambda) * own;
        *chance = later;
    }
    chances
}
