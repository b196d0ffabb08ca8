//! Moves as people type them, and lists with a game on each line.
//!
//! ```text
//! 1. h8 i9        numbered or spaced          h8i9i7                        links and unspaced runs
//! 2. i7           moves are one game          https://gomocalc.com/#/h8h9   are a game each
//! ```

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::ReadOptions;
use super::link::{self, is_link};
use super::numbering;
use super::parsed_game::ParsedGame;
use super::text::{self, Excerpt};
use super::title::Title;
use crate::rules::{Notation, Point, Size, quote};

/// Each game's range in `text`, and what the titles above it state.
pub(super) fn split_games(text: &str, size: Size) -> Result<Vec<(Range<usize>, Title<'_>)>> {
    let line_at = |range: &Range<usize>| text[..range.start].matches('\n').count() + 1;
    // Lines that are a whole game each, and the other lines that hold moves.
    let (mut games, mut rest) = (Vec::new(), Vec::new());
    let (mut title, mut title_of_last_move) = (Title::default(), Title::default());
    for (range, line) in text::lines_with_ranges(text).map(|(range, line)| (range, content(line))) {
        if !is_link(line) && (line.is_empty() || text::is_title(line)) {
            let location = || format!("line {}", line_at(&range));
            title.read(line).with_context(location)?;
            continue;
        }
        title_of_last_move = title;
        match is_whole_game(line, title.size.unwrap_or(size)) {
            true => games.push((range, line, title)),
            false => rest.push((range, line)),
        }
    }
    ensure!(
        title == title_of_last_move,
        "a rule or a size is stated, and no moves follow it"
    );
    let start = match (&games[..], &rest[..]) {
        ([], []) => 0,
        (_, []) => {
            let games = games.into_iter().map(|(range, _, title)| (range, title));
            return Ok(games.collect());
        }
        ([], [(first, _), ..]) => first.start,
        ([(range, line, _)], [(first, _), ..]) if !is_link(line) => range.start.min(first.start),
        (_, [(range, line), ..]) => bail!(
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
    let turns = match lines[..] {
        [line] if is_link(line) => link::parse(line, size)?,
        _ => {
            let (turns, numbers) = Notation { size, rows }.parse_numbered(&lines.join(" "))?;
            numbering::check(&numbers, turns.len())?;
            turns
        }
    };
    Ok(ParsedGame {
        turns,
        ..ParsedGame::default()
    })
}

/// Whether a line is several moves. One alone could be a title, such as `R3`.
pub(super) fn is_moves(line: &str) -> bool {
    let turns = Notation::from(Size::default()).parse_turns(line);
    turns.is_ok_and(|turns| turns.len() > 1)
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
    let is_unspaced = line.chars().all(|it| it.is_alphanumeric() || it == '-');
    let numbers = line.split(|character: char| !character.is_ascii_digit());
    let is_run = is_unspaced && numbers.filter(|number| !number.is_empty()).count() >= 2;
    // A board too wide for letters has no unspaced form. A line of two pairs is one round of a
    // longer game.
    let pairs = || line.split_whitespace().map(Point::from_pair);
    let is_wide_run =
        !size.has_letters() && pairs().all(|pair| pair.is_ok()) && pairs().count() > 2;
    is_link(line) || is_run || is_wide_run
}
