//! Opens a game of a file, and lists a file's games with their standings.

use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;

use super::facts_view::{FactsView, shortened};
use super::position::{PositionQuery, check_length, checked_sgf};
use super::reply::{Refusal, RefusalCode};
use super::study::place_of;
use crate::formats::{FormatError, GameFile, ReadOptions, Record};
use crate::rules::{Rows, Rule, Size};
use crate::study::standings::{Standing, Standings};

const MAX_GAMES: usize = 100_000;

/// `size` and `rule` apply to a game that states none.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Upload {
    #[serde(with = "As::<Base64>")]
    #[cfg_attr(test, ts(type = "string"))]
    bytes: Vec<u8>,
    size: Size,
    rule: Rule,
    #[serde(default)]
    rows: Rows,
}

/// `index` counts from 0.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenRequest {
    #[serde(flatten)]
    file: Upload,
    index: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct OpenedGame {
    sgf: String,
    node: usize,
    /// Its main line, for the requests that search.
    position: PositionQuery,
    /// How many the file holds.
    games: usize,
    lossy_encoding: Option<&'static str>,
    states_rule: bool,
}

/// The file's games are added to `standings`, so that a long file can be sent in parts.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ListRequest {
    #[serde(flatten)]
    file: Upload,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameList {
    games: Vec<ListedGame>,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum ListedGame {
    Read { facts: FactsView, moves: usize },
    Unreadable { error: String },
}

impl Upload {
    /// Each is read when the iterator comes to it.
    pub(super) fn games(
        &self,
    ) -> Result<impl Iterator<Item = Result<Record, FormatError>>, Refusal> {
        let file = self.open()?;
        Ok((0..file.count()).map(move |index| self.game(&file, index)))
    }

    fn open(&self) -> Result<GameFile, Refusal> {
        check_length(&self.bytes)?;
        let file = GameFile::open(&self.bytes, Some(self.size)).map_err(bad_file)?;
        match file.count() <= MAX_GAMES {
            true => Ok(file),
            false => {
                Err(RefusalCode::TooLarge
                    .because(format!("it is over the limit of {MAX_GAMES} games")))
            }
        }
    }

    fn game(&self, file: &GameFile, index: usize) -> Result<Record, FormatError> {
        file.record(&ReadOptions {
            size: Some(self.size),
            rule: Some(self.rule),
            index,
            after: None,
            rows: self.rows,
        })
    }
}

impl OpenRequest {
    pub(super) fn answer(self) -> Result<OpenedGame, Refusal> {
        let record = self.file.game(&self.file.open()?, self.index);
        let record = record.map_err(bad_file)?;
        let tree = &record.tree;
        Ok(OpenedGame {
            sgf: checked_sgf(tree)?.0,
            node: place_of(record.shown.unwrap_or(tree.main_end()), tree),
            position: PositionQuery::with_facts(&record.game, &record.game, &tree.facts),
            games: record.games_in_file,
            lossy_encoding: record.lossy_encoding,
            states_rule: record.states_rule(),
        })
    }
}

impl ListRequest {
    pub(super) fn answer(self) -> Result<GameList, Refusal> {
        let mut standings = Standings::from(self.standings);
        let listed = |record: Result<Record, FormatError>| match record {
            Ok(Record { tree, game, .. }) => {
                standings.add(&tree.facts);
                ListedGame::Read {
                    facts: FactsView::new(&tree.facts),
                    moves: game.moves().len(),
                }
            }
            Err(error) => ListedGame::Unreadable {
                error: shortened(&error.to_string()),
            },
        };
        Ok(GameList {
            games: self.file.games()?.map(listed).collect(),
            standings: standings.ranked(),
        })
    }
}

fn bad_file(error: FormatError) -> Refusal {
    RefusalCode::BadFile.because(error)
}
