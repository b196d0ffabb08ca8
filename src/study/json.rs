//! An analysis for scripts. Keys may be added; any other change needs a new version.

use serde_json::{Value, json};

use super::Analysis;
use super::review::{Fault, Judged, Review};
use crate::Score;
use crate::rules::notation::format_move;
use crate::rules::{Outcome, Point, Side, Size};

const VERSION: u32 = 1;

pub(crate) fn document(analysis: &Analysis) -> Value {
    let source = &analysis.source;
    let (game, size) = (&source.game, source.game.size());
    let lines = analysis.lines.iter();
    let lines =
        lines.map(|line| json!({"moves": moves(&line.moves, size), "score": score(line.score)}));
    json!({
        "format": "fivestone-analysis",
        "version": VERSION,
        "size": size.to_string(),
        "rule": game.rule().name(),
        "rule_source": source.rule_source,
        "black": source.names[0],
        "white": source.names[1],
        "moves": moves(game.moves(), size),
        "to_move": game.outcome().is_none().then(|| side(game.to_move())),
        "result": game.outcome().map(|outcome| match outcome {
            Outcome::Win { winner, .. } => side(*winner),
            Outcome::Draw => "draw",
        }),
        "lines": lines.collect::<Value>(),
        "review": analysis.review.as_ref().map(|found| review(found, size)),
    })
}

fn review(review: &Review, size: Size) -> Value {
    let describe = |judged: &Judged| {
        json!({
            "number": judged.number,
            "side": side(judged.side),
            "played": format_move(judged.played, size),
            "best": format_move(judged.best, size),
            "before": score(judged.before),
            "after": score(judged.after),
        })
    };
    let missed_wins = review.moves.iter().filter(|judged| judged.is_missed_win());
    let mistakes = review
        .faults()
        .filter(|&(_, fault)| fault == Fault::Mistake);
    json!({
        "losing_move": review.losing_move().map(|judged| judged.number),
        "missed_wins": missed_wins.map(|judged| judged.number).collect::<Value>(),
        "mistakes": mistakes.map(|(judged, _)| judged.number).collect::<Value>(),
        "moves": review.moves.iter().map(describe).collect::<Value>(),
    })
}

fn score(score: Score) -> Value {
    let mate = match score {
        Score::Mate(plies) => Some(plies),
        Score::Estimate(_) => None,
    };
    // Rounded, since the last digits of `exp` differ between systems.
    json!({"winning_chance": (score.winning_chance() * 1e3).round() / 1e3, "mate": mate})
}

fn moves(points: &[Point], size: Size) -> Value {
    points
        .iter()
        .map(|&point| format_move(point, size))
        .collect()
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}
