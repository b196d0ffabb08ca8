//! What the engine says about a search, in the forms that its clients read.

use std::str::FromStr;

use super::outbox::{Outbox, join_points};
use crate::engine::levels::Level;
use crate::engine::search::{Line, Report, Score, value};
use crate::rules::{Notation, ParseError, Point, Rule, Size, quote};

/// The bits of `show_detail`. They are separate because the original Yixin-Board reads every line
/// that is not a `MESSAGE` as a move.
const REALTIME: u64 = 1;
const INFO_LINES: u64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum MessageFormat {
    #[default]
    Normal,
    UciLike,
}

impl FromStr for MessageFormat {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match &*text.trim().to_ascii_lowercase() {
            "normal" => Ok(Self::Normal),
            "ucilike" => Ok(Self::UciLike),
            _ => Err(ParseError(format!(
                "{} is not normal or ucilike",
                quote(text)
            ))),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct MessageStyle {
    pub messages: MessageFormat,
    pub show_detail: u64,
}

impl Outbox {
    /// Reports an iteration. The manager has already been told of the moves in `known_losses`.
    pub fn progress(&mut self, style: MessageStyle, report: &Report, known_losses: &[Point]) {
        if style.show_detail & INFO_LINES != 0 {
            self.info_lines(report);
        }
        if style.show_detail & REALTIME != 0 {
            self.realtime(report, known_losses);
        }
        if style.messages == MessageFormat::UciLike {
            self.uci_like(report);
        }
    }

    /// Reports the result, just before the move.
    pub fn final_report(&mut self, style: MessageStyle, level: Level, rule: Rule, report: &Report) {
        self.progress(style, report, &[]);
        if style.messages == MessageFormat::Normal {
            self.summary(level, rule, report);
        }
    }

    /// One `MESSAGE`, after one for each line if there are several.
    fn summary(&mut self, level: Level, rule: Rule, report: &Report) {
        let key = |name, value: Option<String>| {
            value.map_or(String::new(), |value| format!(" {name} {value}"))
        };
        let score = |score: Option<Score>| key("score", score.map(|score| score.to_string()));
        if report.lines.len() > 1 {
            for (number, line) in (1..).zip(&report.lines) {
                let (score, moves) = (score(line.score), join_points(&line.moves));
                self.message(format_args!("line {number}{score} pv {moves}"));
            }
        }
        let speed = u128::from(report.nodes) * 1_000_000 / report.time.as_micros().max(1);
        let searched = |number: u128| report.depth.map(|_| number.to_string());
        self.message(format_args!(
            "level {level} rule {rule}{}{}{}{} time {} pv {}",
            key("depth", report.depth.map(|depth| depth.to_string())),
            score(report.score()),
            key("nodes", searched(report.nodes.into())),
            key("nps", searched(speed)),
            report.time.as_millis(),
            join_points(&report.lines[0].moves),
        ));
    }

    /// The best line comes last, since scripts take the last for the result.
    fn uci_like(&mut self, report: &Report) {
        let (nodes, time) = (report.nodes, report.time.as_millis());
        let speed = u128::from(nodes) * 1000 / report.time.as_micros().max(1);
        let depth = report.depth.unwrap_or(1) as usize;
        for (index, Line { moves, score }) in report.lines.iter().enumerate().rev() {
            let longest = depth.max(moves.len());
            let rank = (report.lines.len() > 1).then(|| format!(" multipv {}", index + 1));
            let (rank, score) = (
                rank.unwrap_or_default(),
                score.map_or("0".into(), score_text),
            );
            let names = Notation::from(Size::default()).list(moves);
            self.message(format_args!(
                "depth {depth}-{longest}{rank} ev {score} n {nodes} n/ms {speed} tm {time} pv {names}"
            ));
        }
    }

    fn info_lines(&mut self, report: &Report) {
        for (index, line) in report.lines.iter().enumerate() {
            let Some(score) = line.score else { continue };
            self.line(format_args!("INFO PV {index}"));
            self.line(format_args!("INFO NUMPV {}", report.lines.len()));
            self.line(format_args!("INFO DEPTH {}", report.depth.unwrap_or(1)));
            self.line(format_args!("INFO EVAL {}", score_text(score)));
            self.line(format_args!("INFO WINRATE {:.2}", score.percent() / 100.0));
            self.line(format_args!("INFO BESTLINE {}", join_points(&line.moves)));
            self.line("INFO PV DONE");
        }
    }

    fn realtime(&mut self, report: &Report, known_losses: &[Point]) {
        self.message(format_args!("REALTIME BEST {}", report.best_move()));
        if let Some(score) = report.score() {
            self.message(format_args!("REALTIME VAL {}", value::from_score(score)));
        }
        let moves = join_points(&report.lines[0].moves);
        self.message(format_args!("REALTIME PV {moves}"));
        let losses = report.losing_moves.iter();
        for point in losses.filter(|point| !known_losses.contains(point)) {
            self.message(format_args!("REALTIME LOSE {point}"));
        }
    }
}

fn score_text(score: Score) -> String {
    match score {
        Score::Mate(plies @ 0..) => format!("+M{plies}"),
        Score::Mate(plies) => format!("-M{}", -plies),
        Score::Estimate(value) => value.to_string(),
    }
}
