//! An analysis board as a query string, which is what a link holds.
//!
//! ```text
//! v=1&size=15x15&rule=caro&moves=h8i9j8&variation=h8i8&ply=2
//! ```

use std::fmt::Display;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::reply::{Refusal, RefusalCode};
use crate::formats::Record;
use crate::rules::{Game, Notation, Rule, Side, Size, Stone, format_moves, parse_moves};
use crate::session::Mark;
use crate::study::AnalysisBoard;

const VERSION: u32 = 1;

/// An analysis board as a query string. The page passes it on without reading it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionQuery(String);

pub(super) struct StudyPosition {
    pub board: AnalysisBoard,
    pub first_mark: Mark,
    /// Black's name, then White's.
    pub names: [Option<String>; 2],
}

#[derive(Serialize, Deserialize)]
struct QueryFields {
    v: u32,
    size: Size,
    rule: Rule,
    /// The stones that were set up, and whether White has the first move after them.
    black: Option<String>,
    white: Option<String>,
    white_begins: Option<bool>,
    moves: Option<String>,
    variation: Option<String>,
    /// How many moves are shown. Without it, all are.
    ply: Option<usize>,
    first_mark: Option<Mark>,
    black_name: Option<String>,
    white_name: Option<String>,
}

pub(super) fn bad_position(cause: impl Display) -> Refusal {
    RefusalCode::BadPosition.because(cause)
}

impl PositionQuery {
    pub(super) fn of(game: &Game, first_mark: Mark) -> Self {
        StudyPosition::new(Record::new(game.clone()), first_mark).to_query()
    }

    pub(super) fn parse(&self) -> Result<StudyPosition, Refusal> {
        StudyPosition::read(&self.0).map_err(bad_position)
    }
}

impl StudyPosition {
    pub fn new(record: Record, first_mark: Mark) -> Self {
        Self {
            board: AnalysisBoard::new(record.game),
            first_mark,
            names: record.names,
        }
    }

    /// `game` with this position's names.
    pub fn record(&self, game: Game) -> Record {
        let mut record = Record::new(game);
        record.names = self.names.clone();
        record
    }

    pub fn to_query(&self) -> PositionQuery {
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
        let query = QueryFields {
            v: VERSION,
            size: start.size(),
            rule: start.rule(),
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
        PositionQuery(serde_urlencoded::to_string(query).expect("it holds only text and numbers"))
    }

    fn read(text: &str) -> Result<Self> {
        let query: QueryFields = serde_urlencoded::from_str(text)?;
        ensure!(
            query.v == VERSION,
            "its format is version {}, and this program reads {VERSION}",
            query.v
        );
        let mut stones = Vec::new();
        for (text, stone) in [(&query.black, Stone::Black), (&query.white, Stone::White)] {
            let points = parse_moves(text.as_deref().unwrap_or_default())?;
            stones.extend(points.into_iter().map(|point| (point, stone)));
        }
        let to_move = Side::BOTH[usize::from(query.white_begins == Some(true))];
        let start = Game::from_stones(query.size, query.rule, stones, to_move)?;

        let notation = Notation::from(query.size);
        let line = |text: &Option<String>| -> Result<Game> {
            let turns = notation.parse_turns(text.as_deref().unwrap_or_default())?;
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
            assert_eq!(StudyPosition::read(link).unwrap().to_query().0, link);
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
            let error = StudyPosition::read(link).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
