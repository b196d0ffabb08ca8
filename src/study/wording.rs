//! The results of study in words, for the command line, the terminal and SGF comments.

use super::review::{Judgement, ReviewedMove};
use crate::engine::search::Score;
use crate::formats::tree::{Ending, GameResult};
use crate::rules::{Game, Mark, Notation, Outcome, Point, quote};

/// A line that is not proven is cut to this length, since its far end is a guess.
const MAX_UNPROVEN_PLIES: usize = 12;

/// The result of the game, or whose turn it is.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn standing(game: &Game, notation: Notation) -> String {
    let (count, mover) = (game.moves().len(), game.to_move().mark());
    match game.outcome() {
        Some(Outcome::Win { winner, row }) if count == 0 => {
            format!("{} has won: {}.", winner.mark(), notation.list(row))
        }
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

/// Such as `O won by resignation.`
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn describe_result(result: &GameResult) -> String {
    let (winner, ending) = match result {
        GameResult::Win(winner, ending) => (winner.mark(), ending),
        GameResult::Draw => return "The game was drawn.".into(),
        GameResult::Other(text) => return format!("Its result is {}.", quote(text)),
    };
    let how = match ending {
        Ending::Resignation => " by resignation",
        Ending::Time => " on time",
        Ending::Forfeit => " by forfeit",
        Ending::Play | Ending::Other(_) => "",
    };
    format!("{winner} won{how}.")
}

/// What is wrong with a move, and what was better.
pub(crate) fn remark(
    reviewed: &ReviewedMove,
    judgement: Judgement,
    notation: Notation,
    first_mark: Mark,
) -> String {
    let [played, best] = [reviewed.played, reviewed.best].map(|point| notation.name(point));
    let fault = match judgement {
        Judgement::LostTheGame if reviewed.is_missed_win() => "missed a win and lost the game",
        Judgement::LostTheGame => "lost the game",
        Judgement::MissedWin => "missed a win",
        Judgement::Mistake => "was a mistake",
        Judgement::AllowedWin => "let in a forced win",
        Judgement::TurningPoint => "is where it went wrong",
    };
    let before = describe(reviewed.before);
    let advice = match judgement {
        _ if reviewed.best == reviewed.played => "No better move was found".into(),
        Judgement::AllowedWin => format!("Tougher: {best} ({before})"),
        _ => format!("Better: {best} ({before})"),
    };
    format!(
        "Move {}, {} {played}, {fault} ({}). {advice}.",
        reviewed.number,
        first_mark.of(reviewed.side),
        describe(reviewed.after),
    )
}

impl ReviewedMove {
    /// The best move, and as much of the play after it as is worth showing.
    pub(crate) fn better_line(&self) -> Vec<Point> {
        shown(&self.line, self.before).to_vec()
    }

    /// The same for the move that was played.
    pub(crate) fn refutation(&self) -> Vec<Point> {
        [&[self.played], shown(&self.reply, self.after)].concat()
    }
}

/// The lines behind a remark: the one after the move played, and the one after the best.
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub(crate) fn evidence(
    reviewed: &ReviewedMove,
    notation: Notation,
) -> impl Iterator<Item = String> {
    let better = (reviewed.best != reviewed.played).then(|| reviewed.better_line());
    let lines = std::iter::once(reviewed.refutation()).chain(better);
    lines.filter(|moves| moves.len() > 1).map(move |moves| {
        format!(
            "After {}: {}",
            notation.name(moves[0]),
            notation.list(&moves[1..])
        )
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
