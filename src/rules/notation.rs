//! Moves as text: pos notation (`h8i9`), and `x,y` pairs for boards too wide for letters.

use std::str::FromStr;

use super::geometry::{Point, Size};
use super::parse_error::{ParseError, quote};

/// How many columns can be named by a letter.
const LETTERS: u8 = 26;
const PASS: &str = "--";

/// A move, or `None` for a pass.
pub(crate) type Turn = Option<Point>;

/// A number in a list of moves, such as the `2.` in `1. h8 i9 2. i7`.
#[derive(Clone, Copy)]
pub(crate) struct MoveNumber {
    pub value: u32,
    /// As in `1...`, which stands before White's move.
    pub is_reply: bool,
    /// How many turns the list has before this number.
    pub turns_before: usize,
}

/// A list of moves as someone typed it.
#[derive(Default)]
pub(crate) struct TypedMoves<'a> {
    pub turns: Vec<Turn>,
    pub numbers: Vec<MoveNumber>,
    /// Signs such as `??`, each with the index of the turn before it.
    pub signs: Vec<(usize, &'a str)>,
    /// Whether some move was written as `x,y`.
    pub has_pairs: bool,
}

/// Where row 1 of pos notation is. Pairs always count from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rows {
    #[default]
    Top,
    Bottom,
}

/// How the points of one board are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub size: Size,
    pub rows: Rows,
}

impl Size {
    /// Whether every column has a letter, so that moves can be written as `h8`.
    pub(crate) fn has_letters(self) -> bool {
        self.width() <= LETTERS
    }
}

impl From<Size> for Notation {
    fn from(size: Size) -> Self {
        let rows = Rows::Top;
        Self { size, rows }
    }
}

impl Notation {
    /// Names every point as `x,y`.
    pub const PAIRS: Self = Self {
        size: Size::LARGEST,
        rows: Rows::Top,
    };

    pub fn name(self, point: Point) -> String {
        if !self.size.has_letters() || point.x >= LETTERS {
            return point.to_string();
        }
        let Point { x, y } = self.mirror(point);
        format!("{}{}", char::from(b'a' + x), u16::from(y) + 1)
    }

    /// The points' names, with spaces between them.
    pub fn list(self, points: &[Point]) -> String {
        let names: Vec<_> = points.iter().map(|&point| self.name(point)).collect();
        names.join(" ")
    }

    /// Like [`format_moves`], with `--` for a pass.
    pub fn format_turns(self, turns: &[Turn]) -> String {
        let name = |turn: &Turn| turn.map_or(PASS.into(), |point| self.name(point));
        let names: Vec<_> = turns.iter().map(name).collect();
        names.join(if self.size.has_letters() { "" } else { " " })
    }

    /// Like [`parse_moves`], with passes, move numbers and signs: `1. h8 i9? 2. pass g9`.
    pub fn parse_turns(self, text: &str) -> Result<Vec<Turn>, ParseError> {
        Ok(self.parse_typed(text)?.turns)
    }

