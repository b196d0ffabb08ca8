//! An analysis for scripts. Keys may be added; any other change needs a new version.

use serde_json::{Value, json};

use super::analysis::Analysis;
use crate::Score;
use crate::cli::game_files::GamePlace;
use crate::formats::RuleSource;
use crate::rules::{Notation, Point, Side};
use crate::study::{Judgement, Review, ReviewedMove};

const VERSION: u32 = 1;

pub(super) fn document(analysis: &Analysis) -> Value {
    let record = &analysis.record;
    let (game, size, notation) = (&record.game, record.game.size(), analysis.notation);
    let lines = analysis.lines.iter().zip(&analysis.draw_chances);
    let lines = lines.map(|(line, draw_chance)| {
        json!({
            "moves": moves(&line.moves, notation),
            "score": score(line.score),
            "draw_chance": draw_chance.map(rounded),
        })
    });
    let start = game.rewound_to(0);
    let set_up = |side| {
        let stones = size
            .points()
            .filter(|&point| start.owner(point) == Some(side));
        moves(&stones.collect::<Vec<_>>(), notation)
    };
    json!({
        "format": "fivestone-analysis",
        "version": VERSION,
        "size": size.to_string(),
        "rule": game.rule().name(),
        "rule_source": match record.rule_source {
            RuleSource::File => "file",
            RuleSource::Option => "option",
            RuleSource::Default => "default",
        },
        "black": record.names[0],
        "white": record.names[1],
        "set_up": {"black": set_up(Side::Black), "white": set_up(Side::White), "to_move": side(start.to_move())},
        "moves": moves(game.moves(), notation),
        "movers": (0..game.moves().len()).map(|index| side(game.mover(index))).collect::<Value>(),
        "foul": game.foul().map(|foul| foul.name()),
        "game": analysis.place.as_ref().map(|place| place.number),
        "file": analysis.place.as_ref().and_then(file),
        "stated_result": record.tree.facts.result.as_ref().map(ToString::to_string),
        "interrupted": analysis.was_interrupted,
        "defences": analysis.unexamined.as_ref().map(|unexamined| {
            let holding = analysis.lines.iter().map(|line| line.moves[0]);
            moves(&holding.chain(unexamined.clone()).collect::<Vec<_>>(), notation)
        }),
        "to_move": (!game.is_over()).then(|| side(game.to_move())),
        "result": game.is_over().then(|| game.winner().map_or("draw", side)),
        "lines": lines.collect::<Value>(),
        "review": analysis.review.as_ref().map(|found| review(found, notation)),
    })
}

pub(super) fn file(place: &GamePlace) -> Option<String> {
    Some(place.file.as_ref()?.display().to_string())
}

pub(super) fn reviewed_move(reviewed: &ReviewedMove, notation: Notation) -> Value {
    json!({
        "number": reviewed.number,
        "side": side(reviewed.side),
        "played": notation.name(reviewed.played),
        "best": notation.name(reviewed.best),
        "before": score(reviewed.before),
        "after": score(reviewed.after),
        "line": moves(&reviewed.line, notation),
        "reply": moves(&reviewed.reply, notation),
    })
}

fn review(review: &Review, notation: Notation) -> Value {
    let describe = |reviewed| reviewed_move(reviewed, notation);
    let missed_wins = review
        .moves
        .iter()
        .filter(|reviewed| reviewed.is_missed_win());
    let judged = |wanted| {
        let found = review
            .judgements()
            .filter(|&(_, judgement)| judgement == wanted);
        found
            .map(|(reviewed, _)| reviewed.number)
            .collect::<Value>()
    };
    json!({
        "losing_move": review.losing_move().map(|reviewed| reviewed.number),
        "missed_wins": missed_wins.map(|reviewed| reviewed.number).collect::<Value>(),
        "mistakes": judged(Judgement::Mistake),
        "allowed_wins": judged(Judgement::AllowedWin),
        "turning_point": judged(Judgement::TurningPoint)[0],
        "moves": review.moves.iter().map(describe).collect::<Value>(),
    })
}

/// The last digits of `exp` differ between systems.
fn rounded(chance: f64) -> f64 {
    (chance * 1e3).round() / 1e3
}

fn score(score: Score) -> Value {
    let chance = rounded(score.winning_chance());
    let (chance, mate) = match score {
        Score::Mate(plies) => (chance, Some(plies)),
        Score::Estimate(_) => (chance.clamp(0.001, 0.999), None),
    };
    json!({"winning_chance": chance, "mate": mate})
}

fn moves(points: &[Point], notation: Notation) -> Value {
    points.iter().map(|&point| notation.name(point)).collect()
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proof_is_certain() {
        let scores = [
            Score::Estimate(-2000),
            Score::Estimate(2000),
            Score::Mate(9),
        ];
        assert_eq!(
            scores.map(|value| score(value)["winning_chance"].clone()),
            [0.001, 0.999, 1.0]
        );
    }
}
