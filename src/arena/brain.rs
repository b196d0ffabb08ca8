//! The manager's side of the Gomocup protocol: one engine, for one game, on the clock.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::answers::{
    Introduction, has_points, is_error, is_suggestion, keyword, leading_points,
    tells_of_an_ignored_setting,
};
use super::clock::Clock;
use super::game_record::{Note, Reason};
use super::memory::Gauge;
use super::player::Player;
use super::process::{Event, LONGEST_LINE, Process};
use super::search_limits::SearchLimits;
use super::stopwatch::Stopwatch;
use super::terms::LONGEST_MS;
use super::transcript::{Stream, Transcript};
use crate::formats::text;
use crate::rules::{Game, Point};

/// How often a wait is broken to look at the engine's health and for Ctrl-C.
const TICK: Duration = Duration::from_millis(100);
/// Some engines lose a command that comes the moment after their answer.
const USUAL_PAUSE: Duration = Duration::from_millis(20);
/// For an answer that an engine may never give.
const SHORT_WAIT: Duration = Duration::from_secs(2);
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
const MAX_LINES_PER_ANSWER: u32 = 100_000;
/// Of its stderr: enough for a panic with a backtrace.
const TAIL_LINES: usize = 50;
const LONGEST_QUOTE: usize = 200;

/// Why a game ends before the board decides it.
pub(super) enum Fault {
    /// With the detail in words.
    Loss(Reason, String),
    /// No game of this engine would mean what the match says. The words follow its name.
    IgnoredTerms(String),
}

impl Fault {
    pub fn new(reason: Reason, detail: impl ToString) -> Self {
        Self::Loss(reason, detail.to_string())
    }

    fn ignored_limit(evidence: anyhow::Error) -> Self {
        Self::IgnoredTerms(format!(
            "{evidence}. Give it a turn-time= instead, and the limit only to the engines that obey it"
        ))
    }

    fn rejected_setting(line: &str) -> Self {
        Self::IgnoredTerms(format!(
            "does not take its settings: it said: {}",
            excerpt(line)
        ))
    }
}

pub(super) struct Brain<'a> {
    pub player: &'a Player,
    process: Process,
    /// Once this is set every wait ends in a hang, and the caller throws the game away.
    stop: &'a AtomicBool,
    stopwatch: &'a Stopwatch,
    clock: Clock<'a>,
    search_limits: SearchLimits,
    pause: Duration,
    asked: Instant,
    answered: Instant,
    gauge: Option<Gauge>,
    knows_board: bool,
    note: Note,
    /// Its last line outside the protocol, which often explains a fault.
    last_words: String,
    /// Its first `ERROR` line since the last question.
    objection: Option<String>,
    error_tail: VecDeque<String>,
    is_fivestone: bool,
    /// Whether it has said something that might be its answer to `ABOUT`.
    has_spoken: bool,
    /// Whether it answers `PLAY`, as far as is known.
    echoes: bool,
    transcript: &'a Transcript,
}

impl<'a> Brain<'a> {
    pub fn launch(
        player: &'a Player,
        stop: &'a AtomicBool,
        stopwatch: &'a Stopwatch,
        transcript: &'a Transcript,
    ) -> Result<Self> {
        let process = player
            .launcher()
            .and_then(|command| Ok(Process::spawn(command, stopwatch)?))
            .with_context(|| format!("cannot start {}", player.command.join(" ")))?;
        Ok(Self {
            player,
            process,
            stop,
            stopwatch,
            clock: Clock::new(&player.terms),
            search_limits: SearchLimits::new(&player.terms),
            pause: Duration::ZERO,
            asked: stopwatch.now(),
            answered: stopwatch.now(),
            gauge: None,
            knows_board: false,
            note: Note::default(),
            last_words: String::new(),
            objection: None,
            error_tail: VecDeque::new(),
            is_fivestone: false,
            has_spoken: false,
            echoes: true,
            transcript,
        })
    }

