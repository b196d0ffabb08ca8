//! The analysis board, and its files.

use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::base64::Base64;
use serde_with::{As, DisplayFromStr};

use super::position::Position;
use super::{Code, Refusal, board};
use crate::formats::{Format, ReadOptions, Record, RuleSource};
use crate::rules::{Game, Point, Rows, Rule, Side, Size};
use crate::session::Mark;

/// In characters. A link holds the names, and must stay short enough to send.
const LONGEST_NAME: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Request {
    position: String,
    command: Option<Command>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Command {
    GoTo(usize),
    /// To this ply of the game, out of any variation.
    GoToGame(usize),
    ReturnToGame,
    Play(#[serde(with = "As::<DisplayFromStr>")] Point),
    Branch {
        ply: usize,
        #[serde(with = "As::<Vec<DisplayFromStr>>")]
        moves: Vec<Point>,
    },
    /// From the position that is shown.
    Continue(#[serde(with = "As::<Vec<DisplayFromStr>>")] Vec<Point>),
    Put {
        #[serde(with = "As::<DisplayFromStr>")]
        point: Point,
        mark: Option<Mark>,
    },
    GiveMove(Mark),
    Size(#[serde(with = "As::<DisplayFromStr>")] Size),
    Rule(#[serde(with = "As::<DisplayFromStr>")] Rule),
    Clear,
}

#[derive(Deserialize)]
pub(crate) struct Open {
    #[serde(with = "As::<Base64>")]
    bytes: Vec<u8>,
    /// Which game of the file, counted from 0.
    index: usize,
    /// These two hold where the file is silent.
    #[serde(with = "As::<DisplayFromStr>")]
    size: Size,
    #[serde(with = "As::<DisplayFromStr>")]
    rule: Rule,
    #[serde(default)]
    rows: Rows,
}

#[derive(Deserialize)]
pub(crate) struct Export {
    position: String,
    format: Extension,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extension {
    Psq,
    Sgf,
}

impl Request {
    pub(super) fn answer(self) -> Result<Value, Refusal> {
        let mut position = Position::parse(&self.position)?;
        if let Some(command) = self.command {
            command.apply(&mut position)?;
        }
        Ok(view(&position))
    }
}

impl Command {
    fn apply(self, position: &mut Position) -> Result<(), Refusal> {
        let (board, first_mark) = (&mut position.board, position.first_mark);
        let (size, rule) = (board.game().size(), board.game().rule());
        let unfit = |error: anyhow::Error| Code::BadPosition.because(error);
        match self {
            Self::GoTo(ply) => board.go_to(ply),
            Self::GoToGame(ply) => {
                board.return_to_game();
                board.go_to(ply);
            }
            Self::ReturnToGame => board.return_to_game(),
            Self::Play(point) => board.play(point)?,
            Self::Branch { ply, moves } => {
                board
                    .branch(ply, &moves)
                    .map_err(|error| unfit(error.into()))?;
            }
            Self::Continue(moves) => {
                let line = board.position().followed_by(&moves);
                board.show(line.map_err(|error| unfit(error.into()))?);
            }
            Self::Put { point, mark } => {
                board.put(point, mark.map(|mark| first_mark.owner_of(mark)))?
            }
            Self::GiveMove(mark) => board.give_move(first_mark.owner_of(mark))?,
            Self::Size(size) => *board = board.transferred(size, rule).map_err(unfit)?,
            Self::Rule(rule) => *board = board.transferred(size, rule).map_err(unfit)?,
            Self::Clear => *position = Position::of(&Game::new(size, rule), Mark::X),
        }
        Ok(())
    }
}

impl Open {
    pub(super) fn answer(self) -> Result<Value, Refusal> {
        let options = ReadOptions {
            size: Some(self.size),
            rule: Some(self.rule),
            index: self.index,
            after: None,
            rows: self.rows,
        };
        let record = Record::read(&self.bytes, &options);
        let mut record = record.map_err(|error| Code::BadFile.because(error))?;
        for name in record.names.iter_mut().flatten() {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
        Ok(json!({
            "lossyEncoding": record.lossy_encoding,
            "games": record.games_in_file,
            "statesRule": matches!(record.rule_source, RuleSource::File),
            "position": Position::new(record, Mark::X).to_query(),
        }))
    }
}

impl Export {
    /// The line that is being looked at.
    pub(super) fn answer(self) -> Result<Value, Refusal> {
        let Position { board, names, .. } = Position::parse(&self.position)?;
        let record = Record {
            names,
            ..Record::new(board.line().clone())
        };
        let bytes = record.write(match self.format {
            Extension::Psq => Format::Psq,
            Extension::Sgf => Format::Sgf,
        });
        let bytes = bytes.map_err(|error| Code::Unwritable.because(error))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

fn view(position: &Position) -> Value {
    let Position {
        board,
        first_mark,
        names,
    } = position;
    let (line, shown) = (board.line(), board.position());
    let name = |mark| &names[Side::index(first_mark.owner_of(mark))];
    json!({
        "position": position.to_query(),
        // Each of these two stays the same while only the other changes.
        "game": Position::of(board.game(), *first_mark).to_query(),
        "shown": Position::of(&shown, *first_mark).to_query(),
        "board": board::view(&shown, *first_mark),
        "moves": board::played(line, *first_mark),
        "gamePlies": board.game().moves().len(),
        "branchPly": board.variation().map(|_| board.shared_plies()),
        "names": { "X": name(Mark::X), "O": name(Mark::O) },
    })
}
