//! How likely a line is to end in a draw.

use super::Engine;
use super::board::Position;
use super::nnue::Evaluator;
use super::search::Score;
use super::tactics::{self, Danger};
use crate::rules::{DIRECTIONS, Game, Point, Side};

/// The network evaluates the position this far along the line. Further on, the line is less reliable.
const PLIES: usize = 4;

impl Engine {
    /// From 0 to 1, for a `line` to which a search of `game` gave this `score`. `None` if the
    /// weights have no draw output.
    pub(crate) fn draw_chance(&self, game: &Game, line: &[Point], score: Score) -> Option<f64> {
        let weights = self.weights_for(game.rule()).ok()?;
        if !weights.has_draw_output(game.rule()) {
            return None;
        }
        // A draw is worth half a point, so the score leaves only so much room for it.
        let score = score.winning_chance();
        let room = 2.0 * score.min(1.0 - score);
        let mut position = Position::new(game);
        if room == 0.0 || line.len() >= position.empty_count() || !has_space_for_five(game) {
            return Some(room);
        }
        let is_quiet = |position: &Position| {
            Danger::of(position) != Danger::Five && tactics::static_win(position).is_none()
        };
        let mut last_quiet = 0;
        for &point in line.iter().take(PLIES) {
            position.make(point.into());
            if is_quiet(&position) {
                last_quiet = position.ply();
            }
        }
        while position.ply() > last_quiet {
            position.undo();
        }
        let chance = Evaluator::new(&weights, &position).draw_chance(&position);
        Some(chance.min(room))
    }
}

/// Whether some five cells in a row hold nothing but one side's stones.
fn has_space_for_five(game: &Game) -> bool {
    let is_usable = |point: Point, side: Side| {
        game.size().contains(point)
            && (game.stone(point).is_none() || game.owner(point) == Some(side))
    };
    let starts_row =
        |start: Point, step, side| (0..5).all(|steps| is_usable(start.step(step, steps), side));
    game.size().points().any(|start| {
        let mut steps = DIRECTIONS.into_iter();
        steps.any(|step| {
            Side::BOTH
                .into_iter()
                .any(|side| starts_row(start, step, side))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, parse_moves};

    #[test]
    fn a_draw_is_certain_without_space_for_a_five_and_impossible_after_a_proof() {
        // Each side has a stone in every row, column and diagonal.
        let moves = parse_moves("a1 b1 c2 d2 e3 a3 b4 c4 d5 e5").unwrap();
        let chance = |moves: &[Point], score| {
            let game = Game::from_moves("5".parse().unwrap(), Rule::Freestyle, moves).unwrap();
            Engine::new()
                .draw_chance(&game, &[Point::new(2, 2)], score)
                .unwrap()
        };
        assert_eq!(chance(&moves, Score::Estimate(0)), 1.0);
        assert!(chance(&moves[..8], Score::Estimate(0)) < 1.0);
        assert_eq!(chance(&moves[..8], Score::Mate(9)), 0.0);
    }
}
