//! An analysis in words.

use std::fmt::{self, Formatter};

use super::analysis::Analysis;
use crate::Report;
use crate::formats::text::printable;
use crate::formats::{Record, RuleSource};
use crate::rules::{Mark, Notation, Side};
use crate::study::wording::{describe, describe_result, evidence, remark, shown, standing};
use crate::study::{Continuation, ReviewedMove};

/// How many lines are shown during the search. More would scroll off the screen.
const LIVE_LINES: usize = 10;

impl fmt::Display for Analysis {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Record { game, names, .. } = &self.record;
        if let Some(place) = &self.place {
            write!(formatter, "Game {}", place.number)?;
            if let Some(count) = place.count {
                write!(formatter, " of {count}")?;
            }
            if let Some(file) = place.file.as_ref().filter(|_| self.names_file) {
                write!(formatter, " in {}", printable(&file.to_string_lossy()))?;
            }
            writeln!(formatter)?;
        }
        writeln!(formatter, "{}", heading(&self.record))?;
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            if let Some(name) = name {
                writeln!(formatter, "{}: {}", side.mark(), printable(name))?;
            }
        }
        writeln!(formatter)?;
        game.draw(formatter, self.notation)?;
        writeln!(formatter, "\n{}", standing(game, self.notation))?;
        if !game.is_over() {
            if let Some(result) = &self.record.tree.facts.result {
                writeln!(
                    formatter,
                    "The game ended here. {}",
                    describe_result(result)
                )?;
            }
            self.write_lines(formatter)?;
        } else if self.review.is_none() {
            writeln!(
                formatter,
                "Add --review to see why, or --after N for the best lines after move N."
            )?;
        }
        self.write_review(formatter)?;
        if self.was_interrupted {
            writeln!(formatter, "\nInterrupted: these are the results so far.")?;
        }
        Ok(())
    }
}

impl Analysis {
    fn write_lines(&self, formatter: &mut Formatter) -> fmt::Result {
        let mover = self.record.game.to_move().mark();
        let title = match &self.unexamined {
            None => "Best lines",
            Some(moves) if moves.is_empty() && self.lines.is_empty() => {
                return writeln!(formatter, "\n{mover} has no defence: every move loses.");
            }
            Some(_) => "Moves that were not found to lose",
        };
        writeln!(formatter, "\n{title}, with {mover}'s winning chance:")?;
        for (number, line) in (1..).zip(&self.lines) {
            writeln!(formatter, "{}", numbered(number, line, self.notation))?;
        }
        if let Some(&Some(chance)) = self.draw_chances.first()
            && !self.lines[0].score.is_proven()
        {
            let percent = (100.0 * chance).min(99.0);
            writeln!(
                formatter,
                "Line 1 has a {percent:.0}% chance of a draw, which counts as half a win."
            )?;
        }
        match self.unexamined.as_deref() {
            None | Some([]) => Ok(()),
            Some(moves) => writeln!(formatter, "Not looked at: {}", self.notation.list(moves)),
        }
    }

    fn write_review(&self, formatter: &mut Formatter) -> fmt::Result {
        let Some(review) = &self.review else {
            return Ok(());
        };
        writeln!(formatter, "\nReview, with the mover's winning chance:")?;
        let skipped = self.record.game.moves().len() - review.moves.len();
        if skipped > 0 {
            writeln!(formatter, "  Moves 1 to {skipped} were not reached.")?;
        }
        for (reviewed, judgement) in review.judgements() {
            writeln!(
                formatter,
                "  {}",
                remark(reviewed, judgement, self.notation, Mark::X)
            )?;
            for line in evidence(reviewed, self.notation) {
                writeln!(formatter, "    {line}")?;
            }
        }
        // What was not found may lie among the moves that were not reached.
        if skipped > 0 {
            return Ok(());
        }
        if !review.moves.iter().any(ReviewedMove::is_missed_win) {
            writeln!(formatter, "  No missed win was found.")?;
        }
        if review.losing_move().is_none() {
            writeln!(formatter, "  No move was found that lost the game.")?;
        }
        Ok(())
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

pub(super) fn live_lines(report: &Report, notation: Notation) -> String {
    let (depth, seconds) = (report.depth.unwrap_or(1), report.time.as_secs_f64());
    let mut text = format!("Depth {depth}, {} nodes, {seconds:.1} s", report.nodes);
    for (number, line) in (1..=LIVE_LINES).zip(Continuation::all_of(report)) {
        text = text + "\n" + &numbered(number, &line, notation);
    }
    text
}

fn numbered(number: usize, line: &Continuation, notation: Notation) -> String {
    let moves = notation.list(shown(&line.moves, line.score));
    format!("{number:>3}. {:>11}  {moves}", describe(line.score))
}
