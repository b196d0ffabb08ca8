//! What was said in one game, by the arena and by both engines.

use std::cell::RefCell;
use std::fmt::Write;
use std::time::Instant;

use super::process::Stream;
use crate::formats::text::printable;

const MAX_MIB: usize = 4;

pub(super) struct Transcript {
    started: Instant,
    /// `None` if no log is written.
    text: Option<RefCell<String>>,
}

impl Transcript {
    pub fn new(started: Instant, is_kept: bool) -> Self {
        Self {
            started,
            text: is_kept.then(RefCell::default),
        }
    }

    pub fn add(&self, time: Instant, name: &str, stream: Stream, line: &str) {
        let sign = ['<', '>', '!'][stream as usize];
        log::debug!("{name} {sign} {line:?}");
        let is_full = |text: &String| text.len() > MAX_MIB << 20;
        if let Some(mut text) = self.text.as_ref().map(RefCell::borrow_mut)
            && !is_full(&text)
        {
            let seconds = (time - self.started).as_secs_f64();
            writeln!(text, "{seconds:8.3} {name} {sign} {}", printable(line)).ok();
            if is_full(&text) {
                writeln!(text, "The rest is past the limit of {MAX_MIB} MiB.").ok();
            }
        }
    }

    pub fn into_text(self) -> String {
        self.text.map(RefCell::into_inner).unwrap_or_default()
    }
}
