//! The manager's side of the Gomocup protocol: one engine, for one game, on the clock.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow};

use super::answers::{
    AboutReply, has_points, is_error, is_suggestion, keyword, leading_points,
    reports_ignored_setting,
};
use super::limit_check::{IgnoredLimit, LimitCheck};
use super::memory::MemoryGauge;
use super::process::{Event, MAX_LINE_BYTES, Process, Stream};
use super::stopwatch::Stopwatch;
use super::transcript::Transcript;
use crate::arena::results::{Note, Reason};
use crate::arena::settings::{Clock, MAX_MS, Player};
use crate::formats::text;
use crate::rules::{Game, Point};

/// How often a wait is interrupted to check for an exit, too much memory and Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Some engines lose a command that comes the moment after their answer.
const DEFAULT_PAUSE: Duration = Duration::from_millis(20);
/// For an answer that an engine may never give.
const SHORT_WAIT: Duration = Duration::from_secs(2);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
const MAX_LINES_PER_ANSWER: u32 = 100_000;
/// Enough for a panic with a backtrace.
const STDERR_TAIL_LINES: usize = 50;
const MAX_QUOTE_LENGTH: usize = 200;

/// Why a game ends before the board decides it.
pub(super) enum Fault {
    /// With the detail in words.
    Loss(Reason, String),
    /// The engine rejects or ignores a setting, so the match has to stop.
    Fatal(Error),
}

impl Fault {
    pub fn new(reason: Reason, detail: impl ToString) -> Self {
        Self::Loss(reason, detail.to_string())
    }
}

impl From<IgnoredLimit> for Fault {
    fn from(error: IgnoredLimit) -> Self {
        Self::Fatal(error.into())
    }
}

pub(super) struct Connection<'a> {
    pub player: &'a Player,
    /// What to expect, until `start` has seen how it answers.
    pub about_reply: AboutReply,
    process: Process,
    /// Once this is set every wait ends in a hang, and the caller throws the game away.
    stop: &'a AtomicBool,
    stopwatch: &'a Stopwatch,
    clock: Clock<'a>,
    limit_check: LimitCheck<'a>,
    pause: Duration,
    asked_at: Instant,
    answered_at: Instant,
    memory_gauge: Option<MemoryGauge>,
    /// Whether `TURN` is enough, since it has had the whole position.
    knows_board: bool,
    /// What it has reported since the last question.
    note: Note,
    /// Its last line outside the protocol, which often explains a fault.
    last_stray_line: String,
    /// Its first `ERROR` line since the last question.
    first_error: Option<String>,
    stderr_tail: VecDeque<String>,
    is_fivestone: bool,
    /// Whether it has said something that might be its answer to `ABOUT`.
    has_sent_free_text: bool,
    /// Whether it answers `PLAY`, as far as is known.
    answers_play: bool,
    transcript: &'a Transcript,
}

impl<'a> Connection<'a> {
    pub fn launch(
        player: &'a Player,
        about_reply: AboutReply,
        stop: &'a AtomicBool,
        stopwatch: &'a Stopwatch,
        transcript: &'a Transcript,
    ) -> Result<Self> {
        let process = player
            .process_command()
            .and_then(|command| Ok(Process::spawn(command, stopwatch)?))
            .with_context(|| player.failure_to_start())?;
        Ok(Self {
            player,
            about_reply,
            process,
            stop,
            stopwatch,
            clock: Clock::new(&player.limits),
            limit_check: LimitCheck::new(player),
            pause: Duration::ZERO,
            asked_at: stopwatch.now(),
            answered_at: stopwatch.now(),
            memory_gauge: None,
            knows_board: false,
            note: Note::default(),
            last_stray_line: String::new(),
            first_error: None,
            stderr_tail: VecDeque::new(),
            is_fivestone: false,
            has_sent_free_text: false,
            answers_play: true,
            transcript,
        })
    }

