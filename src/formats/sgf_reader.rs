//! Reads the main line of each game in an SGF file.
//!
//! ```text
//! (;SZ[15];B[hh](;W[ii];B[gg])(;W[ih]))
//!  └────── main line ────────┘ the first `)` of a game ends it
//! ```

use anyhow::{Context, Result, bail, ensure};

use super::stated::Stated;
use super::text;
use crate::rules::{Point, Side, Size, quote};

const MOST_POINTS_PUT: usize = 100_000;

/// Whether `text` holds a game tree. The format allows any text before it.
pub(super) fn is_format_of(text: &str) -> bool {
    game_start(text).is_some()
}

/// Reads the game with this number, counted from 1, and tells how many games the file holds.
/// Past the last one, the game is empty.
pub(super) fn parse(text: &str, wanted: usize) -> Result<(Stated, usize)> {
    let mut scanner = Scanner { rest: text };
    let mut game = Stated::default();
    let mut count = 0;
    while let Some(start) = game_start(scanner.rest) {
        scanner.rest = &scanner.rest[start..];
        count += 1;
        let result = scanner.game(|name, value| {
            if count == wanted {
                game.note(name, value)?;
            }
            Ok(())
        });
        result.with_context(|| {
            let read = &text[..text.len() - scanner.rest.len()];
            format!("line {}", read.matches('\n').count() + 1)
        })?;
    }
    Ok((game, count))
}

fn game_start(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(index, _)| index);
    openings.find(|index| text[index + 1..].trim_start().starts_with(';'))
}

struct Scanner<'a> {
    rest: &'a str,
}

