//! Moves as text: pos notation (`h8i9`), and `x,y` pairs for boards too wide for letters.

use std::str::FromStr;

use super::geometry::{Point, Size};
use super::parse_error::{ParseError, quote};

/// The columns that have a letter.
const LETTERS: u8 = 26;

/// Reads a list of moves: `h8i9`, `H8, I9` or `7,7 8,8`. The point `a1` is at the top left.
///
/// ```
/// use fivestone::{Point, parse_moves};
///
/// assert_eq!(parse_moves("h8 I9")?, [Point::new(7, 7), Point::new(8, 8)]);
/// # Ok::<(), fivestone::ParseError>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Point>, ParseError> {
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

impl Point {
    /// Its name on a board of this size: `h8`, or `7,7` on one wider than the alphabet.
    ///
    /// ```
    /// use fivestone::{Point, Size};
    ///
    /// let point: Point = "H8".parse()?;
    /// assert_eq!(point, "7,7".parse()?);
    /// assert_eq!(point.name(Size::default()), "h8");
    /// # Ok::<(), fivestone::ParseError>(())
    /// ```
    pub fn name(self, size: Size) -> String {
        if size.width() > LETTERS || self.x >= LETTERS {
            self.to_string()
        } else {
            format!("{}{}", char::from(b'a' + self.x), u16::from(self.y) + 1)
        }
    }

    /// Reads `x,y` alone, the only form that the protocol has.
    pub(crate) fn from_pair(text: &str) -> Result<Self, ParseError> {
        let number = |part: &str| part.trim().parse().ok();
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)))
            .ok_or_else(|| ParseError(format!("{} is not a point x,y on the board", quote(text))))
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match leading_move(text.trim()) {
            Some((point, "")) => Ok(point),
            _ => Self::from_pair(text)
                .map_err(|_| ParseError(format!("{} is not a point like h8 or 7,7", quote(text)))),
        }
    }
}

/// A list of moves, in the form that [`parse_moves`] reads.
///
/// ```
/// use fivestone::{Point, Size, format_moves};
///
/// let moves = [Point::new(7, 7), Point::new(8, 8)];
/// assert_eq!(format_moves(&moves, Size::default()), "h8i9");
/// ```
pub fn format_moves(moves: &[Point], size: Size) -> String {
    let moves: Vec<_> = moves.iter().map(|&point| point.name(size)).collect();
    moves.join(if size.width() > LETTERS { " " } else { "" })
}

/// A column's label. Of numbers only the even ones are shown, since all would run together.
pub(crate) fn column_label(x: u8, size: Size) -> String {
    let (label, _) = split(Point::new(x, 0), size);
    let is_crowded = label.parse::<u8>().is_ok() && x % 2 == 1;
    if is_crowded { String::new() } else { label }
}

/// A row's label.
pub(crate) fn row_label(y: u8, size: Size) -> String {
    split(Point::new(0, y), size).1
}

/// The halves of a point's name: `h` and `8`, or `7` and `7` on a board too wide for letters.
fn split(point: Point, size: Size) -> (String, String) {
    let name = point.name(size);
    let (column, row) = name.split_once(',').unwrap_or_else(|| name.split_at(1));
    (column.to_owned(), row.to_owned())
}
