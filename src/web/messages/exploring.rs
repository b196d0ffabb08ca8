//! The explorer. The page gathers the games of its files once, as a short text that it does not read,
//! and sends that with each position.
//!
//! ```text
//! 15x15 caro B+ h8i9i7     a game's board, rule, result and turns
//! ```

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::board::ByMark;
use super::files::Upload;
use super::position::{PositionQuery, check_length};
use super::reply::{Refusal, RefusalCode};
use crate::formats::tree::GameResult;
use crate::rules::{Game, Mark, Notation, Point, Side};
use crate::study::ResultCount;
use crate::study::explorer::{Explorer, PlayedLine};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GatherRequest {
    #[serde(flatten)]
    file: Upload,
}

/// Texts of `games` may be joined. `start` is the empty board of the first game.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct GatheredGames {
    games: String,
    start: Option<PositionQuery>,
    /// Those that cannot be read, or do not begin on the empty board.
    left_out: usize,
    assumes_rule: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ExploreRequest {
    games: String,
    position: PositionQuery,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ExplorerView {
    total: ResultsView,
    moves: Vec<(Point, ResultsView)>,
    /// How many of the games have the position's board and rule, and how many do not.
    fitting: usize,
    others: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ResultsView {
    games: u32,
    wins: ByMark<u32>,
    draws: u32,
}

impl GatherRequest {
    pub(super) fn answer(self) -> Result<GatheredGames, Refusal> {
        let mut gathered = GatheredGames::default();
        for record in self.file.games()? {
            let mut add = |line: PlayedLine| {
                let start = || PositionQuery::of(&Game::new(line.size, line.rule), Mark::X);
                gathered.start.get_or_insert_with(start);
                // A library's lines repeat their first moves, so its text could grow without bound.
                if check_length(gathered.games.as_bytes()).is_ok() {
                    write_line(&mut gathered.games, &line);
                }
            };
            let is_taken = record
                .as_ref()
                .is_ok_and(|it| PlayedLine::each_of(it, &mut add));
            gathered.left_out += usize::from(!is_taken);
            gathered.assumes_rule |= record.is_ok_and(|it| !it.states_rule());
        }
        check_length(gathered.games.as_bytes())?;
        Ok(gathered)
    }
}

impl ExploreRequest {
    pub(super) fn answer(self) -> Result<ExplorerView, Refusal> {
        check_length(self.games.as_bytes())?;
        let (position, first_mark) = self.position.position()?;
        let mut explorer = Explorer::new(position.size(), position.rule());
        let (mut fitting, mut others) = (0, 0);
        for text in self.games.lines() {
            let line = read_line(text)
                .ok_or_else(|| RefusalCode::Malformed.because("this is not a game"))?;
            if explorer.takes(&line) {
                explorer.add(&line);
                fitting += 1;
            } else {
                others += 1;
            }
        }
        let found = explorer.position(explorer.hashes_of(&position));
        let results = |count: ResultCount| ResultsView {
            games: count.games,
            wins: ByMark::new(|mark| match first_mark.owner_of(mark) {
                Side::Black => count.wins,
                Side::White => count.losses,
            }),
            draws: count.draws,
        };
        let moves = found.moves.into_iter();
        Ok(ExplorerView {
            total: results(found.count),
            moves: moves
                .map(|(point, count)| (point, results(count)))
                .collect(),
            fitting,
            others,
        })
    }
}

fn write_line(text: &mut String, line: &PlayedLine) {
    let result = match &line.result {
        Some(GameResult::Win(winner, _)) => ["B+", "W+"][winner.index()],
        Some(GameResult::Draw) => "0",
        _ => "?",
    };
    let turns = Notation::from(line.size).format_turns(&line.turns);
    writeln!(text, "{} {} {result} {turns}", line.size, line.rule).ok();
}

fn read_line(text: &str) -> Option<PlayedLine> {
    let mut fields = text.splitn(4, ' ');
    let size = fields.next()?.parse().ok()?;
    Some(PlayedLine {
        size,
        rule: fields.next()?.parse().ok()?,
        result: fields.next()?.parse().ok(),
        turns: Notation::from(size).parse_turns(fields.next()?).ok()?,
    })
}
