//! The requests that run the search. Each has a time limit.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::board::{ChanceView, MoveView};
use super::position::{PositionQuery, bad_position, checked_sgf};
use super::reply::{Refusal, RefusalCode};
use super::review_view::{REVIEW_NODES, ReviewView};
use crate::engine::search::StopWhen;
use crate::formats::Record;
use crate::rules::{Mark, Notation, Rows};
use crate::session::{Decision, Question, THINKING_TIME};
use crate::study::puzzle::PuzzleTask;
use crate::study::{Analyst, Continuation, Review};
use crate::{Engine, Level, Limits, MoveError, Point, Report};

const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_secs(300);
const ATTEMPT_TIME: Duration = Duration::from_secs(120);
/// For each search. No fewer than the deepest review has, so that it finds the wins of any.
const ATTEMPT_NODES: u64 = REVIEW_NODES[2];
const BEST_MOVES: usize = 3;

/// Finds one move. With `nodes` and `seed`, every machine finds the same one. Otherwise it
/// takes at most `milliseconds`, and never over two seconds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ThinkRequest {
    pub position: PositionQuery,
    pub level: Level,
    nodes: Option<u64>,
    seed: Option<u64>,
    milliseconds: Option<u64>,
}

/// Answers a question of Swap2, or an offer of a draw.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DecideRequest {
    pub position: PositionQuery,
    level: Level,
    question: Question,
    milliseconds: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FoundDecision {
    decision: Decision,
    milliseconds: u64,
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

/// Reviews a game with `nodes` for each move. `rows` says how the comments of the SGF name points.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ReviewRequest {
    pub position: PositionQuery,
    nodes: Option<u64>,
    rows: Option<Rows>,
}

/// `sgf` is the game with its review.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReviewedGame {
    #[serde(flatten)]
    review: ReviewView,
    sgf: String,
}

/// Judges a move in a puzzle.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AttemptRequest {
    pub position: PositionQuery,
    task: PuzzleTask,
    point: Point,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct AttemptView {
    is_right: bool,
    line: LineView,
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
            turn: Some(
                self.nodes
                    .map_or(thinking_time(self.milliseconds), |_| ANALYSIS_TIME),
            ),
            nodes: self.nodes,
            ..Limits::default()
        };
        let (game, _) = self.position.position()?;
        let report = engine.think(&game, &limits, &mut StopWhen(cancelled))?;
        Ok(FoundMove {
            point: report.best_move(),
            nodes: report.nodes,
            milliseconds: report.time.as_millis() as u64,
        })
    }
}

impl DecideRequest {
    /// Any level judges a position by the network, but a low one opens at random.
    pub(super) fn uses_network(&self) -> bool {
        self.question != Question::Opening || self.level.uses_network()
    }

    pub(super) fn answer(
        self,
        mut engine: Engine,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<FoundDecision, Refusal> {
        engine.set_level(self.level);
        let ((game, _), started) = (self.position.position()?, Instant::now());
        let limits = Limits {
            turn: Some(thinking_time(Some(self.milliseconds))),
            ..Limits::default()
        };
        Ok(FoundDecision {
            decision: (self.question).decide(
                &game,
                &mut engine,
                &limits,
                &mut StopWhen(cancelled),
            )?,
            milliseconds: started.elapsed().as_millis() as u64,
        })
    }
}

fn thinking_time(milliseconds: Option<u64>) -> Duration {
    milliseconds.map_or(THINKING_TIME, |it| {
        Duration::from_millis(it.max(1)).min(THINKING_TIME)
    })
}

impl AnalyzeRequest {
    /// Calls `progress` after each iteration of the search.
    pub(super) fn answer(
        self,
        engine: Engine,
        cancelled: &dyn Fn() -> bool,
        progress: &dyn Fn(AnalysisView),
    ) -> Result<AnalysisView, Refusal> {
        let (game, first_mark) = self.position.position()?;
        if game.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        let limits = Limits {
            turn: Some(ANALYSIS_TIME),
            ..Limits::default()
        };
        let line_view = |line| LineView::new(&line, first_mark.of(game.to_move()));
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
    ) -> Result<ReviewedGame, Refusal> {
        let Record { game, mut tree, .. } = self.position.record()?;
        let [usual, .., deepest] = REVIEW_NODES;
        let (nodes, started) = (
            self.nodes.unwrap_or(usual).clamp(usual, deepest),
            Instant::now(),
        );
        let observer = &mut StopWhen(|| cancelled() || started.elapsed() > REVIEW_TIME);
        let analyst = &mut Analyst::new(engine, Limits::of_nodes(nodes), observer);
        let mut done = 0.0;
        let mut review = Review::new(&game, analyst, || {
            done += 1.0;
            progress(done / game.moves().len() as f64);
        });
        if analyst.has_stopped() {
            let cause = format!("a review may take {} seconds", REVIEW_TIME.as_secs());
            return Err(RefusalCode::TooSlow.because(cause));
        }
        let (size, rows) = (game.size(), self.rows.unwrap_or_default());
        review.take_result(&game, &tree.facts);
        (review.write_into(&mut tree, Notation { size, rows })).map_err(bad_position)?;
        tree.facts.review_nodes = Some(nodes);
        let (sgf, tree) = checked_sgf(&tree)?;
        let review = ReviewView::new(&review, &tree, &game);
        Ok(ReviewedGame { review, sgf })
    }
}

impl AttemptRequest {
    pub(super) fn answer(
        self,
        engine: Engine,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<AttemptView, Refusal> {
        let ((position, first_mark), started) = (self.position.position()?, Instant::now());
        let observer = &mut StopWhen(|| cancelled() || started.elapsed() > ATTEMPT_TIME);
        let analyst = &mut Analyst::new(engine, Limits::of_nodes(ATTEMPT_NODES), observer);
        let (is_right, line) = self.task.attempt(&position, self.point, analyst)?;
        if analyst.has_stopped() {
            let cause = format!("a check may take {} seconds", ATTEMPT_TIME.as_secs());
            return Err(RefusalCode::TooSlow.because(cause));
        }
        let line = LineView::new(&line, first_mark.of(position.to_move()));
        Ok(AttemptView { is_right, line })
    }
}

impl LineView {
    fn new(line: &Continuation, first: Mark) -> Self {
        Self {
            moves: MoveView::line(&line.moves, first),
            chance: line.score.into(),
        }
    }
}
