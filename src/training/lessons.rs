//! What each position of a self-play game is to teach.

use super::games::{Header, PlayedGame};
use crate::engine::board::{Cell, Position};
use crate::engine::search::value;
use crate::engine::tactics::{self, Danger};
use crate::rules::{Game, Rule, Size};

/// Nodes for the search of fours that tells whether a position needs a value at all.
const FOURS_BUDGET: u64 = 60;

pub(super) struct Lesson {
    pub played: Cell,
    /// The winning chance that the side to move should be given, unless tactics settle it.
    pub chance: Option<f32>,
    /// Whether the move played is one to imitate.
    pub is_example: bool,
}

pub(super) struct Lessons {
    pub rule: Rule,
    pub size: Size,
    pub plies: Vec<Lesson>,
}

impl Lessons {
    /// `hindsight` is how much of a position's target comes from the next one's.
    pub fn new(Header { rule, size, .. }: Header, game: &PlayedGame, hindsight: f32) -> Self {
        let mut position = Position::new(&Game::new(size, rule));
        let moves = game.moves.iter().zip(chances(game, hindsight)).enumerate();
        let plies = moves.map(|(ply, (&(point, score), chance))| {
            let is_searched = ply >= usize::from(game.opening)
                && Danger::of(&position) != Danger::Five
                && tactics::static_win(&position).is_none();
            let node_limit = position.nodes() + FOURS_BUDGET;
            let needs_value =
                is_searched && tactics::win_by_fours(&mut position, node_limit).is_none();
            position.make(point.into());
            position.settle();
            Lesson {
                played: point.into(),
                chance: needs_value.then_some(chance),
                // Among moves that all lose, the choice teaches nothing.
                is_example: is_searched && i32::from(score) > -value::SURE,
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
fn chances(game: &PlayedGame, hindsight: f32) -> Vec<f32> {
    let for_black = f32::from(game.half_points()) / 2.0;
    let mut later = if game.moves.len().is_multiple_of(2) {
        for_black
    } else {
        1.0 - for_black
    };
    let mut chances = vec![0.0; game.moves.len()];
    for (chance, &(_, score)) in chances.iter_mut().zip(&game.moves).rev() {
        let own = value::to_score(score.into()).winning_chance() as f32;
        let hindsight = if value::is_proven(score.into()) {
            0.0
        } else {
            hindsight
        };
        later = hindsight * (1.0 - later) + (1.0 - hindsight) * own;
        *chance = later;
    }
    chances
}
