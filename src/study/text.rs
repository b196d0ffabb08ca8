//! An analysis in words.

use std::fmt::{self, Formatter};

use super::Analysis;
use super::labels::{self, mark, owner};
use super::review::{Fault, Judged, Review};
use super::source::{RuleSource, Source};
use crate::Score;
use crate::formats::text::printable;
use crate::rules::notation::format_move;
use crate::rules::{Game, Outcome, Point, Side, Size};

/// Of a longer line, the rest would not fit 80 columns.
const MOVES_SHOWN: usize = 12;

impl fmt::Display for Analysis {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Source { game, names, .. } = &self.source;
        writeln!(formatter, "{}", heading(&self.source))?;
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            if let Some(name) = name {
                writeln!(formatter, "{}: {}", mark(side), printable(name))?;
            }
        }
        writeln!(formatter)?;
        write_board(formatter, game)?;
        writeln!(formatter, "\n{}", standing(game))?;
        if !self.lines.is_empty() {
            let mover = mark(game.to_move());
            writeln!(formatter, "\nBest lines, with {mover}'s winning chance:")?;
        }
        for (number, line) in (1..).zip(&self.lines) {
            let shown = &line.moves[..line.moves.len().min(MOVES_SHOWN)];
            let (score, moves) = (describe(line.score), list(shown, game.size()));
            writeln!(formatter, "{number:>3}. {score:>11}  {moves}")?;
        }
        match &self.review {
            Some(review) => write_review(formatter, review, game.size()),
            None if game.outcome().is_some() => writeln!(
                formatter,
                "Add --review to see why, or --after N for the best lines after move N."
            ),
            None => Ok(()),
        }
    }
}

pub(super) fn heading(source: &Source) -> String {
    let origin = match source.rule_source {
        RuleSource::File => "stated by the file",
        RuleSource::Option => "from --rule",
        RuleSource::Default => "assumed; --rule sets another",
    };
    let (size, rule) = (source.game.size(), source.game.rule());
    format!("Board {size}, rule {rule} ({origin})")
}

pub(super) fn standing(game: &Game) -> String {
    let (count, mover) = (game.moves().len(), mark(game.to_move()));
    match game.outcome() {
        Some(Outcome::Win { winner, row }) => {
            let row = list(row, game.size());
            format!("{} won at move {count}: {row}.", mark(*winner))
        }
        Some(Outcome::Draw) => "A draw: the board is full.".into(),
        None if game.legal_moves().next().is_none() => {
            format!("{mover} has only forbidden points left.")
        }
        None => format!("{mover} to play move {}.", count + 1),
    }
}

/// One sentence on a faulty move.
pub(super) fn remark(judged: &Judged, fault: Fault, size: Size) -> String {
    let [played, best] = [judged.played, judged.best].map(|point| format_move(point, size));
    let blame = match fault {
        Fault::LostTheGame if judged.is_missed_win() => "missed a win and lost the game",
        Fault::LostTheGame => "lost the game",
        Fault::MissedWin => "missed a win",
        Fault::Mistake => "was a mistake",
    };
    format!(
        "Move {}, {} {played}, {blame} ({}). Better: {best} ({}).",
        judged.number,
        mark(judged.side),
        describe(judged.after),
        describe(judged.before)
    )
}

fn write_review(formatter: &mut Formatter, review: &Review, size: Size) -> fmt::Result {
    writeln!(formatter, "\nReview, with the mover's winning chance:")?;
    for (judged, fault) in review.faults() {
        writeln!(formatter, "  {}", remark(judged, fault, size))?;
    }
    if !review.moves.iter().any(Judged::is_missed_win) {
        writeln!(formatter, "  No missed win was found.")?;
    }
    if review.losing_move().is_none() {
        writeln!(formatter, "  No move was found that lost the game.")?;
    }
    Ok(())
}

/// The last move is in brackets, and `!` marks a forbidden point.
fn write_board(formatter: &mut Formatter, game: &Game) -> fmt::Result {
    let size = game.size();
    let columns = (0..size.width()).map(|x| format!("{:>2}", labels::column(x, size)));
    writeln!(formatter, "   {}", columns.collect::<String>().trim_end())?;
    for y in 0..size.height() {
        let mut row = vec![' '; 2 * usize::from(size.width()) + 1];
        for x in 0..size.width() {
            let (point, index) = (Point::new(x, y), 2 * usize::from(x) + 1);
            row[index] = match owner(game, point) {
                Some(side) => mark(side),
                None if game.outcome().is_none() && game.is_forbidden(point) => '!',
                None => '.',
            };
            if game.moves().last() == Some(&point) {
                (row[index - 1], row[index + 1]) = ('(', ')');
            }
        }
        let row = String::from_iter(row);
        writeln!(formatter, "{:>3}{}", labels::row(y, size), row.trim_end())?;
    }
    Ok(())
}

/// A forced result counts the winner's moves. Only a proof is ever 0% or 100%.
fn describe(score: Score) -> String {
    match score {
        Score::Mate(plies @ 1..) => format!("wins in {}", (plies + 1) / 2),
        Score::Mate(plies) => format!("loses in {}", (1 - plies) / 2),
        Score::Estimate(_) => format!("{:.0}%", (100.0 * score.winning_chance()).clamp(1.0, 99.0)),
    }
}

fn list(points: &[Point], size: Size) -> String {
    let names = points.iter().map(|&point| format_move(point, size));
    names.collect::<Vec<_>>().join(" ")
}
