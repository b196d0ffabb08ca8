//! The analysis board. The page holds its study as SGF, and names a node by its place there.

use serde::{Deserialize, Serialize};

use super::position::{PositionQuery, bad_position, check_length, checked_sgf};
use super::reply::{Refusal, RefusalCode};
use super::study_view::StudyView;
use crate::formats::tree::{GameTree, NodeId};
use crate::formats::{Format, Record};
use crate::study::{AnalysisBoard, Edit, EditError, Way};

/// Goes to `node`, then goes on by `way`, and then makes the `edit`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct StudyRequest {
    #[serde(flatten)]
    source: StudySource,
    node: Option<usize>,
    way: Option<Way>,
    edit: Option<Edit>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum StudySource {
    Sgf(String),
    Position(PositionQuery),
}

/// `sgf` is null if the study is as it was sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudyReply {
    sgf: Option<String>,
    view: StudyView,
}

/// Writes a study as a file. A .psq holds only its main line.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExportRequest {
    #[serde(flatten)]
    source: StudySource,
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
    pub(super) fn answer(self) -> Result<StudyReply, Refusal> {
        let Record { tree, shown, .. } = self.source.read()?;
        let sent = match self.source {
            StudySource::Sgf(sgf) => Some(sgf),
            StudySource::Position(_) => None,
        };
        let node = self.node.and_then(|place| tree.preorder().nth(place));
        let node = node.or(shown).unwrap_or(tree.main_end());
        let mut board = AnalysisBoard { tree, node };
        if let Some(way) = self.way {
            board.go(way);
        }
        let mut sgf = None;
        if self.edit.is_some() || sent.is_none() {
            self.edit.map_or(Ok(()), |edit| board.edit(edit))?;
            let (text, tree) = checked_sgf(&board.tree)?;
            let node = tree.preorder().nth(place_of(board.node, &board.tree));
            board.node = node.unwrap_or(GameTree::ROOT);
            board.tree = tree;
            sgf = Some(text).filter(|text| Some(text) != sent.as_ref());
        }
        let view = StudyView::new(&board).map_err(bad_position)?;
        Ok(StudyReply { sgf, view })
    }
}

impl ExportRequest {
    pub(super) fn answer(self) -> Result<String, Refusal> {
        let bytes = self.source.read()?.write(match self.format {
            ExportFormat::Psq => Format::Psq,
            ExportFormat::Sgf => Format::Sgf,
        });
        let bytes = bytes.map_err(|error| RefusalCode::Unwritable.because(error))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

impl StudySource {
    fn read(&self) -> Result<Record, Refusal> {
        match self {
            Self::Sgf(sgf) => {
                check_length(sgf.as_bytes())?;
                Record::of_sgf(sgf).map_err(bad_position)
            }
            Self::Position(query) => query.record(),
        }
    }
}

pub(super) fn place_of(node: NodeId, tree: &GameTree) -> usize {
    tree.preorder().take_while(|&other| other != node).count()
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Move(error) => error.into(),
            _ => bad_position(error),
        }
    }
}