    /// Tells it the board, the rule and its terms, off the clock. Returns how it answered `ABOUT`.
    pub fn start(&mut self, game: &Game) -> Result<Introduction, Fault> {
        let terms = &self.player.terms;
        let patience = Duration::from_millis(terms.patience);
        let command = match (game.size().width(), game.size().height()) {
            (width, height) if width == height => format!("START {width}\n"),
            (width, height) => format!("RECTSTART {width},{height}\n"),
        };
        let is_verdict = |line: &str| matches!(&*keyword(line), "OK" | "ERROR" | "UNKNOWN");
        let (verdict, _) = self.ask(command, patience, is_verdict)?;
        if keyword(&verdict) != "OK" {
            return Err(self.fault(Reason::Refusal, "it would not start"));
        }

        // The answer to ABOUT shows that the engine has digested the INFO lines before it.
        let rule = game.rule().code();
        let command = format!(
            "INFO rule {rule}\nINFO game_type 1\n{}ABOUT\n",
            terms.info_lines()
        );
        let usual = self.player.introduction;
        let wait = if usual == Introduction::Silent {
            SHORT_WAIT.min(patience)
        } else {
            patience
        };
        self.has_spoken = false;
        let (about, introduction) = match self.ask(command, wait, |line| usual.is_answered_by(line))
        {
            Ok((about, _)) => (about.to_ascii_lowercase(), usual),
            Err(Fault::Loss(Reason::Hang, _)) => match self.has_spoken {
                true => (String::new(), Introduction::Informal),
                false => (String::new(), Introduction::Silent),
            },
            Err(fault) => return Err(fault),
        };
        self.check_objection(!about.is_empty())?;
        self.is_fivestone = about.starts_with("name=\"fivestone");
        self.pause = match terms.pause {
            Some(pause) => Duration::from_millis(pause),
            None if self.is_fivestone => Duration::ZERO,
            None => USUAL_PAUSE,
        };
        self.gauge = (terms.memory > 0).then(|| Gauge::new(self.process.id()));
        self.last_words.clear();
        Ok(introduction)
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
        let (point, note) = (self.on_a_board(leading_points(&answer)[0])?, self.note);
        if is_suggestion(&answer) {
            let wait = if self.echoes {
                SHORT_WAIT
            } else {
                Duration::ZERO
            };
            self.echoes = self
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
                .map(|point| self.on_a_board(point))
                .collect(),
        }
    }

    /// Asks it to exit. Dropping the brain waits a moment for that, and then kills it.
    pub fn dismiss(&mut self) {
        if self.process.is_listening() {
            self.send("END\n".to_owned());
            self.process.close_input();
        }
    }

    /// The last lines of its stderr.
    pub fn error_tail(&self) -> Vec<String> {
        self.error_tail.iter().cloned().collect()
    }

    /// An `ERROR` after the settings rejects one of them, unless it is how `ABOUT` is answered.
    fn check_objection(&mut self, is_introduced: bool) -> Result<(), Fault> {
        let Some(objection) = self.objection.take() else {
            return Ok(());
        };
        let is_the_same = |line: &str| line == objection;
        if !is_introduced
            && self
                .ask("ABOUT\n".to_owned(), SHORT_WAIT, is_the_same)
                .is_ok()
        {
            return Ok(());
        }
        Err(Fault::rejected_setting(&objection))
    }

    fn on_a_board(&self, point: Option<Point>) -> Result<Point, Fault> {
        point.ok_or_else(|| self.fault(Reason::Illegal, "its answer is no point on the board"))
    }

    fn send(&self, command: String) {
        for line in command.lines() {
            self.transcript
                .add(self.stopwatch.now(), &self.player.name, Stream::Input, line);
        }
        self.process.send(command);
    }