    /// Tells it the board, the rule and its limits, off the clock.
    pub fn start(&mut self, game: &Game) -> Result<(), Fault> {
        let limits = &self.player.limits;
        let patience = Duration::from_millis(limits.patience);
        let command = match (game.size().width(), game.size().height()) {
            (width, height) if width == height => format!("START {width}\n"),
            (width, height) => format!("RECTSTART {width},{height}\n"),
        };
        let is_answer = |line: &str| matches!(&*keyword(line), "OK" | "ERROR" | "UNKNOWN");
        let (answer, _) = self.ask(command, patience, is_answer)?;
        if keyword(&answer) != "OK" {
            return Err(self.fault(Reason::Refusal, "it would not start"));
        }

        // An engine answers ABOUT only after it has dealt with the INFO lines.
        let rule = game.rule().code();
        let command = format!(
            "INFO rule {rule}\nINFO game_type 1\n{}ABOUT\n",
            limits.info_lines()
        );
        let expected = self.about_reply;
        let wait = match expected {
            AboutReply::Silent => SHORT_WAIT.min(patience),
            _ => patience,
        };
        self.has_sent_free_text = false;
        let about = match self.ask(command, wait, |line| expected.matches_line(line)) {
            Ok((about, _)) => about.to_ascii_lowercase(),
            Err(Fault::Loss(Reason::Hang, _)) => {
                self.about_reply = match self.has_sent_free_text {
                    true => AboutReply::FreeText,
                    false => AboutReply::Silent,
                };
                String::new()
            }
            Err(fault) => return Err(fault),
        };
        self.check_settings_accepted(!about.is_empty())?;
        self.is_fivestone = about.starts_with("name=\"fivestone");
        self.pause = match limits.pause {
            Some(pause) => Duration::from_millis(pause),
            None if self.is_fivestone => Duration::ZERO,
            None => DEFAULT_PAUSE,
        };
        self.memory_gauge = (limits.memory > 0).then(|| MemoryGauge::new(self.process.id()));
        self.last_stray_line.clear();
        Ok(())
    }

    /// Its next move, which may well be illegal.
    pub fn choose_move(&mut self, game: &Game) -> Result<(Point, Note), Fault> {
        let command = match game.moves().last() {
            None => "BEGIN\n".to_owned(),
            Some(last) if self.knows_board => format!("TURN {last}\n"),
            Some(_) => {
                let own = game.to_move().into();
                let field = |stone| if stone == own { 1 } else { 2 };
                let stones = game.stones();
                let stones = stones.map(|(point, stone)| format!("{point},{}\n", field(stone)));
                format!("BOARD\n{}DONE\n", stones.collect::<String>())
            }
        };
        self.knows_board = true;
        let answer = self.ask_on_the_clock(&command, has_points)?;
        let point = self.require_point(leading_points(&answer)[0])?;
        let mut note = self.note.clone();
        note.settle_line(game, point);
        if is_suggestion(&answer) {
            let wait = if self.answers_play {
                SHORT_WAIT
            } else {
                Duration::ZERO
            };
            self.answers_play = self
                .ask(format!("PLAY {point}\n"), wait, has_points)
                .is_ok();
        }
        Ok((point, note))
    }

    /// The stones that it adds in a Swap2 opening; none if it swaps.
    pub fn choose_opening(&mut self, game: &Game) -> Result<Vec<Point>, Fault> {
        let stones: String = game
            .moves()
            .iter()
            .map(|point| format!("{point}\n"))
            .collect();
        let is_answer = |line: &str| {
            has_points(line) || matches!(&*keyword(line), "SWAP" | "ERROR" | "UNKNOWN")
        };
        let answer = self.ask_on_the_clock(&format!("SWAP2BOARD\n{stones}DONE\n"), is_answer)?;
        match &*keyword(&answer) {
            "SWAP" => Ok(Vec::new()),
            "ERROR" | "UNKNOWN" => Err(self.fault(Reason::Refusal, "it would not play Swap2")),
            _ => leading_points(&answer)
                .into_iter()
                .map(|point| self.require_point(point))
                .collect(),
        }
    }

