//! The analysis board, and opening and saving its files.

use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;

use super::board::{BoardView, ByMark, MoveView};
use super::position::{PositionQuery, StudyPosition, bad_position};
use super::reply::{Refusal, RefusalCode};
use crate::formats::{Format, ReadOptions, Record, RuleSource};
use crate::rules::{Game, Point, Rows, Rule, Size};
use crate::session::Mark;

/// A link holds the players' names, and must stay short enough to send.
const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct StudyRequest {
    position: PositionQuery,
    command: Option<StudyCommand>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum StudyCommand {
    GoTo(usize),
    /// Like `GoTo`, but leaves any variation first.
    GoToGame(usize),
    ReturnToGame,
    Play(Point),
    Branch {
        ply: usize,
        moves: Vec<Point>,
    },
    /// Plays these moves from the position that is shown.
    Continue(Vec<Point>),
    Put {
        point: Point,
        mark: Option<Mark>,
    },
    GiveMove(Mark),
    Size(Size),
    Rule(Rule),
    Clear,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct StudyView {
    position: PositionQuery,
    /// The whole game without the variation. It tells the page when a review is out of date.
    game: PositionQuery,
    /// Only the moves on the board. It tells the page when to analyse again.
    shown: PositionQuery,
    board: BoardView,
    /// The variation if there is one, and otherwise the game.
    moves: Vec<MoveView>,
    game_plies: usize,
    branch_ply: Option<usize>,
    names: ByMark<Option<String>>,
}

/// Reads game `index` of a file, counted from 0. `size` and `rule` apply if the file states none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenRequest {
    #[serde(with = "As::<Base64>")]
    #[cfg_attr(test, ts(type = "string"))]
    bytes: Vec<u8>,
    index: usize,
    size: Size,
    rule: Rule,
    #[serde(default)]
    rows: Rows,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct OpenedFile {
    lossy_encoding: Option<&'static str>,
    games: usize,
    states_rule: bool,
    position: PositionQuery,
}

/// Writes the variation as a file, or the game if there is no variation.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExportRequest {
    position: PositionQuery,
    format: ExportFormat,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ExportFormat {
    Psq,
    Sgf,
}

impl StudyRequest {
    pub(super) fn answer(self) -> Result<StudyView, Refusal> {
        let mut position = self.position.parse()?;
        if let Some(command) = self.command {
            command.apply(&mut position)?;
        }
        Ok(study_view(&position))
    }
}

impl StudyCommand {
    fn apply(self, position: &mut StudyPosition) -> Result<(), Refusal> {
        let (board, side) = (&mut position.board, |mark| {
            position.first_mark.owner_of(mark)
        });
        let (size, rule) = (board.game().size(), board.game().rule());
        match self {
            Self::GoTo(ply) => board.go_to(ply),
            Self::GoToGame(ply) => {
                board.return_to_game();
                board.go_to(ply);
            }
            Self::ReturnToGame => board.return_to_game(),
            Self::Play(point) => board.play(point)?,
            Self::Branch { ply, moves } => board.branch(ply, &moves).map_err(bad_position)?,
            Self::Continue(moves) => {
                board.show(board.position().followed_by(&moves).map_err(bad_position)?);
            }
            Self::Put { point, mark } => board.put(point, mark.map(side))?,
            Self::GiveMove(mark) => board.give_move(side(mark))?,
            Self::Size(size) => *board = board.transferred(size, rule).map_err(bad_position)?,
            Self::Rule(rule) => *board = board.transferred(size, rule).map_err(bad_position)?,
            Self::Clear => {
                *position = StudyPosition::new(Record::new(Game::new(size, rule)), Mark::X);
            }
        }
        Ok(())
    }
}

impl OpenRequest {
    pub(super) fn answer(self) -> Result<OpenedFile, Refusal> {
        let options = ReadOptions {
            size: Some(self.size),
            rule: Some(self.rule),
            index: self.index,
            after: None,
            rows: self.rows,
        };
        let record = Record::read(&self.bytes, &options);
        let mut record = record.map_err(|error| RefusalCode::BadFile.because(error))?;
        for name in record.names.iter_mut().flatten() {
            *name = name.chars().take(MAX_NAME_CHARACTERS).collect();
        }
        Ok(OpenedFile {
            lossy_encoding: record.lossy_encoding,
            games: record.games_in_file,
            states_rule: matches!(record.rule_source, RuleSource::File),
            position: StudyPosition::new(record, Mark::X).to_query(),
        })
    }
}

impl ExportRequest {
    pub(super) fn answer(self) -> Result<String, Refusal> {
        let position = self.position.parse()?;
        let record = position.record(position.board.line().clone());
        let bytes = record.write(match self.format {
            ExportFormat::Psq => Format::Psq,
            ExportFormat::Sgf => Format::Sgf,
        });
        let bytes = bytes.map_err(|error| RefusalCode::Unwritable.because(error))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

fn study_view(position: &StudyPosition) -> StudyView {
    let (board, first_mark) = (&position.board, position.first_mark);
    let (line, shown) = (board.line(), board.position());
    // A side may have passed, so the marks need not take turns.
    let moves = (0..).zip(line.moves()).map(|(index, &point)| MoveView {
        point,
        mark: first_mark.of(line.mover(index)),
    });
    StudyView {
        position: position.to_query(),
        game: PositionQuery::of(board.game(), first_mark),
        shown: PositionQuery::of(&shown, first_mark),
        board: BoardView::new(&shown, first_mark),
        moves: moves.collect(),
        game_plies: board.game().moves().len(),
        branch_ply: board.variation().map(|_| board.shared_plies()),
        names: ByMark::new(|mark| position.names[first_mark.owner_of(mark).index()].clone()),
    }
}
