//! Moves as text: pos notation (`h8i9`), and `x,y` pairs for boards too wide for letters.

use super::{Game, Point, Rule, Size};

/// Text that is not what it should be. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// The columns that have a letter.
const LETTERS: u8 = 26;

/// A user's text for use in a message: quoted, short, and on one line.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    let shown: String = text
        .chars()
        .take(LONGEST)
        .map(|character| {
            if character.is_control() {
                '?'
            } else {
                character
            }
        })
        .collect();
    let cut = if text.chars().nth(LONGEST).is_some() {
        "..."
    } else {
        ""
    };
    format!("\"{shown}{cut}\"")
}

/// Reads `h8i9`, `H8, I9` or `7,7 8,8`.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Point>, ParseError> {
    let is_separator =
        |character: char| character.is_whitespace() || ",;\u{feff}".contains(character);
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (point, after) = leading_move(rest).ok_or_else(|| {
            let number = moves.len() + 1;
            ParseError(format!(
                "move {number}: {} is not a move like h8 or 7,7",
                quote(rest)
            ))
        })?;
        moves.push(point);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

fn leading_move(text: &str) -> Option<(Point, &str)> {
    let first = text.bytes().next()?;
    if first.is_ascii_alphabetic() {
        let (row, rest) = leading_number(&text[1..])?;
        Some((
            Point::new(first.to_ascii_lowercase() - b'a', row.checked_sub(1)?),
            rest,
        ))
    } else {
        let (x, rest) = leading_number(text)?;
        let (y, rest) = leading_number(rest.trim_start().strip_prefix(',')?.trim_start())?;
        Some((Point::new(x, y), rest))
    }
}

fn leading_number(text: &str) -> Option<(u8, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// One move: `h8`, or `7,7` on a board wider than the alphabet.
pub(crate) fn format_move(point: Point, size: Size) -> String {
    if size.width() > LETTERS || point.x >= LETTERS {
        point.to_string()
    } else {
        format!("{}{}", char::from(b'a' + point.x), u16::from(point.y) + 1)
    }
}

/// A run of moves, in the form that [`parse_moves`] reads.
pub(crate) fn format_moves(moves: &[Point], size: Size) -> String {
    let moves: Vec<_> = moves
        .iter()
        .map(|&point| format_move(point, size))
        .collect();
    moves.join(if size.width() > LETTERS { " " } else { "" })
}

/// Plays `moves` from the empty board. An illegal one is named by its number.
pub(crate) fn replay(size: Size, rule: Rule, moves: &[Point]) -> Result<Game, ParseError> {
    let mut game = Game::new(size, rule);
    for (number, &point) in (1..).zip(moves) {
        game.play(point).map_err(|error| {
            ParseError(format!(
                "move {number} ({}): {error}",
                format_move(point, size)
            ))
        })?;
    }
    Ok(game)
}
