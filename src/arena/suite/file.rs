//! A suite as text, with a line for each position: `RULE SIZE MOVES; bm MOVES; kind WORD; id TEXT`.

use anyhow::{Context, Result, bail, ensure};

use super::problem::Problem;
use crate::formats::text;
use crate::rules::{Game, Notation, Point, Rule, format_moves, parse_moves, quote};

pub(crate) const VERSION_LINE: &str = "version 1";
const MAX_PROBLEMS: usize = 10_000;
const KEYS: [&str; 4] = ["bm", "am", "kind", "id"];

pub(crate) fn built_in(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => include_str!("freestyle.txt"),
        Rule::Standard => include_str!("standard.txt"),
        Rule::Caro => include_str!("caro.txt"),
        Rule::CaroExact => include_str!("caro-exact.txt"),
        Rule::Renju => include_str!("renju.txt"),
    }
}

/// Each problem, with the number of its line.
pub(crate) fn parse_suite(text: &str) -> Result<Vec<(usize, Problem)>> {
    let mut problems = Vec::new();
    for (number, line) in text::numbered_lines(text) {
        let line = without_comment(line);
        match Vec::from_iter(words(line))[..] {
            [] => {}
            [key, version] if key.eq_ignore_ascii_case("version") => ensure!(
                version == "1",
                "line {number}: the file has version {}, and this program reads {VERSION_LINE}",
                quote(version)
            ),
            _ if problems.is_empty() && is_title(line) => {}
            _ => {
                ensure!(
                    problems.len() < MAX_PROBLEMS,
                    "line {number}: a suite has at most {MAX_PROBLEMS} positions"
                );
                let problem = parse_problem(line).with_context(|| format!("line {number}"))?;
                problems.push((number, problem));
            }
        }
    }
    ensure!(!problems.is_empty(), "it holds no positions");
    Ok(problems)
}

pub(crate) fn format_problem(problem: &Problem) -> String {
    let (game, size) = (&problem.game, problem.game.size());
    let list = |points: &[Point]| (!points.is_empty()).then(|| Notation::from(size).list(points));
    let values = [
        list(&problem.best),
        list(&problem.avoid),
        problem.kind.clone(),
        problem.id.clone(),
    ];
    let fields = KEYS.iter().zip(values);
    let fields: String = fields
        .filter_map(|(key, value)| Some(format!("; {key} {}", value?)))
        .collect();
    let moves = format_moves(game.moves(), size);
    format!("{} {size} {moves}{fields}", game.rule())
}

fn parse_problem(line: &str) -> Result<Problem> {
    let mut rest = line;
    let rule = take_word(&mut rest).parse()?;
    let size = take_word(&mut rest).parse()?;
    let moves = parse_moves(take_value(&mut rest))?;
    let mut problem = Problem {
        game: Game::from_moves(size, rule, &moves)?,
        best: Vec::new(),
        avoid: Vec::new(),
        kind: None,
        id: None,
    };
    ensure!(!problem.game.is_over(), "its last move ends the game");
    while !rest.is_empty() {
        let key = take_word(&mut rest).to_ascii_lowercase();
        let value = match &*key {
            "kind" => take_word(&mut rest),
            "id" => take_text(&mut rest),
            _ => take_value(&mut rest),
        };
        let answers = || parse_answers(&problem.game, value).context(key.clone());
        match &*key {
            _ if !KEYS.contains(&&*key) => {
                bail!("{} is not a key: use {}", quote(&key), KEYS.join(", "))
            }
            _ if value.is_empty() => bail!("{key} has no value"),
            "bm" if problem.best.is_empty() => problem.best = answers()?,
            "am" if problem.avoid.is_empty() => problem.avoid = answers()?,
            "kind" if problem.kind.is_none() => problem.kind = Some(text::printable(value)),
            "id" if problem.id.is_none() => problem.id = Some(text::printable(value)),
            _ => bail!("{key} is given twice"),
        }
    }
    ensure!(
        !problem.best.is_empty() || !problem.avoid.is_empty(),
        "it has no answer: add bm and the best moves, or am and the moves to avoid"
    );
    if let Some(both) = problem.best.iter().find(|it| problem.avoid.contains(it)) {
        bail!("{} is under both bm and am", both.name(size));
    }
    Ok(problem)
}

fn parse_answers(game: &Game, text: &str) -> Result<Vec<Point>> {
    let mut points = parse_moves(text)?;
    points.sort();
    points.dedup();
    for &point in &points {
        game.check(point).with_context(|| point.name(game.size()))?;
    }
    Ok(points)
}

/// A `#` inside quotes, as in `id "Puzzle #3"`, begins no comment.
fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let start = line.find(|character| {
        is_quoted ^= character == '"';
        character == '#' && !is_quoted
    });
    &line[..start.unwrap_or(line.len())]
}

/// A line with a move in it, or a rule and a key, is never a title. So a mistyped one is not skipped.
fn is_title(line: &str) -> bool {
    let begins_with_rule = words(line).take(1).any(|word| word.parse::<Rule>().is_ok());
    let has_move = words(line).any(|word| parse_moves(word).is_ok());
    !(has_move || begins_with_rule && words(line).any(is_key))
}

fn is_key(word: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

/// Spreadsheets quote cells, and separate them with commas, semicolons or tabs.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\"".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Like the two below, it leaves `rest` at the start of the next word.
fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start_matches(is_separator);
    let (word, after) = text.split_once(is_separator).unwrap_or((text, ""));
    *rest = after.trim_start_matches(is_separator);
    word
}

/// The words up to the next key.
fn take_value<'a>(rest: &mut &'a str) -> &'a str {
    let text = *rest;
    while words(rest).next().is_some_and(|word| !is_key(word)) {
        take_word(rest);
    }
    text[..text.len() - rest.len()].trim_matches(is_separator)
}

/// The words up to the next semicolon.
fn take_text<'a>(rest: &mut &'a str) -> &'a str {
    let (text, after) = rest.split_once(';').unwrap_or((rest, ""));
    *rest = after.trim_start_matches(is_separator);
    text.trim_matches(is_separator)
}
