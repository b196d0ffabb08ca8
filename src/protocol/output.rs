//! The lines that the engine writes.

use std::fmt::Display;
use std::io::Write;

use crate::engine::levels::Level;
use crate::engine::search::{Report, Score};
use crate::rules::{Point, Rule};

pub(super) struct Output {
    writer: Box<dyn Write>,
    is_closed: bool,
}

impl Output {
    pub fn new(writer: impl Write + 'static) -> Self {
        Self {
            writer: Box::new(writer),
            is_closed: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// In one call, since a manager may take half a line for a whole one.
    pub fn line(&mut self, text: impl Display) {
        log::debug!("> {text}");
        let written = self.writer.write_all(format!("{text}\n").as_bytes());
        self.is_closed |= written.and_then(|()| self.writer.flush()).is_err();
    }

    pub fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }

    /// The `MESSAGE` before a move, after one for each line if there are several.
    pub fn summary(&mut self, level: Level, rule: Rule, report: &Report) {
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

    /// Yixin-Board's live analysis. Other managers would take these lines for a bad move.
    pub fn detail(&mut self, report: &Report) {
        for (index, line) in report.lines.iter().enumerate() {
            let Some(score) = line.score else { continue };
            self.line(format_args!("INFO PV {index}"));
            self.line(format_args!("INFO NUMPV {}", report.lines.len()));
            self.line(format_args!("INFO DEPTH {}", report.depth.unwrap_or(1)));
            match score {
                Score::Mate(plies @ 0..) => self.line(format_args!("INFO EVAL +M{plies}")),
                Score::Mate(plies) => self.line(format_args!("INFO EVAL -M{}", -plies)),
                Score::Estimate(value) => self.line(format_args!("INFO EVAL {value}")),
            }
            self.line(format_args!("INFO WINRATE {:.2}", score.winning_chance()));
            self.line(format_args!("INFO BESTLINE {}", points(&line.moves)));
            self.line("INFO PV DONE");
        }
        self.message(format_args!("REALTIME BEST {}", report.best_move()));
    }
}

pub(super) fn points(points: &[Point]) -> String {
    points
        .iter()
        .map(Point::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}
