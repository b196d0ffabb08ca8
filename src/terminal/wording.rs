//! The sentences of the game.

use std::path::Path;

use crate::Level;
use crate::rules::{MoveError, Rule, Side, VoidRow};
use crate::session::contest::{EarlyEnd, Stage};
use crate::session::{GameStatus, SessionError, SessionView};

/// Whose turn it is, or how the game ended.
pub(super) fn status(view: &SessionView) -> String {
    let to_move = view.game.to_move().mark();
    let player = match view.contest.on_turn() {
        _ if view.computer.is_some() => "You",
        Side::Black => "First player",
        Side::White => "Second player",
    };
    match (view.status, view.computer) {
        (GameStatus::Won(winner), None) => format!("{} wins!", winner.mark()),
        (GameStatus::Won(winner), Some(computer)) if winner == computer => {
            "The computer wins.".into()
        }
        (GameStatus::Won(_), Some(_)) => "You win!".into(),
        (GameStatus::Drawn, _) if !view.game.is_over() => "A draw by agreement.".into(),
        (GameStatus::Drawn, _) => "A draw: the board is full.".into(),
        (GameStatus::ComputerToMove, _) => "The computer is thinking".into(),
        _ if let Stage::Place { number, count } = view.contest.stage() => {
            format!("{player}: {to_move}, {number} of {count}")
        }
        _ if view.contest.stage() != Stage::Play => format!("{player}: choose"),
        (GameStatus::PersonToMove, Some(_)) => format!("Your move ({to_move})"),
        (GameStatus::PersonToMove, None) => format!("{to_move} to move"),
    }
}

/// The sentences under the board, about what the board alone does not show.
pub(super) fn explanations(view: &SessionView) -> Vec<String> {
    let mut sentences = Vec::new();
    for &(side, point, cause) in &view.void_rows {
        let (side, name) = (side.mark(), point.name(view.game.size()));
        let (row, cause) = match cause {
            VoidRow::Blocked => ("five", "both ends are blocked"),
            VoidRow::Overline => ("row", "it is longer than five"),
        };
        sentences.push(format!("{side}'s {row} at {name} does not count: {cause}."));
    }
    if view.game.has_only_fouls() {
        sentences.push("X has only forbidden points left.".into());
    }
    sentences.extend(match (view.contest.early_end(), view.contest.stage()) {
        (Some(EarlyEnd::Resigned(side)), _) => Some(format!("{} resigned; u takes that back.", side.mark())),
        (Some(EarlyEnd::OutOfTime(side)), _) => Some(format!("{} ran out of time.", side.mark())),
        (None, Stage::Place { count, .. }) if view.status == GameStatus::PersonToMove => Some(format!(
            "Swap2: place {count} stones, for both sides. Your opponent then picks a side, so keep them even."
        )),
        _ => None,
    });
    if view.contest.is_over() {
        sentences.push("Press n to play again, or s to save the game for a review.".into());
    }
    sentences
}

/// `None` where the screen already shows why.
pub(super) fn refusal(refusal: SessionError, view: &SessionView) -> Option<String> {
    let size = view.settings.size;
    Some(match refusal {
        SessionError::NotNow => return None,
        SessionError::InOpening if view.contest.stage() == Stage::Play => return None,
        SessionError::InOpening => "Finish this step of the opening first.".into(),
        SessionError::NothingToUndo => "There is no move of yours to take back.".into(),
        SessionError::NothingToRedo => "There is no move to play again.".into(),
        SessionError::Illegal(MoveError::GameOver) => "The game is over.".into(),
        SessionError::Illegal(MoveError::Taken(point)) => format!("{} is taken.", point.name(size)),
        SessionError::Illegal(MoveError::Forbidden(point)) => format!(
            "{} is forbidden: in Renju, X may not make six, two fours or two threes.",
            point.name(size)
        ),
        SessionError::Illegal(error) => error.to_string(),
    })
}

pub(super) fn taken_back(moves: usize) -> String {
    match moves {
        1 => "One move is taken back.".into(),
        _ => format!("{moves} moves are taken back."),
    }
}

pub(super) fn exported(path: &Path, review_command: &str) -> String {
    let name = path.display().to_string();
    let quote = if name.contains(' ') { "\"" } else { "" };
    format!("Saved. To review it: {review_command} {quote}{name}{quote}")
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
        Level::Rated(_) => "plays at the rating below",
        Level::Master => "full strength",
    }
}

pub(super) fn switch(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
