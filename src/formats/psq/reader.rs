//! Reads the games of a .psq file. Files that were joined end to end hold several.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::{NAME_GUARD, NAMELESS, NOUGHTS_FIRST, PERSON_PREFIX, RESULT_PREFIX, SIGNATURE, league};
use crate::formats::parsed_game::ParsedGame;
use crate::formats::text::{self, Excerpt};
use crate::formats::tree::{Evaluation, GameTree, Step};
use crate::rules::{Mark, Point, Rule, Side, Size, parse_moves, quote};

/// Gomocup's league for freestyle on a short clock.
const FAST_GAME: &str = "Fastgame";

pub(in crate::formats) fn split_games(text: &str) -> Vec<Range<usize>> {
    text::sections(text, is_header)
}

/// A mistyped header counts too, so that its game is refused and not read as another format.
pub(in crate::formats) fn is_header(line: &str) -> bool {
    let mut fields = line.split(',');
    let first = fields.next().unwrap_or_default();
    let word = first.trim_end_matches(|it: char| it.is_ascii_digit() || "xX \t".contains(it));
    let size = &first[word.len()..];
    let has_levels = size.contains(['x', 'X']) && fields.next().is_some_and(|it| it.contains(':'));
    size.contains(|character: char| character.is_ascii_digit())
        && (word.eq_ignore_ascii_case(SIGNATURE) || has_levels)
        && !word.starts_with(NAME_GUARD)
        && strip_prefix(word, PERSON_PREFIX).is_none()
}

pub(in crate::formats) fn has_signature(line: &str) -> bool {
    strip_prefix(line, SIGNATURE).is_some_and(|rest| !rest.starts_with(['.', '-', '_']))
}

