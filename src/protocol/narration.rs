//! What the engine says about a search, in the forms that its clients read.

use std::str::FromStr;

use super::output::{Output, points};
use crate::engine::levels::Level;
use crate::engine::search::{Line, Report, Score, value};
use crate::rules::{ParseError, Point, Rule, Size, quote};

/// The bits of `show_detail`. The original Yixin-Board takes any line but a `MESSAGE` for a move.
const REALTIME: u64 = 1;
const INFO_LINES: u64 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Messages {
    #[default]
    Normal,
    UciLike,
}

impl FromStr for Messages {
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
pub(super) struct Style {
    pub messages: Messages,
    pub show_detail: u64,
}

impl Output {
    /// After an iteration. The losing moves in `told` have been named already.
    pub fn progress(&mut self, style: Style, report: &Report, told: &[Point]) {
        if style.show_detail & INFO_LINES != 0 {
            self.info_lines(report);
        }
        if style.show_detail & REALTIME != 0 {
            self.realtime(report, told);
        }
        if style.messages == Messages::UciLike {
            self.uci_like(report);
        }
    }

    /// Before a move.
    pub fn conclusion(&mut self, style: Style, level: Level, rule: Rule, report: &Report) {
        self.progress(style, report, &[]);
        if style.messages == Messages::Normal {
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
                self.message(format_args!(
                    "line {number}{} pv {}",
                    score(line.score),
                    points(&line.moves)
                ));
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
            points(&report.lines[0].moves),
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
            let (rank, score) = (rank.unwrap_or_default(), score.map_or("0".into(), eval));
            let names: Vec<_> = moves
                .iter()
                .map(|point| point.name(Size::default()))
                .collect();
            self.message(format_args!(
                "depth {depth}-{longest}{rank} ev {score} n {nodes} n/ms {speed} tm {time} pv {}",
                names.join(" ")
            ));
        }
    }

    fn info_lines(&mut self, report: &Report) {
        for (index, line) in report.lines.iter().enumerate() {
            let Some(score) = line.score else { continue };
            self.line(format_args!("INFO PV {index}"));
            self.line(format_args!("INFO NUMPV {}", report.lines.len()));
            self.line(format_args!("INFO DEPTH {}", report.depth.unwrap_or(1)));
            self.line(format_args!("INFO EVAL {}", eval(score)));
            self.line(format_args!("INFO WINRATE {:.2}", score.percent() / 100.0));
            self.line(format_args!("INFO BESTLINE {}", points(&line.moves)));
            self.line("INFO PV DONE");
        }
    }

    fn realtime(&mut self, report: &Report, told: &[Point]) {
        self.message(format_args!("REALTIME BEST {}", report.best_move()));
        if let Some(score) = report.score() {
            self.message(format_args!("REALTIME VAL {}", value::from_score(score)));
        }
        self.message(format_args!(
            "REALTIME PV {}",
            points(&report.lines[0].moves)
        ));
        for point in report
            .losing_moves
            .iter()
            .filter(|point| !told.contains(point))
        {
            self.message(format_args!("REALTIME LOSE {point}"));
        }
    }
}

fn eval(score: Score) -> String {
    match score {
        Score::Mate(plies @ 0..) => format!("+M{plies}"),
        Score::Mate(plies) => format!("-M{}", -plies),
        Score::Estimate(value) => value.to_string(),
    }
}
