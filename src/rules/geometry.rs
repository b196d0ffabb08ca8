//! Points, directions and board sizes.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::parse_error::{ParseError, quote};

/// The step along each of the four lines through a point, as (x, y).
pub(crate) const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A place on the board, counted from 0,0 at the top left. As text, and in serde, it is `x,y`.
/// Its [name](Point::name), such as `h8`, is read too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other`, where a diagonal step counts as one.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The point `count` steps away. Past the top or left edge it wraps round, and is then off every board.
    pub(crate) fn step(self, (x, y): (i8, i8), count: i8) -> Self {
        Self::new(
            self.x.wrapping_add_signed(x * count),
            self.y.wrapping_add_signed(y * count),
        )
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}

/// A board's width and height, each from 5 to 32. As text, and in serde, it is `30x12`.
/// One number, such as `15`, is read as a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const SHORTEST_SIDE: u8 = 5;
    pub(crate) const LONGEST_SIDE: u8 = 32;
    pub(crate) const LARGEST: Self = Self {
        width: Self::LONGEST_SIDE,
        height: Self::LONGEST_SIDE,
    };

    /// A size, or `None` if a side is not from 5 to 32.
    pub fn new(width: u8, height: u8) -> Option<Self> {
        let sides = Self::SHORTEST_SIDE..=Self::LONGEST_SIDE;
        (sides.contains(&width) && sides.contains(&height)).then_some(Self { width, height })
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// Whether `point` is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            width: self.height,
            height: self.width,
        }
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }
}

/// 15x15.
impl Default for Size {
    fn default() -> Self {
        Self {
            width: 15,
            height: 15,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let (width, height) = text
            .split_once(['x', 'X', ','])
            .or_else(|| text.split_once(char::is_whitespace))
            .unwrap_or((text, text));
        let side = |part: &str| part.trim().parse().ok();
        side(width)
            .zip(side(height))
            .and_then(|(width, height)| Self::new(width, height))
            .ok_or_else(|| {
                ParseError(format!(
                    "{} is not a board size: each side must be from {} to {}",
                    quote(text),
                    Self::SHORTEST_SIDE,
                    Self::LONGEST_SIDE
                ))
            })
    }
}
