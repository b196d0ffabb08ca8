//! A progress bar. Where stderr is no terminal, a line now and then takes its place.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output;

const LINE_INTERVAL: Duration = Duration::from_secs(20);

pub(super) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    next_line: Instant,
}

impl Progress {
    pub fn new(total: usize, done: usize, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
        let bar = ProgressBar::new(total as u64)
            .with_style(style.expect("the template is valid"))
            .with_position(done as u64);
        bar.reset_eta();
        bar.tick();
        Self {
            bar,
            unit,
            next_line: Instant::now(),
        }
    }

    pub fn print_above(&self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.bar.suspend(|| output::remark(line));
        }
    }

    pub fn advance(&mut self, status: String) {
        self.bar.inc(1);
        if self.bar.is_hidden() && Instant::now() >= self.next_line {
            let (done, total) = (self.bar.position(), self.bar.length().unwrap_or_default());
            output::remark(format_args!("{done} of {total} {}: {status}", self.unit));
            self.next_line = Instant::now() + LINE_INTERVAL;
        }
        self.bar.set_message(status);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
