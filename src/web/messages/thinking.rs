//! The requests that run the search. Each has a time limit.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::board::MoveView;
use super::position::PositionQuery;
use super::reply::{Refusal, RefusalCode};
use crate::engine::search::StopWhen;
use crate::rules::{Notation, Rows};
use crate::session::{Mark, THINKING_TIME};
use crate::study::{Analyst, Continuation, Judgement, Review, ReviewedMove};
use crate::{Engine, Level, Limits, MoveError, Point, Report, Score};

const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_secs(300);
const REVIEW_NODES: u64 = 20_000;
const BEST_MOVES: usize = 3;

/// Finds one move. With `nodes` and `seed`, every machine finds the same one.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ThinkRequest {
    pub position: PositionQuery,
    pub level: Level,
    nodes: Option<u64>,
    seed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FoundMove {
    point: Point,
    nodes: u64,
    milliseconds: u64,
}

/// Finds the few best moves, or with `defences` every move that does not lose.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AnalyzeRequest {
    pub position: PositionQuery,
    #[serde(default)]
    defences: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnalysisView {
    lines: Vec<LineView>,
    depth: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LineView {
    moves: Vec<MoveView>,
    chance: ChanceView,
}

/// If the result is forced, `moves` counts the winner's moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChanceView {
    percent: f64,
    moves: Option<u32>,
}

/// `rows` says how the comments of the SGF name points.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewRequest {
    pub position: PositionQuery,
    #[serde(default)]
    rows: Rows,
}

/// `chances` has X's winning chance at each ply, in percent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewView {
    chances: Vec<f64>,
    remarks: Vec<RemarkView>,
    sgf: Option<String>,
}

/// A faulty move. `line` begins with the better move, and `reply` follows the one played.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RemarkView {
    number: usize,
    played: MoveView,
    judgement: Judgement,
    before: ChanceView,
    after: ChanceView,
    line: Vec<MoveView>,
    reply: Vec<MoveView>,
}

impl ThinkRequest {
    pub(super) fn answer(
        self,
        mut engine: Engine,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<FoundMove, Refusal> {
        engine.set_level(self.level);
        engine.set_seed(self.seed);
        engine.set_against_person(self.nodes.is_none());
        let limits = Limits {
            turn: Some(self.nodes.map_or(THINKING_TIME, |_| ANALYSIS_TIME)),
            nodes: self.nodes,
            ..Limits::default()
        };
        let game = self.position.parse()?.board.position();
        let report = engine.think(&game, &limits, &mut StopWhen(cancelled))?;
        Ok(FoundMove {
            point: report.best_move(),
            nodes: report.nodes,
            milliseconds: report.time.as_millis() as u64,
        })
    }
}

impl AnalyzeRequest {
    /// Calls `progress` after each iteration of the search.
    pub(super) fn answer(
        self,
        engine: Engine,
        cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(AnalysisView),
    ) -> Result<AnalysisView, Refusal> {
        let position = self.position.parse()?;
        let game = position.board.position();
        if game.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        let limits = Limits {
            turn: Some(ANALYSIS_TIME),
            ..Limits::default()
        };
        let line_view = |line: Continuation| LineView {
            moves: MoveView::line(&line.moves, position.first_mark.of(game.to_move())),
            chance: line.score.into(),
        };
        let mut depth = None;
        let on_iteration = |report: &Report| {
            depth = report.depth;
            let is_wanted = |line: &Continuation| !self.defences || !line.score.is_loss();
            let lines = Continuation::all_of(report).filter(is_wanted);
            let lines = lines.map(line_view).collect();
            progress(AnalysisView { lines, depth });
        };
        let lines = {
            let observer = &mut StopWhen(cancelled).on_progress(on_iteration);
            let mut analyst = Analyst::new(engine, limits, observer);
            match self.defences {
                true => analyst.defences(&game).0,
                false => analyst.lines(&game, BEST_MOVES),
            }
        };
        let lines = lines.into_iter().map(line_view).collect();
        Ok(AnalysisView { lines, depth })
    }
}

impl ReviewRequest {
    /// Calls `progress` after each move, with the fraction of the game that is done.
    pub(super) fn answer(
        self,
        engine: Engine,
        cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(f64),
    ) -> Result<ReviewView, Refusal> {
        let position = self.position.parse()?;
        let (record, started) = (
            position.record(position.board.game().clone()),
            Instant::now(),
        );
        let (game, size, rows) = (&record.game, record.game.size(), self.rows);
        let observer = &mut StopWhen(|| cancelled() || started.elapsed() > REVIEW_TIME);
        let analyst = &mut Analyst::new(engine, Limits::of_nodes(REVIEW_NODES), observer);
        let mut done = 0.0;
        let review = Review::new(game, analyst, || {
            done += 1.0;
            progress(done / game.moves().len() as f64);
        });
        if analyst.has_stopped() {
            let cause = format!("a review may take {} seconds", REVIEW_TIME.as_secs());
            return Err(RefusalCode::TooSlow.because(cause));
        }
        let mark = |reviewed: &ReviewedMove| position.first_mark.of(reviewed.side);
        let for_x = |reviewed: &ReviewedMove, score: Score| match mark(reviewed) {
            Mark::X => score.percent(),
            Mark::O => 100.0 - score.percent(),
        };
        let start = review.moves.first().map(|first| for_x(first, first.before));
        let later = review.moves.iter().map(|next| for_x(next, next.after));
        let remark = |(reviewed, judgement)| remark_view(reviewed, judgement, mark(reviewed));
        Ok(ReviewView {
            chances: start.into_iter().chain(later).collect(),
            remarks: review.judgements().map(remark).collect(),
            sgf: review.to_sgf(&record, Notation { size, rows }).ok(),
        })
    }
}

fn remark_view(reviewed: &ReviewedMove, judgement: Judgement, mark: Mark) -> RemarkView {
    let point = reviewed.played;
    RemarkView {
        number: reviewed.number,
        played: MoveView { point, mark },
        judgement,
        before: reviewed.before.into(),
        after: reviewed.after.into(),
        line: MoveView::line(&reviewed.line, mark),
        reply: MoveView::line(&reviewed.reply, !mark),
    }
}

impl From<Score> for ChanceView {
    fn from(score: Score) -> Self {
        let (percent, moves) = (score.percent(), score.winners_moves());
        Self { percent, moves }
    }
}
