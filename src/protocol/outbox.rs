//! Writes lines to the manager.

use std::fmt::Display;
use std::io::Write;

use crate::rules::Point;

pub(super) struct Outbox {
    writer: Box<dyn Write>,
    is_closed: bool,
}

impl Outbox {
    pub fn new(writer: impl Write + 'static) -> Self {
        Self {
            writer: Box::new(writer),
            is_closed: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The line is written in one call, since a manager may take half a line for a whole one.
    pub fn line(&mut self, text: impl Display) {
        log::debug!("> {text}");
        let written = self.writer.write_all(format!("{text}\n").as_bytes());
        self.is_closed |= written.and_then(|()| self.writer.flush()).is_err();
    }

    pub fn message(&mut self, text: impl Display) {
        self.line(format_args!("MESSAGE {text}"));
    }
}

pub(super) fn join_points(points: &[Point]) -> String {
    let pairs: Vec<_> = points.iter().map(Point::to_string).collect();
    pairs.join(" ")
}
