//! Piskvork's game file. It stores no winner, and only Gomocup's form tells the rule.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    size, the players' levels, and which of them began
//! 8,8,120                      x and y counted from 1, and milliseconds
//! pbrain-one.exe               optional: two names and a status number
//! homo-Ann                     a person
//! 0
//! 1,Caro                       Gomocup's: a digit and the league
//! ```

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use super::stated::Stated;
use super::text;
use crate::rules::{Point, Rule, Size, quote};

const SIGNATURE: &str = "piskvorky";
/// Piskvork takes a name without this for the path of an engine.
const PERSON: &str = "homo-";
/// How the names of Gomocup's leagues begin.
const LEAGUES: [(&str, Rule); 5] = [
    ("freestyle", Rule::Freestyle),
    ("fastgame", Rule::Freestyle),
    ("standard", Rule::Standard),
    ("renju", Rule::Renju),
    ("caro", Rule::CaroExact),
];

/// A game as a .psq file holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Psq {
    pub size: Size,
    /// Each move with the milliseconds it took.
    pub moves: Vec<(Point, u64)>,
    /// Black's name and White's.
    pub names: Option<[String; 2]>,
    /// It is read, but not written.
    pub league_rule: Option<Rule>,
}

impl Psq {
    /// Whether `text` begins as a .psq file does.
    pub fn is_format_of(text: &str) -> bool {
        let first = text::numbered_lines(text).next();
        first.is_some_and(|(_, line)| line.to_ascii_lowercase().starts_with(SIGNATURE))
    }

    /// Reads a file's text. Every move is on the board, on a point of its own.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = text::numbered_lines(text);
        let (number, header) = lines.next().context("the file is empty")?;
        let (size, is_swapped) = parse_header(header).with_context(|| format!("line {number}"))?;
        let mut moves = Vec::new();
        let mut trailer: Vec<(usize, String)> = Vec::new();
        let mut league = None;
        for (number, line) in lines {
            if !trailer.is_empty()
                && let Some(name) = league_name(line)
            {
                league = Some(name);
            } else if is_move_line(line) {
                if let Some((number, stray)) = trailer.first() {
                    bail!("line {number}: {} is not a move", quote(stray));
                }
                let place = format!("line {number}: move {}", moves.len() + 1);
                let (point, time) = parse_move(line, size).with_context(|| place.clone())?;
                ensure!(
                    moves.iter().all(|&(earlier, _)| earlier != point),
                    "{place}: {} is on a point already taken",
                    quote(line)
                );
                moves.push((point, time));
            } else {
                trailer.push((number, line.to_owned()));
            }
        }
        let names = match &trailer[..] {
            [(_, first), (_, second), ..] if is_swapped && league.is_none() => {
                Some([second.clone(), first.clone()])
            }
            [(_, first), (_, second), ..] => Some([first.clone(), second.clone()]),
            _ => None,
        };
        let league_rule = league.and_then(|league| {
            let known = LEAGUES.iter().find(|(start, _)| league.starts_with(start));
            known.map(|&(_, rule)| rule)
        });
        Ok(Self {
            size,
            moves,
            names,
            league_rule,
        })
    }

    /// A name as Piskvork needs it.
    pub(super) fn player(name: &str) -> String {
        let lower = name.to_ascii_lowercase();
        let is_engine =
            lower.contains("pbrain-") || lower.ends_with(".exe") || lower.ends_with(".zip");
        format!("{}{name}", if is_engine { "" } else { PERSON })
    }
}

impl From<Psq> for Stated {
    fn from(psq: Psq) -> Self {
        let bare = |name: String| match name.split_at_checked(PERSON.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(PERSON) => Some(rest.into()),
            _ => Some(name),
        };
        Self {
            size: Some(psq.size),
            rule: psq.league_rule.map(|rule| rule.to_string()),
            names: psq.names.map(|names| names.map(bare)).unwrap_or_default(),
            turns: psq.moves.iter().map(|&(point, _)| Some(point)).collect(),
            ..Self::default()
        }
    }
}

/// In lower case.
fn league_name(line: &str) -> Option<String> {
    let (_, name) = line.split_once(',').filter(|_| is_move_line(line))?;
    let name = name.trim().to_ascii_lowercase();
    name.starts_with(char::is_alphabetic).then_some(name)
}

/// The board's size, and whether the player named second began.
fn parse_header(line: &str) -> Result<(Size, bool)> {
    let lower = line.to_ascii_lowercase();
    let Some(rest) = lower.strip_prefix(SIGNATURE) else {
        bail!("{} is not a header like Piskvorky 15x15", quote(line));
    };
    let mut fields = rest.split(',').map(str::trim);
    let size = fields.next().unwrap_or_default().parse()?;
    Ok((size, fields.nth(1) == Some("1")))
}

fn is_move_line(line: &str) -> bool {
    let first = line.split_once([',', ';']).map(|(first, _)| first.trim());
    first.is_some_and(|first| first.parse::<i64>().is_ok())
}

fn parse_move(line: &str, size: Size) -> Result<(Point, u64)> {
    let fields = line.trim_end_matches(',').split(',');
    let numbers: Result<Vec<i64>, _> = fields.map(|field| field.trim().parse()).collect();
    let (x, y, time) = match numbers.as_deref() {
        Ok(&[x, y]) => (x, y, 0),
        Ok(&[x, y, time]) => (x, y, time),
        _ => bail!("{} is not a move x,y,milliseconds", quote(line)),
    };
    let coordinate = |number: i64| u8::try_from(number).ok()?.checked_sub(1);
    let point = coordinate(x)
        .zip(coordinate(y))
        .map(|(x, y)| Point::new(x, y))
        .filter(|&point| size.contains(point))
        .with_context(|| format!("{} is off the {size} board", quote(line)))?;
    Ok((point, time.try_into().unwrap_or(0)))
}

impl fmt::Display for Psq {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Piskvorky {}, 11:11, 0\r\n", self.size)?;
        for (point, time) in &self.moves {
            write!(formatter, "{},{},{time}\r\n", point.x + 1, point.y + 1)?;
        }
        for name in self.names.iter().flatten() {
            // Piskvork would read a name that begins with a number as one more move.
            let is_safe = name.starts_with(char::is_alphabetic);
            let guard = if is_safe { "" } else { "_" };
            write!(formatter, "{guard}{}\r\n", text::printable(name))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_reads_as_a_move() {
        let mut game = Psq {
            size: Size::new(30, 12).unwrap(),
            moves: vec![(Point::new(29, 0), 84), (Point::new(0, 11), 0)],
            names: Some(["3,4,5".into(), "two\n6,7,8".into()]),
            league_rule: None,
        };
        let read = Psq::parse(&game.to_string()).unwrap();
        game.names = Some(["_3,4,5".into(), "two 6,7,8".into()]);
        assert_eq!(read, game);
    }

    #[test]
    fn the_header_tells_which_name_is_black() {
        let game = Psq::parse("PISKVORKY 20X20, 1:1, 1\n\n3, 4 \none\ntwo\n0\n").unwrap();
        assert_eq!(game.moves, [(Point::new(2, 3), 0)]);
        assert_eq!(game.names, Some(["two".into(), "one".into()]));
    }

    #[test]
    fn a_bad_move_is_named_by_its_line() {
        for moves in ["1,1\n0,4", "1,1\n2,x", "1,1\n1,1", "1,1\nwhat\n2,2"] {
            let error = Psq::parse(&format!("Piskvorky 15x15\n{moves}")).unwrap_err();
            assert!(error.to_string().starts_with("line 3"), "{error}");
        }
    }
}
