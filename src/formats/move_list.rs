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
use super::stated::Stated;
use super::text::{self, Excerpt};
use super::title::Title;
use crate::rules::{Notation, Point, Size, quote};

/// Each game's place, and what the titles above it state.
pub(super) fn divide(text: &str, size: Size) -> Result<Vec<(Range<usize>, Title<'_>)>> {
    let line_at = |place: &Range<usize>| text[..place.start].matches('\n').count() + 1;
    let (mut games, mut rest) = (Vec::new(), Vec::new());
    let (mut title, mut used) = (Title::default(), Title::default());
    for (place, line) in text::placed_lines(text).map(|(place, line)| (place, content(line))) {
        if !is_link(line) && (line.is_empty() || text::is_title(line)) {
            title
                .read(line)
                .with_context(|| format!("line {}", line_at(&place)))?;
            continue;
        }
        used = title;
        match is_whole_game(line, title.size.unwrap_or(size)) {
            true => games.push((place, line, title)),
            false => rest.push((place, line)),
        }
    }
    ensure!(
        title == used,
        "a rule or a size is stated, and no moves follow it"
    );
    let start = match (&games[..], &rest[..]) {
        ([], []) => 0,
        (_, []) => {
            return Ok(games
                .into_iter()
                .map(|(place, _, title)| (place, title))
                .collect());
        }
        ([], [(first, _), ..]) => first.start,
        ([(place, line, _)], [(first, _), ..]) if !is_link(line) => place.start.min(first.start),
        (_, [(place, line), ..]) => bail!(
            "line {}: {} is not a game like those on the other lines: write each game without \
             spaces on a line of its own, or one game with spaces between its moves",
            line_at(place),
            quote(line)
        ),
    };
    Ok(vec![(start..text.len(), title)])
}

pub(super) fn parse(game: Excerpt, options: &ReadOptions) -> Result<Stated> {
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
    Ok(Stated {
        turns,
        ..Stated::default()
    })
}

/// Whether a line is several moves. One alone could be a title, such as `R3`.
pub(super) fn is_moves(line: &str) -> bool {
    let turns = Notation::from(Size::default()).parse_turns(line);
    turns.is_ok_and(|turns| turns.len() > 1)
}

/// A link has a `#` of its own.
fn content(line: &str) -> &str {
    let bare = line.trim_matches(text::is_cell_separator);
    match is_link(bare) {
        true => bare.split(" #").next().unwrap_or(bare).trim_end(),
        false => text::without_comment(line),
    }
}

/// It may be mistyped: that is the fault of one game, and must not join them all into one.
fn is_whole_game(line: &str, size: Size) -> bool {
    let is_unspaced = line.chars().all(|it| it.is_alphanumeric() || it == '-');
    let numbers = line.split(|character: char| !character.is_ascii_digit());
    let is_run = is_unspaced && numbers.filter(|number| !number.is_empty()).count() >= 2;
    // A board too wide for letters has no unspaced form. Two moves to a line are one game's rounds.
    let pairs = || line.split_whitespace().map(Point::from_pair);
    let is_wide_run =
        !size.has_letters() && pairs().all(|pair| pair.is_ok()) && pairs().count() > 2;
    is_link(line) || is_run || is_wide_run
}