    /// Asks it to exit. Dropping the connection waits a moment for that, and then kills it.
    pub fn send_end(&mut self) {
        if self.process.is_input_open() {
            self.send("END\n".to_owned());
            self.process.close_input();
        }
    }

    pub fn stderr_tail(&self) -> Vec<String> {
        self.stderr_tail.iter().cloned().collect()
    }

    /// An `ERROR` after the settings rejects one of them, unless it is how `ABOUT` is answered.
    fn check_settings_accepted(&mut self, has_answered_about: bool) -> Result<(), Fault> {
        let Some(first_error) = self.first_error.take() else {
            return Ok(());
        };
        let is_repeated = |line: &str| line == first_error;
        if !has_answered_about
            && self
                .ask("ABOUT\n".to_owned(), SHORT_WAIT, is_repeated)
                .is_ok()
        {
            return Ok(());
        }
        Err(self.rejected_setting(&first_error))
    }

    fn require_point(&self, point: Option<Point>) -> Result<Point, Fault> {
        point.ok_or_else(|| self.fault(Reason::Illegal, "its answer is no point on the board"))
    }

    fn send(&self, command: String) {
        for line in command.lines() {
            self.transcript
                .add(self.stopwatch.now(), &self.player.name, Stream::Stdin, line);
        }
        self.process.send(command);
    }

    fn ask_on_the_clock(
        &mut self,
        command: &str,
        is_answer: fn(&str) -> bool,
    ) -> Result<String, Fault> {
        let (allowed, limit) = (self.clock.allowed().as_millis(), self.clock.limit());
        let shown = self.clock.time_left().as_millis().min(MAX_MS.into());
        let command = format!("INFO time_left {shown}\n{command}");
        let patience = limit + Duration::from_millis(self.player.limits.patience);
        let (mut answer, mut taken) =
            self.ask(command, patience, |line| is_answer(line) || is_error(line))?;
        if !is_answer(&answer) {
            // Other engines may report an error and then move, for as long as their time lasts.
            let wait = if self.is_fivestone {
                Duration::ZERO
            } else {
                limit
            };
            let refusal = format!("in place of a move it said: {}", excerpt(&answer));
            (answer, taken) =
                self.wait_for_answer(wait, is_answer)
                    .map_err(|fault| match fault {
                        Fault::Loss(Reason::Hang, _) => Fault::new(Reason::Refusal, refusal),
                        fault => fault,
                    })?;
        }
        self.note.ms = taken.as_millis() as u64;
        if taken > limit {
            let margin = limit.as_millis().saturating_sub(allowed);
            let detail = format!(
                "it took {} ms of {allowed} ms, with {margin} ms of margin left",
                self.note.ms
            );
            return Err(Fault::new(Reason::Late, detail));
        }
        self.clock.charge(taken);
        self.limit_check.check_time(&self.note)?;
        self.check_memory()?;
        Ok(answer)
    }

