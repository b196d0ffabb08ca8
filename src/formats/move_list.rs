//! Moves as people type them, and lists with a game on each line.
//!
//! ```text
//! 1. h8 i9        numbered or spaced          h8i9i7                        links and unspaced runs
//! 2. i7           moves are one game          https://gomocalc.com/#/h8h9   are a game each
//! ```

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::ReadOptions;
use super::error::check_game_count;
use super::link::{self, is_link};
use super::numbering;
use super::parsed_game::ParsedGame;
use super::text::{self, Excerpt};
use super::title::Title;
use super::tree::{GameResult, Glyph};
use crate::rules::{Notation, Point, Size, quote};

/// Each game's range in `text`, and what the titles above it state.
pub(super) fn split_games(text: &str, size: Size) -> Result<Vec<(Range<usize>, Title)>> {
    let line_at = |range: &Range<usize>| text[..range.start].matches('\n').count() + 1;
    // Lines that are a whole game each, and the first other line that holds moves.
    let (mut games, mut rest) = (Vec::new(), None);
    let (mut title, mut title_of_last_move) = (Title::default(), Title::default());
    for (range, line) in text::lines_with_ranges(text).map(|(range, line)| (range, content(line))) {
        if !is_link(line) && (line.is_empty() || text::is_title(line)) {
            let location = || format!("line {}", line_at(&range));
            title.read(line).with_context(location)?;
            continue;
        }
        title_of_last_move = title.clone();
        match is_whole_game(split_result(line).0, title.size.unwrap_or(size)) {
            true => games.push((range, line, title.clone())),
            false => rest = rest.or(Some((range, line))),
        }
        check_game_count(games.len())?;
    }
    ensure!(
        title == title_of_last_move,
        "a rule or a size is stated, and no moves follow it"
    );
    let start = match (&games[..], &rest) {
        ([], None) => 0,
        (_, None) => {
            let games = games.into_iter().map(|(range, _, title)| (range, title));
            return Ok(games.collect());
        }
        ([], Some((first, _))) => first.start,
        ([(range, line, _)], Some((first, _))) if !is_link(line) => range.start.min(first.start),
        (_, Some((range, line))) => bail!(
            "line {}: {} is not a game like those on the other lines: write each game without \
             spaces on a line of its own, or one game with spaces between its moves",
            line_at(range),
            quote(line)
        ),
    };
    Ok(vec![(start..text.len(), title)])
}

pub(super) fn parse(game: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    let (size, rows) = (options.size.unwrap_or_default(), options.rows);
    let lines: Vec<_> = game.lines().map(|(_, line)| content(line)).collect();
    if let [line] = lines[..]
        && is_link(line)
    {
        return link::parse(line, size);
    }
    let text = lines.join(" ");
    let (moves, result) = split_result(text.trim_end());
    let typed = Notation { size, rows }.parse_typed(moves)?;
    numbering::check(&typed.numbers, typed.turns.len())?;
    let mut game = ParsedGame::of_turns(None, typed.turns)?;
    game.notation = typed.has_pairs.then_some(Notation::PAIRS);
    game.tree.facts.result = result;
    let nodes = game.turn_nodes();
    for (index, sign) in typed.signs {
        game.tree[nodes[index]].notes_mut().glyph = Glyph::of_sign(sign);
    }
    Ok(game)
}

/// Takes off a last word such as `1-0`, or `*` for a game that goes on.
fn split_result(text: &str) -> (&str, Option<GameResult>) {
    let (before, word) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    match GameResult::of_points(word) {
        None if word != "*" => (text, None),
        result => (before.trim_end(), result),
    }
}

/// Whether a word could be part of a list of moves.
#[cfg(feature = "tools")]
pub(crate) fn is_typed_move(word: &str) -> bool {
    let turns = Notation::from(Size::default()).parse_turns(split_result(word).0);
    turns.is_ok()
}

pub(super) fn begins_with_a_move(text: &str) -> bool {
    let mut words = text.split_whitespace().take(2);
    let turns = |word| Notation::from(Size::default()).parse_turns(word);
    words.any(|word| turns(word).is_ok_and(|turns| !turns.is_empty()))
}

/// Whether a line is several moves. One alone could be a title, such as `R3`.
pub(super) fn is_moves(line: &str) -> bool {
    let turns = Notation::from(Size::default()).parse_turns(line);
    turns.is_ok_and(|turns| turns.len() > 1)
}

/// Whether a line holds a link or begins with a move, its comment aside.
pub(super) fn begins_a_game(line: &str) -> bool {
    is_link(content(line)) || begins_with_a_move(content(line))
}

/// The line without its comment. A link contains a `#`, so its comment must follow a space.
fn content(line: &str) -> &str {
    let bare = line.trim_matches(text::is_cell_separator);
    match is_link(bare) {
        true => bare.split(" #").next().unwrap_or(bare).trim_end(),
        false => text::without_comment(line),
    }
}

/// A mistyped game counts too, so that only that game fails and the others stay separate.
fn is_whole_game(line: &str, size: Size) -> bool {
    let is_unspaced = (line.chars()).all(|it| it.is_alphanumeric() || "-?!".contains(it));
    let numbers = line.split(|character: char| !character.is_ascii_digit());
    let is_run = is_unspaced && numbers.filter(|number| !number.is_empty()).count() >= 2;
    // A board too wide for letters has no unspaced form. A line of two pairs is one round of a
    // longer game.
    let pairs = || line.split_whitespace().map(Point::from_pair);
    let is_wide_run =
        !size.has_letters() && pairs().all(|pair| pair.is_ok()) && pairs().count() > 2;
    is_link(line) || is_run || is_wide_run
}
