//! Files of openings: offsets from the centre, pos notation, or .psq games.

use anyhow::{Context, Result, bail, ensure};

use super::game_file::check_lines_above_header;
use super::link::is_link;
use super::psq;
use super::text::{self, Excerpt, is_cell_separator, without_comment};
use crate::rules::{Game, Point, Rule, Size, parse_moves, quote};

/// The first moves of a game, Black's first.
pub(crate) type Opening = Vec<Point>;

/// A finished .psq game is cut to this many stones, unless the user gives another limit.
const STONES_OF_A_FINISHED_GAME: usize = 5;

/// An opening in a .psq file is for another board.
#[derive(Debug, thiserror::Error)]
#[error("its board is {found}, not {expected}")]
pub(crate) struct WrongSize {
    pub found: Size,
    expected: Size,
}

/// Reads openings for one board and rule. Each is legal and leaves the game open.
#[derive(Clone, Copy)]
pub(crate) struct OpeningReader {
    pub size: Size,
    pub rule: Rule,
    /// Longer openings are cut to this many stones.
    pub max_stones: Option<usize>,
}

impl OpeningReader {
    pub fn parse(self, text: &str) -> Result<Vec<Opening>> {
        if let Some((number, _)) = text::numbered_lines(text).find(|(_, line)| psq::is_header(line))
        {
            check_lines_above_header(text, number)?;
            let ranges = psq::split_games(text);
            let lines = text::lines_before(text, ranges.iter().map(|range| range.start));
            let games = ranges.into_iter().zip(lines).map(|(range, lines_before)| {
                let text = &text[range];
                self.parse_psq(Excerpt { text, lines_before })
            });
            return games.collect();
        }
        let lines =
            text::numbered_lines(text).map(|(number, line)| (number, without_comment(line)));
        let lines = lines.filter(|(_, line)| !line.is_empty());
        let mut openings = Vec::new();
        for (number, line) in lines.skip_while(|(_, line)| text::is_title(line) && !is_link(line)) {
            let opening = self.parse_line(line).and_then(|moves| self.check(moves));
            openings.push(opening.with_context(|| format!("line {number}"))?);
        }
        ensure!(!openings.is_empty(), "it holds no openings");
        Ok(openings)
    }

    fn parse_psq(self, excerpt: Excerpt) -> Result<Opening> {
        let mut game = psq::parse(excerpt)?;
        let (found, expected) = (game.size.unwrap_or(self.size), self.size);
        ensure!(found == expected, WrongSize { found, expected });
        let limit = self
            .max_stones
            .filter(|&limit| limit <= game.turn_nodes().len());
        game.keep_moves(limit)?;
        let mut moves: Opening = game.tree.sequence(game.tree.main_end())?.moves().collect();
        // The file need not state its rule, so the game counts as finished if it is under any rule.
        let is_finished = Rule::ALL
            .into_iter()
            .any(|rule| Game::from_moves(self.size, rule, &moves).is_ok_and(|game| game.is_over()));
        if is_finished && self.max_stones.is_none() {
            moves.truncate(STONES_OF_A_FINISHED_GAME);
        }
        self.check(moves)
    }

    fn parse_line(self, line: &str) -> Result<Opening> {
        if line.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Ok(parse_moves(line)?);
        }
        let is_pair = |word: &str| Point::from_pair(word).is_ok();
        if line.contains(char::is_whitespace) && line.split_whitespace().all(is_pair) {
            ensure!(
                !self.size.has_letters(),
                "{} could be points or offsets: write points as h8i9, or offsets as 0,0, 1,1",
                quote(line)
            );
            return Ok(parse_moves(line)?);
        }
        self.parse_offsets(line)
    }

    fn parse_offsets(self, line: &str) -> Result<Opening> {
        // A tab separates cells only in a line without commas or semicolons.
        let separators: &[char] = match line.contains([',', ';']) {
            true => &[',', ';'],
            false => &['\t'],
        };
        let is_filled = |cell: &str| !cell.trim_matches(is_cell_separator).is_empty();
        ensure!(
            line.split(separators).all(is_filled),
            "it has an empty cell between its offsets"
        );
        let fields = line.split(is_cell_separator).filter(|it| !it.is_empty());
        let numbers = fields.map(|field| {
            let number = field.replace('\u{2212}', "-").parse::<i8>().ok();
            number.with_context(|| format!("{} is not an offset from the centre", quote(field)))
        });
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        let (pairs, []) = numbers.as_chunks() else {
            bail!("its last offset has an x but no y");
        };
        let point = |(number, &[x, y]): (usize, &[i8; 2])| {
            let point = self.size.centre().step((x, y), 1);
            ensure!(
                self.size.contains(point),
                "move {number}: the offset {x},{y} is off the {} board",
                self.size
            );
            Ok(point)
        };
        (1..).zip(pairs).map(point).collect()
    }

    fn check(self, mut moves: Opening) -> Result<Opening> {
        moves.truncate(self.max_stones.unwrap_or(usize::MAX));
        let game = Game::from_moves(self.size, self.rule, &moves)?;
        ensure!(!game.is_over(), "its last move ends the game");
        Ok(moves)
    }
}

/// An opening as Piskvork and c-gomoku-cli read it: `0,0, 1,-1`.
pub(crate) fn format_offsets(opening: &[Point], size: Size) -> String {
    let centre = size.centre();
    let offset = |point: &Point| {
        let x = i16::from(point.x) - i16::from(centre.x);
        let y = i16::from(point.y) - i16::from(centre.y);
        format!("{x},{y}")
    };
    opening.iter().map(offset).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Opening>> {
        let reader = OpeningReader {
            size: Size::default(),
            rule: Rule::Freestyle,
            max_stones: None,
        };
        reader.parse(text)
    }

    #[test]
    fn a_title_is_skipped_and_a_mistyped_line_is_not() {
        for clean in ["0,0, 1,-1\n", "h8i7\n", "Piskvorky 15x15\n8,8,0\n9,7,0\n"] {
            let openings = read(&format!("Club openings, 2024\n{clean}{clean}")).unwrap();
            assert_eq!(openings, vec![parse_moves("h8i7").unwrap(); 2]);
        }
        for text in [
            "hh8\nh8i7",
            "#REF!\nh8i7",
            "0,0,#N/A,1",
            "0;0;;1;2;;3;3",
            "Piskvorky 15x15\n8,8,0\n9 7 0",
        ] {
            assert!(
                read(text).unwrap_err().to_string().starts_with("line"),
                "{text}"
            );
        }
    }
}
