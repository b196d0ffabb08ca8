//! Files of openings: offsets from the centre, pos notation, or one .psq game.

use anyhow::{Context, Result, bail, ensure};

use super::psq::Psq;
use super::text;
use crate::rules::{Game, Point, Rule, Size, parse_moves, quote};

/// The first moves of a game, Black's first.
pub(crate) type Opening = Vec<Point>;

/// How much of a finished .psq game makes an opening, unless the user says.
const STONES_OF_A_FINISHED_GAME: usize = 5;

/// Reads openings for one board and rule. Each is legal and leaves the game open.
#[derive(Clone, Copy)]
pub(crate) struct OpeningReader {
    pub size: Size,
    pub rule: Rule,
    /// Longer openings are cut to this many stones.
    pub most_stones: Option<usize>,
}

impl OpeningReader {
    pub fn parse(self, text: &str) -> Result<Vec<Opening>> {
        if Psq::is_format_of(text) {
            return Ok(vec![self.parse_psq(text)?]);
        }
        let mut openings = Vec::new();
        for (number, line) in text::numbered_lines(text) {
            let content = without_comment(line);
            if !content.is_empty() {
                let opening = self.parse_line(content).and_then(|moves| self.check(moves));
                openings.push(opening.with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!openings.is_empty(), "it holds no openings");
        Ok(openings)
    }

    fn parse_psq(self, text: &str) -> Result<Opening> {
        let Psq { size, moves, .. } = Psq::parse(text)?;
        ensure!(
            size == self.size,
            "its board is {size}, not {}: add --size {size}",
            self.size
        );
        let mut moves: Opening = moves.into_iter().map(|(point, _)| point).collect();
        // The file does not tell its rule, so a five under any of them ends its game.
        let is_finished = Rule::ALL.into_iter().any(|rule| {
            Game::from_moves(size, rule, &moves).is_ok_and(|game| game.outcome().is_some())
        });
        if is_finished && self.most_stones.is_none() {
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
                self.size.width() > 26,
                "{} could be points or offsets: write points as h8i9, or offsets as 0,0, 1,1",
                quote(line)
            );
            return Ok(parse_moves(line)?);
        }
        self.parse_offsets(line)
    }

    fn parse_offsets(self, line: &str) -> Result<Opening> {
        let fields = line.split(is_separator).filter(|field| !field.is_empty());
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
        moves.truncate(self.most_stones.unwrap_or(usize::MAX));
        let game = Game::from_moves(self.size, self.rule, &moves)?;
        ensure!(game.outcome().is_none(), "its last move ends the game");
        Ok(moves)
    }
}

/// Spreadsheets quote cells, pad rows, and may separate with semicolons or tabs.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;\"".contains(character)
}

fn without_comment(line: &str) -> &str {
    let content = line.split_once('#').map_or(line, |(content, _)| content);
    content.trim_matches(is_separator)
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