    fn ask_on_the_clock(
        &mut self,
        command: &str,
        is_answer: fn(&str) -> bool,
    ) -> Result<String, Fault> {
        let (allowed, limit) = (self.clock.allowed().as_millis(), self.clock.limit());
        let shown = self.clock.time_left().as_millis().min(LONGEST_MS.into());
        let command = format!("INFO time_left {shown}\n{command}");
        let patience = limit + Duration::from_millis(self.player.terms.patience);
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
            (answer, taken) = self.listen(wait, is_answer).map_err(|fault| match fault {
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
        self.search_limits
            .check_time(&self.note)
            .map_err(Fault::ignored_limit)?;
        self.check_memory()?;
        Ok(answer)
    }

    /// Sends `command`, and returns the first line that `is_answer` with the time that it took.
    fn ask(
        &mut self,
        command: String,
        patience: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<(String, Duration), Fault> {
        thread::sleep(
            self.pause
                .saturating_sub(self.stopwatch.since(self.answered)),
        );
        (self.note, self.objection) = (Note::default(), None);
        self.asked = self.stopwatch.now();
        self.send(command);
        self.listen(patience, is_answer)
    }

    /// `patience` and the time that is returned count from the last question.
    fn listen(
        &mut self,
        patience: Duration,
        is_answer: impl Fn(&str) -> bool,
    ) -> Result<(String, Duration), Fault> {
        let (stopwatch, asked) = (self.stopwatch, self.asked);
        let waited = || stopwatch.since(asked);
        let mut next_check = TICK.min(patience);
        for _ in 0..MAX_LINES_PER_ANSWER {
            let event = loop {
                if waited() >= next_check {
                    self.check_memory()?;
                    next_check = patience.min(waited() + TICK);
                }
                match self.process.next(next_check.saturating_sub(waited())) {
                    _ if self.stop.load(Ordering::Relaxed) => return Err(self.hang()),
                    Some(event) => break event,
                    // A process that it started may be holding the pipes open.
                    None if self.process.exit_status().is_some() => break Event::Closed,
                    None if waited() >= patience => return Err(self.hang()),
                    None => {}
                }
            };
            self.overhear(&event);
            self.search_limits
                .check_report(&self.note)
                .map_err(Fault::ignored_limit)?;
            match event {
                Event::Line(_, line) if tells_of_an_ignored_setting(&line) => {
                    return Err(Fault::rejected_setting(&line));
                }
                // A line from before the question answers nothing.
                Event::Line(arrived, line)
                    if arrived >= asked && !line.is_empty() && is_answer(&line) =>
                {
                    self.answered = arrived;
                    return Ok((line, arrived - asked));
                }
                Event::Line(..) | Event::ErrorLine(..) => {}
                Event::LineTooLong => {
                    let detail = format!("a line of over {} KiB", LONGEST_LINE >> 10);
                    return Err(Fault::new(Reason::Flood, detail));
                }
                Event::Closed => return Err(self.crash()),
            }
        }
        let detail = format!("{MAX_LINES_PER_ANSWER} lines without an answer");
        Err(Fault::new(Reason::Flood, detail))
    }

    fn overhear(&mut self, event: &Event) {
        let (stream, arrived, line) = match event {
            Event::Line(arrived, line) if !line.is_empty() => (Stream::Output, *arrived, line),
            Event::ErrorLine(arrived, line) if !line.is_empty() => (Stream::Error, *arrived, line),
            _ => return,
        };
        self.transcript
            .add(arrived, &self.player.name, stream, line);
        match stream {
            Stream::Error => {
                self.error_tail.push_back(excerpt(line));
                if self.error_tail.len() > TAIL_LINES {
                    self.error_tail.pop_front();
                }
            }
            _ if arrived < self.asked => return,
            _ if is_error(line) => _ = self.objection.get_or_insert_with(|| line.clone()),
            _ => self.has_spoken |= Introduction::Informal.is_answered_by(line),
        }
        match &*keyword(line) {
            "MESSAGE" => self.note.listen(line),
            "DEBUG" => {}
            _ => self.last_words = excerpt(line),
        }
    }

    fn check_memory(&mut self) -> Result<(), Fault> {
        let limit = self.player.terms.memory;
        let used = self.gauge.as_mut().and_then(Gauge::read).unwrap_or(0);
        if used > limit + self.player.terms.memory_tolerance {
            let detail = format!("it used {used} MiB of {limit} MiB");
            return Err(Fault::new(Reason::Memory, detail));
        }
        Ok(())
    }

    fn hang(&self) -> Fault {
        let waited = self.stopwatch.since(self.asked).as_millis();
        self.fault(Reason::Hang, &format!("no answer in {waited} ms"))
    }

    fn crash(&mut self) -> Fault {
        let status = self.process.kill();
        let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
        self.fault(Reason::Crash, &status)
    }

    fn fault(&self, reason: Reason, detail: &str) -> Fault {
        match self.last_words.as_str() {
            "" => Fault::new(reason, detail),
            words => Fault::new(reason, format!("{detail}; it last said: {words}")),
        }
    }
}

fn excerpt(line: &str) -> String {
    text::printable(line).chars().take(LONGEST_QUOTE).collect()
}

impl Drop for Brain<'_> {
    fn drop(&mut self) {
        self.dismiss();
        let deadline = Instant::now() + TIME_TO_EXIT;
        while let Some(wait) = deadline.checked_duration_since(Instant::now())
            && !matches!(self.process.next(wait), None | Some(Event::Closed))
        {}
    }
}
