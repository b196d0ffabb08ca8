//! Yixin-Board's .sav.
//!
//! ```text
//! 15      height, width, and the number of moves
//! 15
//! 1
//! 4 6     y and x, counted from 0
//! ```

use anyhow::{Context, Result, ensure};

use super::parsed_game::ParsedGame;
use super::text;
use crate::rules::{Point, quote};

pub(super) fn is_format_of(text: &str) -> bool {
    let is_number = |(_, line): &(usize, &str)| line.parse::<u32>().is_ok();
    lines(text).take(3).filter(is_number).count() == 3
}

pub(super) fn parse(text: &str) -> Result<ParsedGame> {
    let mut lines = lines(text);
    let [height, width, count] = [(); 3].map(|()| lines.next().unwrap_or_default().1);
    let size = format!("{width}x{height}").parse()?;
    let turns = lines.map(|(number, line)| {
        let error = || format!("line {number}: {} is not a move y x", quote(line));
        parse_move(line).map(Some).with_context(error)
    });
    let turns: Vec<_> = turns.collect::<Result<_>>()?;
    let found = turns.len();
    ensure!(
        count.parse() == Ok(found),
        "it states {count} moves, and holds {found}"
    );
    ParsedGame::of_turns(Some(size), turns)
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::numbered_lines(text).skip_while(|(_, line)| text::is_title(line))
}

fn parse_move(line: &str) -> Option<Point> {
    let (y, x) = line.split_once(char::is_whitespace)?;
    Some(Point::new(x.trim().parse().ok()?, y.parse().ok()?))
}
