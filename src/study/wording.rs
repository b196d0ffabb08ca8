//! The results of study in words, for the command line, the terminal and SGF comments.

use super::review::{Judgement, ReviewedMove};
use crate::engine::search::Score;
use crate::rules::{Game, Notation, Outcome, Point};

/// A line that is not proven is cut to this length, since its far end is a guess.
const MAX_UNPROVEN_PLIES: usize = 12;

/// The result of the game, or whose turn it is.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn standing(game: &Game, notation: Notation) -> String {
    let (count, mover) = (game.moves().len(), game.to_move().mark());
    match game.outcome() {
        Some(Outcome::Win { winner, row }) => {
            format!(
                "{} won at move {count}: {}.",
                winner.mark(),
                notation.list(row)
            )
        }
        _ if let Some(foul) = game.foul() => {
            format!("{mover} won: move {count} is a foul ({}).", foul.name())
        }
        Some(Outcome::OnlyFouls) => format!("{mover} has only forbidden points left."),
        Some(_) => "A draw: the board is full.".into(),
        None => format!("{mover} to play move {}.", count + 1),
    }
}

/// What is wrong with a move, and what was better.
pub(crate) fn remark(reviewed: &ReviewedMove, judgement: Judgement, notation: Notation) -> String {
    let [played, best] = [reviewed.played, reviewed.best].map(|point| notation.name(point));
    let fault = match judgement {
        Judgement::LostTheGame if reviewed.is_missed_win() => "missed a win and lost the game",
        Judgement::LostTheGame => "lost the game",
        Judgement::MissedWin => "missed a win",
        Judgement::Mistake => "was a mistake",
        Judgement::AllowedWin => "let in a forced win",
    };
    let comparison = if judgement == Judgement::AllowedWin {
        "Tougher"
    } else {
        "Better"
    };
    format!(
        "Move {}, {} {played}, {fault} ({}). {comparison}: {best} ({}).",
        reviewed.number,
        reviewed.side.mark(),
        describe(reviewed.after),
        describe(reviewed.before)
    )
}

/// The lines behind a remark: the one after the move played, and the one after the best.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn evidence(
    reviewed: &ReviewedMove,
    notation: Notation,
) -> impl Iterator<Item = String> {
    let lines = [
        (reviewed.played, shown(&reviewed.reply, reviewed.after)),
        (reviewed.best, &shown(&reviewed.line, reviewed.before)[1..]),
    ];
    let lines = lines.into_iter().filter(|(_, moves)| !moves.is_empty());
    lines.map(move |(point, moves)| {
        format!("After {}: {}", notation.name(point), notation.list(moves))
    })
}

pub(crate) fn describe(score: Score) -> String {
    match score.winners_moves() {
        Some(moves) if score.is_win() => format!("wins in {moves}"),
        Some(moves) => format!("loses in {moves}"),
        None => format!("{:.0}%", score.percent()),
    }
}

/// As much of a line as is worth showing.
pub(crate) fn shown(moves: &[Point], score: Score) -> &[Point] {
    let length = if score.is_proven() {
        moves.len()
    } else {
        MAX_UNPROVEN_PLIES
    };
    moves.get(..length).unwrap_or(moves)
}
