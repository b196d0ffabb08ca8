//! Gomotur's .rec, which is always on 20x20.
//!
//! ```text
//! Ann         Black's name and White's
//! Bob
//! 9,7,120     x and y counted from 0, and milliseconds
//! 0           optional: a status number
//! ```

use anyhow::{Context, Result};

use super::stated::Stated;
use super::text;
use crate::rules::{Point, Size, quote};

const SIDE: u8 = 20;

pub(super) fn is_format_of(text: &str) -> bool {
    let mut start = text::numbered_lines(text).take(3);
    // A name may be blank, but it has its line.
    let first_move = start.find(|(_, line)| parse_move(line).is_some());
    first_move.is_some_and(|(number, _)| number > 2)
}

pub(super) fn parse(text: &str) -> Result<Stated> {
    let mut game = Stated {
        size: Size::new(SIDE, SIDE),
        ..Stated::default()
    };
    let mut lines = text::numbered_lines(text).peekable();
    let names = [(); 2].map(|()| lines.next_if(|(_, line)| parse_move(line).is_none()));
    game.names = match names {
        [Some((2, white)), None] => [None, Some(white.into())],
        _ => names.map(|line| Some(line?.1.into())),
    };
    while let Some((number, line)) = lines.next() {
        if lines.peek().is_none() && line.parse::<i64>().is_ok() {
            break;
        }
        let fault = || {
            format!(
                "line {number}: {} is not a move x,y,milliseconds",
                quote(line)
            )
        };
        game.turns.push(Some(parse_move(line).with_context(fault)?));
    }
    Ok(game)
}

fn parse_move(line: &str) -> Option<Point> {
    let (point, time) = line.rsplit_once(',')?;
    time.trim().parse::<i64>().ok()?;
    Point::from_pair(point).ok()
}