    /// The turns, and what stands among them.
    pub fn parse_typed(self, text: &str) -> Result<TypedMoves<'_>, ParseError> {
        let mut typed = TypedMoves::default();
        let (turns, numbers) = (&mut typed.turns, &mut typed.numbers);
        let mut rest = text.trim_start_matches(is_separator);
        while !rest.is_empty() {
            let after = if let Some((value, after)) = leading_move_number(rest) {
                let is_reply = rest[..rest.len() - after.len()].ends_with("..");
                if let Some(last) = numbers.last()
                    && (last.value, last.is_reply) >= (value, is_reply)
                {
                    return Err(ParseError(format!(
                        "the numbers go back at {}: a numbered list is one game",
                        quote(rest)
                    )));
                }
                numbers.push(MoveNumber {
                    value,
                    is_reply,
                    turns_before: turns.len(),
                });
                after
            } else if let Some(after) = after_pass(rest) {
                turns.push(None);
                after
            } else if rest.starts_with(['?', '!']) && !turns.is_empty() {
                let after = rest.trim_start_matches(['?', '!']);
                let sign = &rest[..rest.len() - after.len()];
                typed.signs.push((turns.len() - 1, sign));
                after
            } else {
                let error = || not_a_move(turns.iter().flatten().count() + 1, rest);
                let (mut point, after) = leading_move(rest).ok_or_else(error)?;
                match rest.starts_with(char::is_alphabetic) {
                    true => point = self.mirror(point),
                    false => typed.has_pairs = true,
                }
                turns.push(Some(point));
                after
            };
            rest = after.trim_start_matches(is_separator);
        }
        Ok(typed)
    }

    /// A board too wide for letters labels only its even columns, or the numbers would run together.
    pub fn column_label(self, x: u8) -> String {
        let (label, _) = self.split_name(Point::new(x, 0));
        let is_crowded = label.parse::<u8>().is_ok() && x % 2 == 1;
        if is_crowded { String::new() } else { label }
    }

    pub fn row_label(self, y: u8) -> String {
        self.split_name(Point::new(0, y)).1
    }

    /// The halves of a point's name: `h` and `8`, or `7` and `7` on a board too wide for letters.
    fn split_name(self, point: Point) -> (String, String) {
        let name = self.name(point);
        let (column, row) = name.split_once(',').unwrap_or_else(|| name.split_at(1));
        (column.to_owned(), row.to_owned())
    }

    /// Flips the point if rows count from the bottom. A row that is off the board stays off it.
    fn mirror(self, point: Point) -> Point {
        match (self.rows, (self.size.height() - 1).checked_sub(point.y)) {
            (Rows::Bottom, Some(y)) => Point { y, ..point },
            _ => point,
        }
    }
}

/// Reads a list of moves: `h8i9`, `H8, I9` or `7,7 8,8`. The point `a1` is at the top left.
///
/// ```
/// use fivestone::{Point, parse_moves};
///
/// assert_eq!(parse_moves("h8 I9")?, [Point::new(7, 7), Point::new(8, 8)]);
/// # Ok::<(), fivestone::ParseError>(())
/// ```
pub fn parse_moves(text: &str) -> Result<Vec<Point>, ParseError> {
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (point, after) = leading_move(rest).ok_or_else(|| not_a_move(moves.len() + 1, rest))?;
        moves.push(point);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\u{feff}".contains(character)
}

fn not_a_move(number: usize, text: &str) -> ParseError {
    let text = quote(text);
    ParseError(format!(
        "move {number}: {text} is not a move like h8 or 7,7"
    ))
}

/// Reads `12.`, `12)` or `12...`, or `12` before a space and a move like `h8`. Like the functions
/// below, it also returns the rest of `text`.
fn leading_move_number(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = leading_number(text)?;
    let after = rest.trim_start_matches(['.', ')']);
    let next = rest.trim_start();
    let is_bare = next.len() < rest.len()
        && next.starts_with(char::is_alphabetic)
        && (leading_move(next).is_some() || after_pass(next).is_some());
    (after.len() < rest.len() || is_bare).then_some((number, after))
}

fn after_pass(text: &str) -> Option<&str> {
    [PASS, "pass"].into_iter().find_map(|word| {
        let (start, after) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(after)
    })
}

fn leading_move(text: &str) -> Option<(Point, &str)> {
    let first = text.bytes().next()?;
    if first.is_ascii_alphabetic() {
        let (row, rest) = leading_number::<u8>(&text[1..])?;
        let x = first.to_ascii_lowercase() - b'a';
        Some((Point::new(x, row.checked_sub(1)?), rest))
    } else {
        let (x, rest) = leading_number(text)?;
        let (y, rest) = leading_number(rest.trim_start().strip_prefix(',')?.trim_start())?;
        Some((Point::new(x, y), rest))
    }
}

fn leading_number<T: FromStr>(text: &str) -> Option<(T, &str)> {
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
        Notation::from(size).name(self)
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
    let turns: Vec<_> = moves.iter().copied().map(Some).collect();
    Notation::from(size).format_turns(&turns)
}
