//! The binary .pos, which is always on 15x15: a byte with the number of moves, and then a byte for
//! each, as 15 × x + y.

use anyhow::Result;

use super::move_list;
use super::parsed_game::ParsedGame;
use crate::rules::{Point, Size};

const SIDE: u8 = 15;

/// A short text may have that form by chance. It is text if it reads as moves, or begins with a word.
pub(super) fn is_format_of(bytes: &[u8]) -> bool {
    let Some((&count, points)) = bytes.split_first() else {
        return false;
    };
    let is_text = |text: &str| {
        count.is_ascii_graphic() && !text.contains(is_control) || move_list::is_moves(text)
    };
    let is_new = |index: usize| !points[..index].contains(&points[index]);
    usize::from(count) == points.len()
        && (0..points.len()).all(|index| points[index] < SIDE * SIDE && is_new(index))
        && !str::from_utf8(bytes).is_ok_and(is_text)
}

pub(super) fn parse(bytes: &[u8]) -> Result<ParsedGame> {
    let turn = |byte: &u8| Some(Point::new(byte / SIDE, byte % SIDE));
    ParsedGame::of_turns(Size::new(SIDE, SIDE), bytes.iter().skip(1).map(turn))
}

fn is_control(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
}
