//! The requests that run the engine, each within a stated time.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::{As, DisplayFromStr};
use web_time::Instant;

use super::position::Position;
use super::{Code, Host, Refusal, Reply, board};
use crate::session::{Mark, THINKING_TIME};
use crate::study::{self, Analyst, Judgement, ReviewedMove};
use crate::{Control, Level, Limits, Observer, Report, Score};

const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const REVIEW_TIME: Duration = Duration::from_secs(300);
const REVIEW_NODES: u64 = 20_000;
const BEST_MOVES: usize = 3;
/// Modest, for phones and for a server that runs several searches.
const HASH_BYTES: usize = 32 << 20;

/// One move.
#[derive(Deserialize)]
pub(crate) struct Think {
    pub position: String,
    #[serde(with = "As::<DisplayFromStr>")]
    pub level: Level,
    /// With these two, every machine finds the same move.
    nodes: Option<u64>,
    seed: Option<u64>,
}

/// The best moves, again after each iteration.
#[derive(Deserialize)]
pub(crate) struct Analyze {
    pub position: String,
}

#[derive(Deserialize)]
pub(crate) struct Review {
    pub position: String,
}

impl Think {
    pub(super) fn answer(self, mut host: Host) -> Result<Value, Refusal> {
        host.engine.set_level(self.level);
        host.engine.set_seed(self.seed);
        let limits = Limits {
            turn: Some(self.nodes.map_or(THINKING_TIME, |_| ANALYSIS_TIME)),
            nodes: self.nodes,
            ..Limits::default()
        };
        let report = search(
            host,
            &Position::parse(&self.position)?,
            &limits,
            &mut |_| {},
        )?;
        Ok(json!({
            "point": report.best_move().to_string(),
            "nodes": report.nodes,
            "milliseconds": report.time.as_millis() as u64,
        }))
    }
}

impl Analyze {
    pub(super) fn answer(self, mut host: Host) -> Result<Value, Refusal> {
        let (position, send) = (Position::parse(&self.position)?, host.send);
        let mover = position.first_mark.of(position.board.position().to_move());
        host.engine.set_lines(BEST_MOVES);
        let limits = Limits {
            turn: Some(ANALYSIS_TIME),
            ..Limits::default()
        };
        // An iteration that was cut short leaves lines unscored or out of order.
        let mut last_iteration = None;
        let report = search(host, &position, &limits, &mut |report| {
            let lines = last_iteration.insert(best_lines(report, mover));
            send(Reply::Progress(lines.clone()));
        })?;
        Ok(last_iteration.unwrap_or_else(|| best_lines(&report, mover)))
    }
}

impl Review {
    pub(super) fn answer(self, mut host: Host) -> Result<Value, Refusal> {
        let Position {
            board, first_mark, ..
        } = Position::parse(&self.position)?;
        let (game, started) = (board.game(), Instant::now());
        let must_stop = || (host.is_cancelled)() || started.elapsed() > REVIEW_TIME;
        host.engine.set_hash_bytes(HASH_BYTES);
        let analyst = &mut Analyst::stoppable(host.engine, REVIEW_NODES, &must_stop);
        let mut done = 0.0;
        let review = study::Review::new(game, analyst, || {
            done += 1.0;
            (host.send)(Reply::Progress((done / game.moves().len() as f64).into()));
        });
        if must_stop() {
            let cause = format!("a review may take {} seconds", REVIEW_TIME.as_secs());
            return Err(Code::TooSlow.because(cause));
        }
        let for_x = |reviewed: &ReviewedMove, score: Score| match first_mark.of(reviewed.side) {
            Mark::X => score.percent(),
            Mark::O => 100.0 - score.percent(),
        };
        let start = review.moves.first().map(|first| for_x(first, first.before));
        let later = review
            .moves
            .iter()
            .map(|reviewed| for_x(reviewed, reviewed.after));
        let remarks = review.judgements();
        let remarks = remarks.map(|(reviewed, judgement)| remark(reviewed, judgement, first_mark));
        Ok(json!({
            "chances": Value::from_iter(start.into_iter().chain(later)),
            "remarks": Value::from_iter(remarks),
        }))
    }
}

fn search(
    mut host: Host,
    position: &Position,
    limits: &Limits,
    progress: &mut dyn FnMut(&Report),
) -> Result<Report, Refusal> {
    let mut follower = Follower {
        progress,
        is_cancelled: host.is_cancelled,
    };
    host.engine.set_hash_bytes(HASH_BYTES);
    Ok(host
        .engine
        .think(&position.board.position(), limits, &mut follower)?)
}

struct Follower<'a> {
    progress: &'a mut dyn FnMut(&Report),
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Observer for Follower<'_> {
    fn progress(&mut self, report: &Report) {
        (self.progress)(report);
    }

    fn poll(&mut self) -> Control {
        Control::stop_if((self.is_cancelled)())
    }
}

fn best_lines(report: &Report, mover: Mark) -> Value {
    let lines = report.lines.iter().map(|line| {
        json!({ "moves": board::moves(&line.moves, mover), "chance": line.score.map(chance) })
    });
    json!({ "lines": Value::from_iter(lines), "depth": report.depth })
}

fn remark(reviewed: &ReviewedMove, judgement: Judgement, first_mark: Mark) -> Value {
    let mark = first_mark.of(reviewed.side);
    json!({
        "number": reviewed.number,
        "played": { "point": reviewed.played.to_string(), "mark": mark },
        "judgement": match judgement {
            Judgement::LostTheGame => "lost-the-game",
            Judgement::MissedWin => "missed-win",
            Judgement::Mistake => "mistake",
        },
        "before": chance(reviewed.before),
        "after": chance(reviewed.after),
        "line": board::moves(&reviewed.line, mark),
    })
}

fn chance(score: Score) -> Value {
    json!({ "percent": score.percent(), "moves": score.winners_moves() })
}
