//! The requests that run the engine, each within a stated time.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use serde_with::{As, DisplayFromStr};
use web_time::Instant;

use super::position::Position;
use super::{Code, Host, Refusal, Reply, board};
use crate::engine::search::StopWhen;
use crate::rules::{Notation, Rows};
use crate::session::{Mark, THINKING_TIME};
use crate::study::{self, Analyst, Continuation, Judgement, ReviewedMove};
use crate::{Level, Limits, MoveError, Record, Report, Score};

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
    /// Every move that does not lose, in place of the best few.
    #[serde(default)]
    defences: bool,
}

#[derive(Deserialize)]
pub(crate) struct Review {
    pub position: String,
    /// For the comments in the SGF.
    #[serde(default)]
    rows: Rows,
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
        let game = Position::parse(&self.position)?.board.position();
        let observer = &mut StopWhen(host.is_cancelled);
        host.engine.set_hash_bytes(HASH_BYTES);
        let report = host.engine.think(&game, &limits, observer)?;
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
        let game = position.board.position();
        let mover = position.first_mark.of(game.to_move());
        if game.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        let limits = Limits {
            turn: Some(ANALYSIS_TIME),
            ..Limits::default()
        };
        host.engine.set_hash_bytes(HASH_BYTES);
        let mut depth = None;
        let progress = |report: &Report| {
            depth = report.depth;
            let lines =
                Continuation::all_of(report).filter(|line| !self.defences || !line.score.is_loss());
            send(Reply::Progress(best_lines(lines, depth, mover)));
        };
        let lines = {
            let observer = &mut StopWhen(host.is_cancelled).on_progress(progress);
            let mut analyst = Analyst::new(host.engine, limits, observer);
            match self.defences {
                true => analyst.defences(&game).0,
                false => analyst.lines(&game, BEST_MOVES),
            }
        };
        Ok(best_lines(lines.into_iter(), depth, mover))
    }
}

impl Review {
    pub(super) fn answer(self, mut host: Host) -> Result<Value, Refusal> {
        let Position {
            board,
            first_mark,
            names,
        } = Position::parse(&self.position)?;
        let (game, started) = (board.game(), Instant::now());
        let observer = &mut StopWhen(|| (host.is_cancelled)() || started.elapsed() > REVIEW_TIME);
        host.engine.set_hash_bytes(HASH_BYTES);
        let analyst = &mut Analyst::new(host.engine, Limits::of_nodes(REVIEW_NODES), observer);
        let mut done = 0.0;
        let review = study::Review::new(game, analyst, || {
            done += 1.0;
            (host.send)(Reply::Progress((done / game.moves().len() as f64).into()));
        });
        if analyst.has_stopped() {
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
        let record = Record {
            names,
            ..Record::new(game.clone())
        };
        let notation = Notation {
            size: game.size(),
            rows: self.rows,
        };
        Ok(json!({
            "sgf": review.to_sgf(&record, notation).ok(),
            "chances": Value::from_iter(start.into_iter().chain(later)),
            "remarks": Value::from_iter(remarks),
        }))
    }
}

fn best_lines(lines: impl Iterator<Item = Continuation>, depth: Option<u32>, mover: Mark) -> Value {
    let lines = lines.map(
        |line| json!({ "moves": board::moves(&line.moves, mover), "chance": chance(line.score) }),
    );
    json!({ "lines": Value::from_iter(lines), "depth": depth })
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
            Judgement::AllowedWin => "allowed-win",
        },
        "before": chance(reviewed.before),
        "after": chance(reviewed.after),
        "line": board::moves(&reviewed.line, mark),
        "reply": board::moves(&reviewed.reply, !mark),
    })
}

fn chance(score: Score) -> Value {
    json!({ "percent": score.percent(), "moves": score.winners_moves() })
}
