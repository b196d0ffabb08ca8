//! An analysis in words.

use std::fmt::{self, Formatter};

use super::analysis::Analysis;
use crate::Score;
use crate::formats::text::printable;
use crate::formats::{Record, RuleSource};
use crate::rules::{Game, Outcome, Point, Side, Size};
use crate::study::{Judgement, Review, ReviewedMove};

/// Of a longer line, the rest would not fit 80 columns.
const MOVES_SHOWN: usize = 12;

impl fmt::Display for Analysis {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Record { game, names, .. } = &self.record;
        writeln!(formatter, "{}", heading(&self.record))?;
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            if let Some(name) = name {
                writeln!(formatter, "{}: {}", side.mark(), printable(name))?;
            }
        }
        writeln!(formatter, "\n{game}\n{}", standing(game))?;
        if !self.lines.is_empty() {
            let mover = game.to_move().mark();
            writeln!(formatter, "\nBest lines, with {mover}'s winning chance:")?;
        }
        for (number, line) in (1..).zip(&self.lines) {
            let shown = &line.moves[..line.moves.len().min(MOVES_SHOWN)];
            let (score, moves) = (describe(line.score), list(shown, game.size()));
            writeln!(formatter, "{number:>3}. {score:>11}  {moves}")?;
        }
        match &self.review {
            Some(review) => write_review(formatter, review, game.size()),
            None if game.is_over() => writeln!(
                formatter,
                "Add --review to see why, or --after N for the best lines after move N."
            ),
            None => Ok(()),
        }
    }
}

pub(super) fn heading(record: &Record) -> String {
    let origin = match record.rule_source {
        RuleSource::File => "stated by the file",
        RuleSource::Option => "from --rule",
        RuleSource::Default => "assumed; --rule sets another",
    };
    let (size, rule) = (record.game.size(), record.game.rule());
    format!("Board {size}, rule {rule} ({origin})")
}

pub(super) fn standing(game: &Game) -> String {
    let (count, mover) = (game.moves().len(), game.to_move().mark());
    match game.outcome() {
        Some(Outcome::Win { winner, row }) => {
            let row = list(row, game.size());
            format!("{} won at move {count}: {row}.", winner.mark())
        }
        Some(Outcome::Draw) => "A draw: the board is full.".into(),
        None if game.has_only_fouls() => {
            format!("{mover} has only forbidden points left.")
        }
        None => format!("{mover} to play move {}.", count + 1),
    }
}

/// One sentence on a faulty move.
pub(super) fn remark(reviewed: &ReviewedMove, judgement: Judgement, size: Size) -> String {
    let [played, best] = [reviewed.played, reviewed.best].map(|point| point.name(size));
    let blame = match judgement {
        Judgement::LostTheGame if reviewed.is_missed_win() => "missed a win and lost the game",
        Judgement::LostTheGame => "lost the game",
        Judgement::MissedWin => "missed a win",
        Judgement::Mistake => "was a mistake",
    };
    format!(
        "Move {}, {} {played}, {blame} ({}). Better: {best} ({}).",
        reviewed.number,
        reviewed.side.mark(),
        describe(reviewed.after),
        describe(reviewed.before)
    )
}

fn write_review(formatter: &mut Formatter, review: &Review, size: Size) -> fmt::Result {
    writeln!(formatter, "\nReview, with the mover's winning chance:")?;
    for (reviewed, judgement) in review.judgements() {
        writeln!(formatter, "  {}", remark(reviewed, judgement, size))?;
    }
    if !review.moves.iter().any(ReviewedMove::is_missed_win) {
        writeln!(formatter, "  No missed win was found.")?;
    }
    if review.losing_move().is_none() {
        writeln!(formatter, "  No move was found that lost the game.")?;
    }
    Ok(())
}

fn describe(score: Score) -> String {
    match (score, score.winners_moves()) {
        (Score::Mate(1..), Some(moves)) => format!("wins in {moves}"),
        (_, Some(moves)) => format!("loses in {moves}"),
        (_, None) => format!("{:.0}%", score.percent()),
    }
}

fn list(points: &[Point], size: Size) -> String {
    let names = points.iter().map(|&point| point.name(size));
    names.collect::<Vec<_>>().join(" ")
}
