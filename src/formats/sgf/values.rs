//! How SGF spells points and text, in both directions.

use crate::rules::{Point, Size};

/// Reads `hh`.
pub(super) fn parse_point(value: &[u8], size: Size) -> Option<Point> {
    // Capitals stand for 26 and up. On a board too small for that, they can only mean a to z.
    let is_large = size.width().max(size.height()) > 26;
    let first_capital = if is_large { 26 } else { 0 };
    let coordinate = |letter: u8| match letter {
        b'a'..=b'z' => Some(letter - b'a'),
        b'A'..=b'Z' => Some(letter - b'A' + first_capital),
        _ => None,
    };
    let &[x, y] = value else {
        return None;
    };
    Some(Point::new(coordinate(x)?, coordinate(y)?))
}

/// Reads a point, or a rectangle such as `aa:cb`.
pub(super) fn parse_range(value: &str, size: Size) -> Option<impl Iterator<Item = Point> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let first = parse_point(first.as_bytes(), size)?;
    let last = parse_point(last.as_bytes(), size)?;
    let column = move |x| (first.y..=last.y).map(move |y| Point::new(x, y));
    (first.x <= last.x && first.y <= last.y).then(|| (first.x..=last.x).flat_map(column))
}

/// Reads `hhii`.
pub(super) fn parse_line(value: &str, size: Size) -> Option<Vec<Point>> {
    let points = value.as_bytes().chunks(2);
    points.map(|point| parse_point(point, size)).collect()
}

/// The letters go from a to z, and then from A to Z.
pub(super) fn spell_points(points: &[Point]) -> String {
    let letter = |coordinate: u8| match coordinate {
        ..26 => char::from(b'a' + coordinate),
        26.. => char::from(b'A' + coordinate - 26),
    };
    let coordinates = points.iter().flat_map(|point| [point.x, point.y]);
    coordinates.map(letter).collect()
}

/// The format needs no escape for `[`. With one, no text looks like a property that was swallowed.
pub(in crate::formats) fn escape(text: &str) -> String {
    let text = text.replace('\\', "\\\\");
    text.replace('[', "\\[").replace(']', "\\]")
}
