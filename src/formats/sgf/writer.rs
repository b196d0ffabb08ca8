//! Writes a game, with its comments and variations.

use std::fmt;

use crate::rules::{Point, Rule, Side, Size, Turn};

/// One game tree. A file holds any number, one after another.
pub(crate) struct Sgf<'a> {
    pub size: Size,
    pub rule: Rule,
    /// Black's name and White's.
    pub names: [&'a str; 2],
    pub set_up: Vec<(Point, Side)>,
    pub first_mover: Side,
    /// In SGF's own spelling, such as `B+` or `W+T`.
    pub result: String,
    pub comment: String,
    pub line: Vec<Node>,
}

/// A move or a pass. The sides alternate along a line of nodes.
#[derive(Default)]
pub(crate) struct Node {
    pub turn: Turn,
    pub comment: String,
    pub is_bad_move: bool,
    /// Lines that begin with another move in place of this one.
    pub variations: Vec<Vec<Node>>,
}

impl Node {
    pub fn new(turn: Turn) -> Self {
        Self {
            turn,
            ..Self::default()
        }
    }
}

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // The format forbids the long form for a square board.
        let size = match (self.size.width(), self.size.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let [black, white] = self.names.map(escape);
        write!(
            formatter,
            "(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]PB[{black}]PW[{white}]RE[{}]GC[{}]",
            self.rule,
            self.result,
            escape(&self.comment)
        )?;
        for side in Side::BOTH {
            let stones = self.set_up.iter().filter(|&&(_, owner)| owner == side);
            let points: String = stones.map(|&(point, _)| value(point)).collect();
            if !points.is_empty() {
                write!(formatter, "A{}{points}", initial(side))?;
            }
        }
        if !self.set_up.is_empty() || self.first_mover != Side::Black {
            write!(formatter, "PL[{}]", initial(self.first_mover))?;
        }
        write_line(formatter, &self.line, self.first_mover)?;
        writeln!(formatter, ")")
    }
}

fn write_line(formatter: &mut fmt::Formatter, line: &[Node], first_mover: Side) -> fmt::Result {
    let nodes: Vec<_> = line
        .iter()
        .zip([first_mover, !first_mover].into_iter().cycle())
        .collect();
    for &(node, side) in &nodes {
        let fork = if node.variations.is_empty() { "" } else { "(" };
        let point = node.turn.map_or("[]".into(), value);
        write!(formatter, "\n{fork};{}{point}", initial(side))?;
        if node.is_bad_move {
            write!(formatter, "BM[1]")?;
        }
        if !node.comment.is_empty() {
            write!(formatter, "C[{}]", escape(&node.comment))?;
        }
    }
    for &(node, side) in nodes
        .iter()
        .rev()
        .filter(|(node, _)| !node.variations.is_empty())
    {
        write!(formatter, ")")?;
        for variation in &node.variations {
            write!(formatter, "(")?;
            write_line(formatter, variation, side)?;
            write!(formatter, ")")?;
        }
    }
    Ok(())
}

fn initial(side: Side) -> char {
    ['B', 'W'][side.index()]
}

fn value(point: Point) -> String {
    format!("[{}{}]", letter(point.x), letter(point.y))
}

/// a to z, then A to Z.
fn letter(coordinate: u8) -> char {
    char::from(match coordinate {
        ..26 => b'a' + coordinate,
        26.. => b'A' + coordinate - 26,
    })
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_board_and_awkward_names_are_spelled_by_the_format() {
        let game = Sgf {
            size: Size::new(32, 9).unwrap(),
            rule: Rule::Caro,
            names: ["a]b", "c\\"],
            set_up: vec![],
            first_mover: Side::Black,
            result: "W+T".into(),
            comment: "late".into(),
            line: vec![
                Node::new(Some(Point::new(31, 0))),
                Node {
                    turn: Some(Point::new(25, 8)),
                    comment: "3 ms".into(),
                    is_bad_move: true,
                    variations: vec![vec![Node::new(None), Node::new(Some(Point::new(0, 0)))]],
                },
            ],
        };
        assert_eq!(
            game.to_string(),
            "(;FF[4]GM[4]CA[UTF-8]SZ[32:9]RU[caro]PB[a\\]b]PW[c\\\\]RE[W+T]GC[late]\n\
             ;B[Fa]\n(;W[zi]BM[1]C[3 ms])(\n;W[]\n;B[aa]))\n"
        );
    }
}