impl Scanner<'_> {
    /// Passes over one game, and calls `visit` with each property of its main line.
    fn game(&mut self, mut visit: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
        let mut depth = 0;
        let mut is_main_line = true;
        loop {
            if self.skip('(') {
                depth += 1;
            } else if self.skip(')') {
                depth -= 1;
                is_main_line = false;
                if depth == 0 {
                    return Ok(());
                }
            } else if !self.skip(';') {
                let name = self.name()?;
                while self.skip('[') {
                    let value = self.value()?;
                    if is_main_line {
                        visit(&name, text::trim(&value))?;
                    }
                }
            }
        }
    }

    fn skip(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(symbol);
        after.map(|after| self.rest = after).is_some()
    }

    fn name(&mut self) -> Result<String> {
        ensure!(!self.rest.is_empty(), "the file ends before its game does");
        let is_letter = |character: char| character.is_ascii_alphabetic();
        let after = self.rest.trim_start_matches(is_letter);
        let name = &self.rest[..self.rest.len() - after.len()];
        ensure!(
            !name.is_empty() && after.trim_start().starts_with('['),
            "{} is not a property like B[hh]",
            quote(self.rest)
        );
        self.rest = after;
        // Old files pad the capitals with small letters, as in `SiZe`.
        let capitals = name.replace(|letter: char| letter.is_ascii_lowercase(), "");
        Ok(if capitals.is_empty() || name.len() <= 2 {
            name.to_ascii_uppercase()
        } else {
            capitals
        })
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        let mut characters = self.rest.chars();
        loop {
            match characters.next().context("a [ has no ] to close it")? {
                ']' => break,
                '\\' => value.extend(characters.next()),
                character => value.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(value)
    }
}

impl Stated {
    fn note(&mut self, name: &str, value: &str) -> Result<()> {
        let stated = || (!value.is_empty()).then(|| value.to_owned());
        match name {
            "GM" => ensure!(
                value == "4",
                "GM is {}: five in a row is game 4, and Go is game 1",
                quote(value)
            ),
            "SZ" => self.size = Some(value.replace(':', "x").parse()?),
            "RU" => self.rule = stated(),
            "PB" => self.names[0] = stated(),
            "PW" => self.names[1] = stated(),
            "B" => self.add_move(Side::Black, value)?,
            "W" => self.add_move(Side::White, value)?,
            "AB" => self.put(value, Some(Side::Black))?,
            "AW" => self.put(value, Some(Side::White))?,
            "AE" => self.put(value, None)?,
            "PL" if self.moves.is_empty() => {
                self.first_mover = Some(match &*value.to_ascii_uppercase() {
                    "B" | "1" => Side::Black,
                    "W" | "2" => Side::White,
                    _ => bail!("PL is {}, and must be B or W", quote(value)),
                });
            }
            _ => {}
        }
        Ok(())
    }

    /// `value` is a point, or a rectangle such as `aa:cb`.
    fn put(&mut self, value: &str, side: Option<Side>) -> Result<()> {
        ensure!(
            self.moves.is_empty(),
            "stones can be set up only before the first move"
        );
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let corners = self.point(first).zip(self.point(last));
        let (first, last) = corners
            .filter(|(first, last)| first.x <= last.x && first.y <= last.y)
            .with_context(|| {
                format!(
                    "{} is not a point like hh, nor a range like aa:cb",
                    quote(value)
                )
            })?;
        // Without a limit, a file of nothing but large ranges would take minutes.
        self.points_put += usize::from(last.x - first.x + 1) * usize::from(last.y - first.y + 1);
        ensure!(
            self.points_put <= MOST_POINTS_PUT,
            "it sets up over {MOST_POINTS_PUT} points"
        );
        for (x, y) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| (x, y))) {
            match side {
                Some(side) => self.set_up.insert(Point::new(x, y), side),
                None => self.set_up.remove(&Point::new(x, y)),
            };
        }
        Ok(())
    }

    fn add_move(&mut self, side: Side, value: &str) -> Result<()> {
        let number = self.moves.len() + 1;
        if number == 1 && !self.set_up.is_empty() {
            self.first_mover = Some(side);
        }
        let first_mover = self.first_mover.unwrap_or(Side::Black);
        ensure!(
            side == Side::BOTH[(first_mover.index() + self.moves.len()) % 2],
            "move {number}: {side} moves out of turn"
        );
        ensure!(!value.is_empty(), "move {number}: a pass is not a move");
        let point = self
            .point(value)
            .with_context(|| format!("move {number}: {} is not a point like hh", quote(value)))?;
        self.moves.push(point);
        Ok(())
    }

    fn point(&self, value: &str) -> Option<Point> {
        // Capitals go on from z, so on a board with no need of them they can only mean a to z.
        let is_large = |size: Size| size.width().max(size.height()) > 26;
        let first_capital = if self.size.is_some_and(is_large) {
            26
        } else {
            0
        };
        let coordinate = |letter: u8| match letter {
            b'a'..=b'z' => Some(letter - b'a'),
            b'A'..=b'Z' => Some(letter - b'A' + first_capital),
            _ => None,
        };
        let &[x, y] = value.as_bytes() else {
            return None;
        };
        Some(Point::new(coordinate(x)?, coordinate(y)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::sgf::Sgf;
    use crate::rules::Rule;

    fn moves(text: &str) -> Vec<(u8, u8)> {
        let (game, _) = parse(text, 1).unwrap();
        game.moves.iter().map(|point| (point.x, point.y)).collect()
    }

    #[test]
    fn it_reads_what_the_writer_writes() {
        let (size, points) = (Size::new(32, 9), [Point::new(31, 0), Point::new(25, 8)]);
        let written = Sgf {
            size: size.unwrap(),
            rule: Rule::CaroExact,
            names: ["a]b", "c\\"],
            set_up: vec![],
            first_mover: Side::Black,
            result: "W+T".into(),
            comment: "(;B[aa])".into(),
            moves: points.map(|point| (point, ")".into())).into(),
        };
        let expected = Stated {
            size,
            rule: Some("caro-exact".into()),
            names: [Some("a]b".into()), Some("c\\".into())],
            moves: points.into(),
            ..Stated::default()
        };
        let file = format!("(;AB[aa])\n{written}(;B[bb])");
        assert_eq!(parse(&file, 2).unwrap(), (expected, 3));
    }

    #[test]
    fn variations_and_spelling_do_not_change_the_main_line() {
        for text in [
            "(;GM[4];B[hh](;W[ia](;B[cd])(;B[ee]))(;W[aa];B[bb]))",
            "From a friend (Ann):\n( ;gm[4]\n\n; b [HH] ;w[ ia ]\n;B[cd] )\nBye",
            "(;GaMe[4]SiZe[15];Black[hh];White[ia]LB[aa:1][bb:2];Black[cd])",
        ] {
            assert_eq!(moves(text), [(7, 7), (8, 0), (2, 3)], "{text}");
        }
    }

    #[test]
    fn a_diagram_is_read_and_written_back() {
        let read = |text: &[u8]| crate::Record::read(text, &crate::ReadOptions::default());
        let record = read(b"(;AB[aa:bb]aw[cc][ab];AE[bb];W[hh];B[ii])").unwrap();
        let owners = [(0, 0), (1, 0), (0, 1), (1, 1), (7, 7)]
            .map(|(x, y)| record.game.owner(Point::new(x, y)));
        let [black, white] = Side::BOTH.map(Some);
        assert_eq!(owners, [black, black, white, None, white]);
        for game in [record.game.rewound_to(0), record.game] {
            let written = crate::Record::new(game.clone()).write(crate::Format::Sgf);
            assert_eq!(read(&written.unwrap()).unwrap().game, game);
        }
        let flood = format!("(;AB{})", "[aa:zz]".repeat(1000));
        for (text, cause) in [
            ("(;AB[zz])", "off the 15x15"),
            ("(;AB[bb:aa])", "range"),
            (&flood, "over 100000"),
        ] {
            let error = read(text.as_bytes()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn deep_nesting_needs_no_stack() {
        let text = format!("{}B[aa]{}", "(;".repeat(200_000), ")".repeat(200_000));
        assert_eq!(moves(&text), [(0, 0)]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rest, cause) in [
            (";B[aa])", "move 2: Black moves out of turn"),
            (";W[])", "move 2: a pass"),
            (";W[a1])", "move 2: \"a1\" is not a point"),
            (";W;B[aa])", "is not a property"),
            (";W[aa", "no ] to close it"),
            (";W[aa]", "ends before its game"),
            ("AW[aa])", "only before the first move"),
            ("SZ[40])", "not a board size"),
            ("GM[1])", "five in a row is game 4"),
        ] {
            let error = format!("{:#}", parse(&format!("(;B[hh]\n{rest}"), 1).unwrap_err());
            assert!(error.starts_with("line 2: "), "{error}");
            assert!(error.contains(cause), "{error}");
        }
    }
}
