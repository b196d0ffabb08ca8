//! Training targets for each position of a self-play game.

use super::games::{Header, PlayedGame};
use crate::engine::board::{Cell, Position};
use crate::engine::search::value;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Game, Rule, Size};

/// Nodes for the VCF search that tells whether a position needs a value at all.
const VCF_BUDGET: u64 = 60;

pub(super) struct Sample {
    pub played: Cell,
    /// The winning chance that the side to move should be given, unless tactics settle it.
    pub chance: Option<f32>,
    /// Whether the move played is one to imitate.
    pub has_policy_target: bool,
}

pub(super) struct SampleGame {
    pub rule: Rule,
    pub size: Size,
    pub plies: Vec<Sample>,
}

impl SampleGame {
    /// `td_lambda` is how much of a position's target comes from the next one's.
    pub fn new(Header { rule, size, .. }: Header, game: &PlayedGame, td_lambda: f32) -> Self {
        let mut position = Position::new(&Game::new(size, rule));
        let moves = game.moves.iter().zip(chances(game, td_lambda)).enumerate();
        let plies = moves.map(|(ply, (&(point, score), chance))| {
            let is_searched = ply >= usize::from(game.opening)
                && Danger::of(&position) != Danger::Five
                && tactics::static_win(&position).is_none();
            let node_limit = position.nodes() + VCF_BUDGET;
            let needs_value = is_searched && tactics::vcf(&mut position, node_limit).is_none();
            position.make(point.into());
            position.settle();
            Sample {
                played: point.into(),
                chance: needs_value.then_some(chance),
                // Among moves that all lose, the choice teaches nothing.
                has_policy_target: is_searched && i32::from(score) > -value::SURE,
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
