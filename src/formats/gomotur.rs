//! Gomotur's .rec, which is always on 20x20.
//!
//! ```text
//! Ann         Black's name and White's
//! Bob
//! 9,7,120     x and y counted from 0, and milliseconds
//! 0           optional: a status number
//! ```

use anyhow::{Context, Result, ensure};

use super::parsed_game::ParsedGame;
use super::{psq, text};
use crate::rules::{Point, Size, quote};

const SIDE: u8 = 20;

pub(super) fn is_format_of(text: &str) -> bool {
    text::numbered_lines(text).any(|(_, line)| parse_move(line).is_some())
}

pub(super) fn parse(text: &str) -> Result<ParsedGame> {
    let lines: Vec<_> = text::numbered_lines(text).collect();
    let first_move = lines
        .iter()
        .position(|(_, line)| psq::resembles_move(line) && !psq::is_status(line));
    let (heading, mut moves) = lines.split_at(first_move.unwrap_or_default());
    let (title, names) = heading.split_at(heading.len().saturating_sub(2));
    // A .psq that has lost its header has moves like these, but counts from 1.
    ensure!(
        moves.first().is_some_and(|&(number, _)| number > 2)
            && title.iter().all(|(_, line)| text::is_title(line))
            && !heading.iter().any(|(_, line)| psq::has_signature(line)),
        "moves like x,y,milliseconds must follow the header of a .psq, such as Piskvorky 15x15, \
         or the two names of a .rec"
    );
    if let [before @ .., (_, last)] = moves
        && psq::is_status(last)
    {
        moves = before;
    }
    let turns = moves.iter().map(|&(number, line)| {
        let point = parse_move(line).map(Some);
        let line = quote(line);
        point.with_context(|| format!("line {number}: {line} is not a move x,y,milliseconds"))
    });
    let turns: Vec<_> = turns.collect::<Result<_>>()?;
    let mut game = ParsedGame::of_turns(Size::new(SIDE, SIDE), turns)?;
    game.tree.facts.names = match *names {
        // Black's name is blank, so the only name is on line 2.
        [(2, white)] => ["", white],
        _ => [0, 1].map(|index| names.get(index).map_or("", |&(_, name)| name)),
    }
    .map(String::from);
    Ok(game)
}

fn parse_move(line: &str) -> Option<Point> {
    let (point, time) = line.rsplit_once(',')?;
    time.trim().parse::<i64>().ok()?;
    Point::from_pair(point).ok()
}
