//! A board as text.

use std::fmt;

use super::game::Game;
use super::geometry::{Point, Size};
use super::notation::Notation;
use super::parse_error::{ParseError, quote};
use super::rule::Rule;
use super::stone::{Side, Stone};

/// The board with its labels. The last move is in brackets, `!` marks a forbidden point and `#` a
/// dead stone.
impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.draw(formatter, self.size().into())
    }
}

impl Game {
    pub(crate) fn draw(&self, formatter: &mut fmt::Formatter, notation: Notation) -> fmt::Result {
        let size = self.size();
        let columns = (0..size.width()).map(|x| format!("{:>2}", notation.column_label(x)));
        writeln!(formatter, "   {}", columns.collect::<String>().trim_end())?;
        for y in 0..size.height() {
            let mut row = vec![' '; 2 * usize::from(size.width()) + 1];
            for x in 0..size.width() {
                let (point, index) = (Point::new(x, y), 2 * usize::from(x) + 1);
                row[index] = match self.stone(point) {
                    Some(_) => self.owner(point).map_or('#', Side::mark),
                    None if self.shows_foul(point) => '!',
                    None => '.',
                };
                if self.moves().last() == Some(&point) {
                    (row[index - 1], row[index + 1]) = ('(', ')');
                }
            }
            let row = String::from_iter(row);
            writeln!(formatter, "{:>3}{}", notation.row_label(y), row.trim_end())?;
        }
        Ok(())
    }

    /// Reads a board as it is printed, with or without its labels. The stones count as set up.
    ///
    /// ```
    /// use fivestone::{Game, Rule, Side};
    ///
    /// let diagram = "X . . . .\n. O . . .\n. . . . .\n. . . . .\n. . . . .";
    /// let mut game = Game::from_diagram(diagram, Rule::Caro, Side::Black)?;
    /// game.play("c1".parse()?)?;
    /// assert!(game.to_string().starts_with("    a b c d e\n  1 X .(X). .\n  2 . O"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_diagram(text: &str, rule: Rule, to_move: Side) -> Result<Self, ParseError> {
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let row = parse_row(line).ok_or_else(|| {
                ParseError(format!(
                    "line {number}: {} is not a row of X, O and dots",
                    quote(line)
                ))
            })?;
            if row.is_empty() {
                continue;
            }
            if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
                let (found, expected) = (row.len(), first.len());
                return Err(ParseError(format!(
                    "line {number}: it has {found} points, and the first row has {expected}"
                )));
            }
            rows.push(row);
        }
        let size: Size = format!("{}x{}", rows.first().map_or(0, Vec::len), rows.len()).parse()?;
        let points = size.points().zip(rows.concat());
        let stones = points.filter_map(|(point, stone)| Some((point, stone?)));
        Ok(Self::from_stones(size, rule, stones, to_move).expect("each point comes once"))
    }
}

/// A blank line, or the line of column labels, gives an empty row.
fn parse_row(line: &str) -> Option<Vec<Option<Stone>>> {
    let is_decoration =
        |mark: char| mark.is_whitespace() || mark.is_ascii_digit() || "()\u{feff}".contains(mark);
    let marks = line.replace(is_decoration, "").to_ascii_lowercase();
    if marks.starts_with("abcde") {
        return Some(Vec::new());
    }
    let stone = |mark| match mark {
        'x' => Some(Some(Stone::Black)),
        'o' => Some(Some(Stone::White)),
        '#' => Some(Some(Stone::Dead)),
        '.' | '·' | '!' => Some(None),
        _ => None,
    };
    marks.chars().map(stone).collect()
}
