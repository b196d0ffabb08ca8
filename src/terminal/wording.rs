//! The sentences of the game.

use std::path::Path;

use super::sitting::Sitting;
use crate::Level;
use crate::rules::notation::format_move;
use crate::rules::{DIRECTIONS, Game, MoveError, Point, Rule};
use crate::study::labels::{mark, mover};

/// Whose turn it is, or how the game ended.
pub(super) fn standing(sitting: &Sitting) -> String {
    let computer = sitting.settings.computer();
    let to_move = mark(sitting.game.to_move());
    match (sitting.winner(), computer) {
        (Some(winner), None) => format!("{} wins!", mark(winner)),
        (Some(winner), Some(computer)) if winner == computer => "The computer wins.".into(),
        (Some(_), Some(_)) => "You win!".into(),
        _ if sitting.is_over() => "A draw: the board is full.".into(),
        _ if sitting.is_computers_turn() => "The computer is thinking".into(),
        (None, Some(_)) => format!("Your move ({to_move})"),
        (None, None) => format!("{to_move} to move"),
    }
}

/// What the board alone does not make plain.
pub(super) fn explanations(sitting: &Sitting) -> Vec<String> {
    let game = &sitting.game;
    // The computer may reply before there is time to read about the move before.
    let recent = if sitting.settings.computer().is_some() {
        2
    } else {
        1
    };
    let moves = game.moves().iter().enumerate();
    let moves = moves.skip(game.moves().len().saturating_sub(recent));
    let is_winning_move =
        |index| sitting.winner() == Some(mover(index)) && game.outcome().is_some();
    let mut sentences: Vec<_> = moves
        .filter(|&(index, _)| !is_winning_move(index))
        .filter_map(|(index, &point)| {
            let (side, name) = (mark(mover(index)), format_move(point, game.size()));
            Some(match longest_row(game, point) {
                ..5 => return None,
                5 => format!("{side}'s five at {name} does not count: both ends are blocked."),
                6.. => format!("{side}'s row at {name} does not count: it is longer than five."),
            })
        })
        .collect();
    if sitting.is_over() {
        if game.outcome().is_none() {
            sentences.push("X has only forbidden points left.".into());
        }
        sentences.push("Press n to play again, or s to save the game for a review.".into());
    }
    sentences
}

fn longest_row(game: &Game, point: Point) -> usize {
    let reach = |direction, sign: i8| {
        let onward = (1..).map(|count| game.stone(point.step(direction, sign * count)));
        onward
            .take_while(|&stone| stone == game.stone(point))
            .count()
    };
    let lengths = DIRECTIONS.map(|direction| reach(direction, -1) + 1 + reach(direction, 1));
    lengths.into_iter().max().unwrap_or(1)
}

pub(super) fn refusal(error: MoveError, sitting: &Sitting) -> String {
    let name = |point| format_move(point, sitting.settings.size);
    match error {
        _ if sitting.is_over() => "The game is over.".into(),
        MoveError::Taken(point) => format!("{} is taken.", name(point)),
        MoveError::Forbidden(point) => format!(
            "{} is forbidden: in Renju, X may not make six, two fours or two threes.",
            name(point)
        ),
        error => error.to_string(),
    }
}

pub(super) fn exported(path: &Path, rule: Rule) -> String {
    let name = path.display().to_string();
    let quote = if name.contains(' ') { "\"" } else { "" };
    format!("Saved. To review it: fivestone analyze --review --rule {rule} {quote}{name}{quote}")
}

pub(super) fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "five or more in a row win",
        Rule::Standard => "exactly five win",
        Rule::Caro => "an unblocked five, or more",
        Rule::CaroExact => "only an unblocked five wins",
        Rule::Renju => "X has forbidden points: !",
    }
}

pub(super) fn level(level: Level) -> &'static str {
    match level {
        Level::Beginner => "overlooks threats",
        Level::Easy => "looks one move ahead",
        Level::Medium => "sees threats and forks",
        Level::Hard => "looks four moves ahead",
        Level::Expert => "looks further still",
        Level::Master => "full strength",
    }
}

pub(super) fn switch(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