pub(in crate::formats) fn parse(excerpt: Excerpt) -> Result<ParsedGame> {
    let lines = excerpt
        .lines()
        .map(|(number, line)| (number, without_padding(line)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty());
    let (number, header) = lines.next().context("the file is empty")?;
    let (size, is_swapped) = parse_header(header).with_context(|| format!("line {number}"))?;

    let lines: Vec<_> = lines.collect();
    let start = trailer_start(&lines);
    let (moves, trailer) = lines.split_at(start + lettered_moves(&lines[start..], size));
    let mut game = ParsedGame {
        size: Some(size),
        ..ParsedGame::default()
    };
    let mut node = GameTree::ROOT;
    for (index, &(number, line)) in moves.iter().enumerate() {
        let (point, milliseconds) = match parse_move(line, size) {
            Ok(timed_move) => timed_move,
            Err(error) => {
                game.bad_move = Some(error.context(format!("line {number}: move {}", index + 1)));
                break;
            }
        };
        node = (game.tree).add(node, Step::Move(Side::BOTH[index % 2], Some(point)))?;
        if milliseconds.is_some() {
            game.tree[node].notes_mut().evaluation = Some(Evaluation {
                milliseconds,
                ..Evaluation::default()
            });
        }
    }
    let trailer = || trailer.iter().map(|&(_, line)| line);
    let league = trailer().find_map(league_name);
    let facts = &mut game.tree.facts;
    game.rule = league.and_then(rule_of);
    facts.rule_name = league
        .filter(|_| game.rule.is_none())
        .unwrap_or_default()
        .into();
    for line in trailer().skip_while(|line| !ends_names(line)) {
        if line.eq_ignore_ascii_case(NOUGHTS_FIRST) {
            facts.first_mark = Mark::O;
        } else if let Some(result) = strip_prefix(line, RESULT_PREFIX) {
            facts.result = text::trim(result).parse().ok();
        }
    }
    let mut names = trailer().take_while(|line| !ends_names(line));
    if let (Some(first), Some(second)) = (names.next(), names.next()) {
        facts.names = [first, second].map(bare_name);
        if is_swapped && league.is_none() {
            facts.names.reverse();
        }
    }
    Ok(game)
}

/// Drops the commas with which a spreadsheet pads a line to three cells. `8,` has too few for that:
/// it is a move that was cut short.
fn without_padding(line: &str) -> &str {
    match line.strip_suffix(',') {
        Some(number) if number.parse::<u8>().is_ok() => line,
        _ => line.trim_end_matches(','),
    }
}

fn ends_names(line: &str) -> bool {
    is_status(line) || league_name(line).is_some()
}

/// A move typed like `h9` must be reported, not taken for a name. Returns the number of lines of
/// `trailer` up to the last such move. The two lines before a status are always names.
fn lettered_moves(trailer: &[(usize, &str)], size: Size) -> usize {
    let end = match trailer.iter().position(|(_, line)| ends_names(line)) {
        Some(status) => status.checked_sub(2).unwrap_or(status),
        None => trailer.len(),
    };
    let is_moves =
        |line| parse_moves(line).is_ok_and(|moves| moves.iter().all(|&it| size.contains(it)));
    let last = trailer[..end].iter().rposition(|&(_, line)| is_moves(line));
    last.map_or(0, |index| index + 1)
}

/// The index of the first line after the moves. The trailer has no line that resembles a move, and
/// at most one status, which follows any names.
fn trailer_start(lines: &[(usize, &str)]) -> usize {
    let mut has_status = false;
    let mut later_names = 0;
    let last_move = lines.iter().rposition(|&(_, line)| {
        if is_status(line) {
            // Before two names, `88` is a move that has lost its comma.
            let is_misplaced = later_names == 2 && line.parse::<u8>().is_ok_and(|it| it > 10);
            return std::mem::replace(&mut has_status, true) || is_misplaced;
        }
        if league_name(line).is_some() {
            return false;
        }
        later_names += 1;
        resembles_move(line)
    });
    last_move.map_or(0, |index| index + 1)
}

/// Whether a line was meant as a move, however it is mistyped: `9 8 0`, `9,x,0` or `l0,8,0`.
/// Names such as `v1.2` and `5inarow.exe` are not.
pub(in crate::formats) fn resembles_move(line: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_marked_name =
        line.starts_with(NAME_GUARD) || strip_prefix(line, PERSON_PREFIX).is_some();
    if is_marked_name || !line.contains(is_digit) {
        return false;
    }
    let after_number = line.trim_start_matches(is_digit).trim_start();
    let begins_as_move = after_number.starts_with([',', ';']) || after_number.starts_with(is_digit);
    let mut words = line.split(|character: char| !character.is_alphabetic());
    let is_label = line.starts_with(char::is_alphabetic) && !line.contains(',');
    let is_name = is_label || words.any(|word| word.len() > 1);
    begins_as_move || line.matches(',').count() > 1 || !is_name
}

pub(in crate::formats) fn is_move(line: &str) -> bool {
    parse_move(line, Size::LARGEST).is_ok()
}

/// Piskvork's error codes are small, so `980` is a move that has lost its commas.
pub(in crate::formats) fn is_status(line: &str) -> bool {
    line.parse::<i8>().is_ok()
}

/// `Freestyle20_1`, from `1,Freestyle20_1`.
fn league_name(line: &str) -> Option<&str> {
    let (digit, name) = line.split_once([',', ';'])?;
    let name = name.trim();
    let is_word = name.chars().take(3).filter(|it| it.is_alphabetic()).count() == 3;
    (is_status(digit.trim()) && is_word && !name.contains(',')).then_some(name)
}

fn rule_of(name: &str) -> Option<Rule> {
    let leagues = Rule::all().map(|rule| (league(rule), rule));
    let mut leagues = leagues.chain([(FAST_GAME, Rule::Freestyle)]);
    leagues.find_map(|(start, rule)| strip_prefix(name, start).and(Some(rule)))
}

fn bare_name(name: &str) -> String {
    match NAMELESS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        true => String::new(),
        false => text::trim(strip_prefix(name, PERSON_PREFIX).unwrap_or(name)).into(),
    }
}

/// Ignores the letter case.
fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The board's size, and whether the player named second began.
fn parse_header(line: &str) -> Result<(Size, bool)> {
    let Some(rest) = strip_prefix(line, SIGNATURE) else {
        bail!("{} is not a header like Piskvorky 15x15", quote(line));
    };
    let mut fields = rest.split(',').map(str::trim);
    let size = fields.next().unwrap_or_default().parse()?;
    Ok((size, fields.nth(1) == Some("1")))
}

/// Also returns its milliseconds, unless they are 0 or missing.
fn parse_move(line: &str, size: Size) -> Result<(Point, Option<u64>)> {
    let fields = line.split(',').map(|field| field.trim().parse());
    let numbers: Result<Vec<i64>, _> = fields.collect();
    let (x, y, time) = match numbers.as_deref() {
        Ok(&[x, y]) => (x, y, 0),
        Ok(&[x, y, time]) => (x, y, time),
        _ => bail!("{} is not a move x,y,milliseconds", quote(line)),
    };
    let coordinate = |number: i64| u8::try_from(number).ok()?.checked_sub(1);
    coordinate(x)
        .zip(coordinate(y))
        .map(|(x, y)| Point::new(x, y))
        .filter(|&point| size.contains(point))
        .map(|point| (point, u64::try_from(time).ok().filter(|&time| time > 0)))
        .with_context(|| format!("{} is off the {size} board", quote(line)))
}
