//! An analysis board as a query string, which is what a link holds.
//!
//! ```text
//! v=1&size=15x15&rule=caro&moves=h8i9j8&variation=h8i8&ply=2
//! ```

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Code, Refusal};
use crate::formats::Record;
use crate::rules::{Game, Notation, Side, Stone, format_moves, parse_moves};
use crate::session::Mark;
use crate::study::AnalysisBoard;

const VERSION: u32 = 1;

pub(super) struct Position {
    pub board: AnalysisBoard,
    pub first_mark: Mark,
    /// Black's and White's.
    pub names: [Option<String>; 2],
}

#[derive(Serialize, Deserialize)]
struct Query {
    v: u32,
    size: String,
    rule: String,
    /// The stones that were set up, and whether White has the first move after them.
    black: Option<String>,
    white: Option<String>,
    white_begins: Option<bool>,
    moves: Option<String>,
    variation: Option<String>,
    /// The end of the line, if it is left out.
    ply: Option<usize>,
    first_mark: Option<Mark>,
    black_name: Option<String>,
    white_name: Option<String>,
}

impl Position {
    pub fn new(record: Record, first_mark: Mark) -> Self {
        Self {
            board: AnalysisBoard::new(record.game),
            first_mark,
            names: record.names,
        }
    }

    pub fn of(game: &Game, first_mark: Mark) -> Self {
        Self::new(Record::new(game.clone()), first_mark)
    }

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Self::read(text).map_err(|error| Code::BadPosition.because(error))
    }

    pub fn to_query(&self) -> String {
        let (board, start) = (&self.board, self.board.game().rewound_to(0));
        let text = |points: &[_]| (!points.is_empty()).then(|| format_moves(points, start.size()));
        let [black, white] = Side::BOTH.map(|side| {
            let stones = start.stones().filter(|&(_, stone)| stone == side.into());
            text(&stones.map(|(point, _)| point).collect::<Vec<_>>())
        });
        let notation = Notation::from(start.size());
        let turns = |line: &Game| {
            Some(notation.format_turns(&line.turns())).filter(|text| !text.is_empty())
        };
        let [black_name, white_name] = self.names.clone();
        let query = Query {
            v: VERSION,
            size: start.size().to_string(),
            rule: start.rule().to_string(),
            black,
            white,
            white_begins: (start.to_move() == Side::White).then_some(true),
            moves: turns(board.game()),
            variation: board.variation().and_then(turns),
            ply: Some(board.ply()).filter(|&ply| ply < board.line().moves().len()),
            first_mark: Some(self.first_mark).filter(|mark| !mark.is_default()),
            black_name,
            white_name,
        };
        serde_urlencoded::to_string(query).expect("it holds only text and numbers")
    }

    fn read(text: &str) -> Result<Self> {
        let query: Query = serde_urlencoded::from_str(text)?;
        ensure!(
            query.v == VERSION,
            "its format is version {}, and this program reads {VERSION}",
            query.v
        );
        let points = |text: &Option<String>| parse_moves(text.as_deref().unwrap_or_default());
        let black = points(&query.black)?
            .into_iter()
            .map(|point| (point, Stone::Black));
        let white = points(&query.white)?
            .into_iter()
            .map(|point| (point, Stone::White));
        let to_move = Side::BOTH[usize::from(query.white_begins == Some(true))];
        let (size, rule) = (query.size.parse()?, query.rule.parse()?);
        let start = Game::from_stones(size, rule, black.chain(white), to_move)?;

        let line = |text: &Option<String>| -> Result<Game> {
            let turns = Notation::from(size).parse_turns(text.as_deref().unwrap_or_default())?;
            Ok(start.clone().replay(&turns)?)
        };
        let mut board = AnalysisBoard::new(line(&query.moves)?);
        board.show(line(&query.variation)?);
        board.go_to(query.ply.unwrap_or(usize::MAX));
        Ok(Self {
            board,
            first_mark: query.first_mark.unwrap_or_default(),
            names: [query.black_name, query.white_name],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_of_version_1_open_whole() {
        for link in [
            "v=1&size=15x15&rule=renju",
            "v=1&size=15x15&rule=renju&moves=f8--g8--h6--h7--h8",
            "v=1&size=19x19&rule=caro&moves=h8i9j8&variation=h8i8k3&ply=2&first_mark=O",
            "v=1&size=30x9&rule=standard&black=0%2C0+29%2C8&white=1%2C1&white_begins=true\
             &moves=2%2C2&black_name=%C4%90%E1%BB%A9c+%26+co&white_name=%3Cb%3E",
        ] {
            assert_eq!(Position::read(link).unwrap().to_query(), link);
        }
    }

    #[test]
    fn a_faulty_link_is_refused_by_cause() {
        for (link, cause) in [
            ("v=2&size=15&rule=caro", "version 2"),
            ("v=1&size=15", "rule"),
            ("v=1&size=15&rule=caro&moves=h8h8", "move 2 (h8)"),
            ("v=1&size=15&rule=caro&variation=z9", "off the 15x15 board"),
            ("v=1&size=15&rule=caro&black=a1&white=a1", "taken"),
        ] {
            let error = Position::read(link).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
