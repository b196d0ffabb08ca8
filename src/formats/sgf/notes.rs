//! The properties that hold a node's notes, in both directions.

use std::borrow::Cow;

use super::scanner::Property;
use super::values::{parse_line, parse_point, parse_range, spell_points};
use crate::formats::tree::{Continuation, Evaluation, Glyph, MoveReview, Notes, Symbol};
use crate::rules::{Point, Score, Size};

const GLYPHS: [(&str, &str, Glyph); 6] = [
    ("TE", "1", Glyph::Good),
    ("TE", "2", Glyph::Brilliant),
    ("IT", "", Glyph::Interesting),
    ("DO", "", Glyph::Doubtful),
    ("BM", "1", Glyph::Bad),
    ("BM", "2", Glyph::Blunder),
];
const SYMBOLS: [(&str, Symbol); 4] = [
    ("CR", Symbol::Circle),
    ("MA", Symbol::Cross),
    ("SQ", Symbol::Square),
    ("TR", Symbol::Triangle),
];
const LABEL: &str = "LB";
/// `[milliseconds][depth][score][line]`, of which any may be empty.
const EVALUATION: &str = "FSEVAL";
/// `[score][line]` for the move played, the same for the best, and `[1]` if the glyph is the review's.
const REVIEW: &str = "FSREVIEW";
/// The end of the comment that is an engine's remark.
const REMARK: &str = "FSREMARK";
const BEFORE_REMARK: &str = "\n\n";

/// Returns `None`, and changes nothing, if the property is no note or cannot be read as one.
pub(super) fn read(notes: &mut Notes, property: &Property, size: Size) -> Option<()> {
    match &*property.name {
        "C" if notes.comment.is_empty() => notes.comment = property.text(),
        "C" => notes.comment += &format!("\n{}", property.text()),
        REMARK => notes.remark = property.text(),
        EVALUATION => notes.evaluation = Some(read_evaluation(property, size)?),
        REVIEW => notes.review = Some(read_review(property, size)?),
        LABEL => {
            let label = |value: Cow<str>| {
                let (point, text) = value.split_once(':')?;
                let point = parse_point(point.trim().as_bytes(), size)?;
                Some((Symbol::Label(text.into()), point))
            };
            let labels: Option<Vec<_>> = property.values().map(label).collect();
            notes.symbols.extend(labels?);
        }
        name if let Some((_, symbol)) = SYMBOLS.iter().find(|(it, _)| *it == name) => {
            let range = |value: Cow<str>| parse_range(value.trim(), size);
            let ranges: Option<Vec<_>> = property.values().map(range).collect();
            let points = ranges?.into_iter().flatten();
            notes.symbols.extend(points.map(|it| (symbol.clone(), it)));
        }
        name => {
            let [value] = values(property)?;
            let glyph = GLYPHS.iter().find(|it| (it.0, it.1) == (name, &*value));
            notes.glyph = Some(glyph.filter(|_| notes.glyph.is_none())?.2);
        }
    }
    Some(())
}

/// Whether its values may be ranges of points.
pub(super) fn is_symbol(name: &str) -> bool {
    SYMBOLS.iter().any(|(it, _)| *it == name)
}

/// Takes the remark off the comment. If someone has changed it there, it stays as their words.
pub(super) fn separate_remark(notes: &mut Notes) {
    let before = notes.comment.strip_suffix(&notes.remark);
    let own = before.and_then(|it| {
        it.strip_suffix(BEFORE_REMARK)
            .or(it.is_empty().then_some(it))
    });
    match own.map(str::len) {
        Some(length) => notes.comment.truncate(length),
        None => notes.remark.clear(),
    }
}

/// Calls `write` with the name and the values of each property. The `other` ones are left out.
pub(super) fn write(notes: &Notes, mut write: impl FnMut(&str, &[String])) {
    if let Some((name, value, _)) = GLYPHS.iter().find(|it| Some(it.2) == notes.glyph) {
        write(name, &[(*value).into()]);
    }
    let mut texts = vec![&*notes.comment, &notes.remark];
    texts.retain(|text| !text.is_empty());
    if !texts.is_empty() {
        write("C", &[texts.join(BEFORE_REMARK)]);
    }
    if !notes.remark.is_empty() {
        write(REMARK, std::slice::from_ref(&notes.remark));
    }
    let symbols: Vec<_> = notes.symbols.iter().map(spell_symbol).collect();
    for kind in symbols.chunk_by(|one, other| one.0 == other.0) {
        let values = kind.iter().map(|(_, value)| value.clone());
        write(kind[0].0, &Vec::from_iter(values));
    }
    if let Some(evaluation) = &notes.evaluation {
        let values = [
            evaluation.milliseconds.map(|it| it.to_string()),
            evaluation.depth.map(|it| it.to_string()),
            evaluation.score.map(|it| it.to_string()),
            Some(spell_points(&evaluation.line)),
        ];
        write(EVALUATION, &values.map(Option::unwrap_or_default));
    }
    if let Some(review) = &notes.review {
        let line = |line: &Continuation| [line.score.to_string(), spell_points(&line.moves)];
        let mut values = [line(&review.played), line(&review.best)].concat();
        values.push(u8::from(review.owns_glyph).to_string());
        write(REVIEW, &values);
    }
}

fn spell_symbol((symbol, point): &(Symbol, Point)) -> (&'static str, String) {
    let point = spell_points(&[*point]);
    if let Symbol::Label(text) = symbol {
        return (LABEL, format!("{point}:{text}"));
    }
    let known = SYMBOLS.iter().find(|(_, it)| it == symbol);
    (known.expect("every other symbol is listed").0, point)
}

/// `None` unless there are exactly so many.
fn values<'a, const COUNT: usize>(property: &Property<'a>) -> Option<[Cow<'a, str>; COUNT]> {
    let values: Vec<_> = property.values().take(COUNT + 1).collect();
    values.try_into().ok()
}

fn read_evaluation(property: &Property, size: Size) -> Option<Evaluation> {
    fn optional<Value>(text: &str, parse: fn(&str) -> Option<Value>) -> Option<Option<Value>> {
        match text {
            "" => Some(None),
            _ => parse(text).map(Some),
        }
    }
    let [milliseconds, depth, score, line] = values(property)?;
    Some(Evaluation {
        milliseconds: optional(&milliseconds, |text| text.parse().ok())?,
        depth: optional(&depth, |text| text.parse().ok())?,
        score: optional(&score, parse_score)?,
        line: parse_line(&line, size)?,
    })
}

fn read_review(property: &Property, size: Size) -> Option<MoveReview> {
    let line = |score: &str, moves: &str| {
        Some(Continuation {
            moves: parse_line(moves, size).filter(|moves| !moves.is_empty())?,
            score: parse_score(score)?,
        })
    };
    let [after, played, before, best, owns_glyph] = values(property)?;
    Some(MoveReview {
        played: line(&after, &played)?,
        best: line(&before, &best)?,
        owns_glyph: owns_glyph == "1",
    })
}

/// Reads `35` or `mate 9`. No real score needs more than 16 bits, and a larger one could overflow.
fn parse_score(text: &str) -> Option<Score> {
    let number = |text: &str| text.parse::<i16>().ok().map(i32::from);
    match text.strip_prefix("mate ") {
        Some(plies) => number(plies).map(Score::Mate),
        None => number(text).map(Score::Estimate),
    }
}