    /// Sends `command`, and returns the first line that `is_answer` with the time that it took.
    fn ask(
        &mut self,
        command: String,
        timeout: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<(String, Duration), Fault> {
        thread::sleep(
            self.pause
                .saturating_sub(self.stopwatch.since(self.answered_at)),
        );
        (self.note, self.first_error) = (Note::default(), None);
        self.asked_at = self.stopwatch.now();
        self.send(command);
        self.wait_for_answer(timeout, is_answer)
    }

    /// Reads until a line `is_answer`. `timeout` and the time returned count from the last question.
    fn wait_for_answer(
        &mut self,
        timeout: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<(String, Duration), Fault> {
        let (stopwatch, asked_at) = (self.stopwatch, self.asked_at);
        let waited = || stopwatch.since(asked_at);
        let mut next_check = POLL_INTERVAL.min(timeout);
        for _ in 0..MAX_LINES_PER_ANSWER {
            let event = loop {
                if waited() >= next_check {
                    self.check_memory()?;
                    next_check = timeout.min(waited() + POLL_INTERVAL);
                }
                match self.process.next(next_check.saturating_sub(waited())) {
                    _ if self.stop.load(Ordering::Relaxed) => return Err(self.hang()),
                    Some(event) => break event,
                    // A process that it started may be holding the pipes open.
                    None if self.process.exit_status().is_some() => break Event::Closed,
                    None if waited() >= timeout => return Err(self.hang()),
                    None => {}
                }
            };
            match event {
                Event::Line(_, _, line) if line.is_empty() => {}
                Event::Line(stream, arrived, line) => {
                    self.record_line(stream, arrived, &line)?;
                    // A line from before the question answers nothing.
                    if stream == Stream::Stdout && arrived >= asked_at && is_answer(&line) {
                        self.answered_at = arrived;
                        return Ok((line, arrived - asked_at));
                    }
                }
                Event::LineTooLong => {
                    let detail = format!("a line of over {} KiB", MAX_LINE_BYTES >> 10);
                    return Err(Fault::new(Reason::Flood, detail));
                }
                Event::Closed => return Err(self.crash()),
            }
        }
        let detail = format!("{MAX_LINES_PER_ANSWER} lines without an answer");
        Err(Fault::new(Reason::Flood, detail))
    }

    /// Logs a line and keeps what it tells. Fails if it shows that a setting is not obeyed.
    fn record_line(&mut self, stream: Stream, arrived: Instant, line: &str) -> Result<(), Fault> {
        self.transcript
            .add(arrived, &self.player.name, stream, line);
        match stream {
            Stream::Stderr => {
                self.stderr_tail.push_back(excerpt(line));
                if self.stderr_tail.len() > STDERR_TAIL_LINES {
                    self.stderr_tail.pop_front();
                }
            }
            _ if reports_ignored_setting(line) => return Err(self.rejected_setting(line)),
            _ if arrived < self.asked_at => return Ok(()),
            _ if is_error(line) => _ = self.first_error.get_or_insert_with(|| line.to_owned()),
            _ => self.has_sent_free_text |= AboutReply::FreeText.matches_line(line),
        }
        match &*keyword(line) {
            "MESSAGE" => self.note.read_message(line),
            "DEBUG" => {}
            _ => self.last_stray_line = excerpt(line),
        }
        Ok(self.limit_check.check_report(&self.note)?)
    }

    fn check_memory(&mut self) -> Result<(), Fault> {
        let limit = self.player.limits.memory;
        if let Some(used) = self.memory_gauge.as_mut().and_then(MemoryGauge::read)
            && used > limit + self.player.limits.memory_tolerance
        {
            let detail = format!("it used {used} MiB of {limit} MiB");
            return Err(Fault::new(Reason::Memory, detail));
        }
        Ok(())
    }

    fn rejected_setting(&self, line: &str) -> Fault {
        let (name, line) = (&self.player.name, excerpt(line));
        Fault::Fatal(anyhow!(
            "{name} does not take its settings: it said: {line}"
        ))
    }

    fn hang(&self) -> Fault {
        let waited = self.stopwatch.since(self.asked_at).as_millis();
        self.fault(Reason::Hang, &format!("no answer in {waited} ms"))
    }

    fn crash(&mut self) -> Fault {
        let status = self.process.kill();
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        self.fault(Reason::Crash, &status)
    }

    fn fault(&self, reason: Reason, detail: &str) -> Fault {
        match self.last_stray_line.as_str() {
            "" => Fault::new(reason, detail),
            words => Fault::new(reason, format!("{detail}; it last said: {words}")),
        }
    }
}

fn excerpt(line: &str) -> String {
    text::printable(line)
        .chars()
        .take(MAX_QUOTE_LENGTH)
        .collect()
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        self.send_end();
        let deadline = Instant::now() + TIME_TO_EXIT;
        while let Some(wait) = deadline.checked_duration_since(Instant::now())
            && !matches!(self.process.next(wait), None | Some(Event::Closed))
        {}
    }
}
