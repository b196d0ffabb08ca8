//! Obeys commands, one at a time.

use std::io::{Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::command::Command;
use super::inbox::Inbox;
use super::info::Info;
use super::options::Options;
use super::output::Output;
use super::settings::{LARGEST_HASH_EXPONENT, Settings};
use super::stones::{Owner, Stones};
use super::thinking::Listener;
use crate::engine::Engine;
use crate::game::{Game, Point, Rule, Side, Size};
use crate::search::Report;

/// More would be a flood of messages before one move.
const MOST_NOTICES: usize = 16;

pub(super) struct Session {
    inbox: Inbox,
    output: Output,
    engine: Engine,
    settings: Settings,
    /// `None` before the first `START`.
    size: Option<Size>,
    stones: Stones,
    notices: Vec<String>,
    /// `END` interrupted a search: the requests still waiting are answered at once.
    is_ending: bool,
}

impl Session {
    pub fn new(
        options: Options,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
    ) -> Self {
        let mut engine = Engine::new();
        engine.set_seed(options.seed);
        Self {
            inbox: Inbox::open(input),
            output: Output::new(output),
            engine,
            settings: Settings::new(options.level),
            size: None,
            stones: Stones::default(),
            notices: options.notices,
            is_ending: false,
        }
    }

    /// Until `END`, the end of input, or closed output.
    pub fn run(mut self) {
        while !self.output.is_closed() {
            match self.inbox.next() {
                None | Some(Command::End) => break,
                Some(command) => {
                    if let Err(error) = self.obey(command) {
                        self.output.line(format_args!("ERROR {error}"));
                    }
                }
            }
        }
    }

    /// After an error nothing has changed.
    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Think { lines } => self.answer(self.stones.clone(), lines)?,
            Command::Board(stones) => self.answer(stones, 1)?,
            Command::Turn(point) => {
                let mut stones = self.stones.clone();
                stones.place(self.size()?, point, Owner::Opponent)?;
                self.answer(stones, 1)?;
            }
            Command::SetBoard(stones) => {
                stones.game(self.size()?, self.settings.rule)?;
                self.stones = stones;
            }
            Command::Takeback(point) => {
                self.size()?;
                ensure!(self.stones.remove(point), "there is no stone on {point}");
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.stones.place(self.size()?, point, Owner::Engine)?;
                self.output.line(point);
            }
            Command::Info(info) => self.set(info),
            Command::About => self.output.line(concat!(
                r#"name="Fivestone", version=""#,
                env!("CARGO_PKG_VERSION"),
                r#"", author="The Fivestone authors""#
            )),
            Command::ShowForbidden => self.show_forbidden()?,
            Command::ShowInfo => {
                self.settings.is_yixin = true;
                self.output.message("INFO MAX_THREAD_NUM 1");
                self.output
                    .message(format_args!("INFO MAX_HASH_SIZE {LARGEST_HASH_EXPONENT}"));
            }
            Command::ClearHash => self.engine.clear(),
            Command::Notice(notice) => {
                if self.notices.len() < MOST_NOTICES && !self.notices.contains(&notice) {
                    self.notices.push(notice);
                }
            }
            Command::Malformed(cause) => anyhow::bail!(cause),
            Command::Unknown(what) => self.output.line(format_args!("UNKNOWN {what}")),
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn size(&self) -> Result<Size> {
        self.size.context("there is no board yet: send START first")
    }

    fn start(&mut self, size: Size) {
        (self.size, self.stones) = (Some(size), Stones::default());
        self.settings.allowance.new_game();
        // Yixin-Board starts again before every position of the same analysis.
        if !self.settings.is_yixin {
            self.engine.clear();
        }
        self.output.line("OK");
    }

    fn set(&mut self, info: Info) {
        let settings = &mut self.settings;
        match info {
            Info::Limit(limit) => settings.allowance.apply(limit),
            Info::MaxMemory(bytes) => settings.max_memory = bytes,
            Info::HashBytes(bytes) => settings.hash_bytes = bytes,
            Info::AgainstHuman(is_human) => settings.against_human = is_human,
            Info::Rule(rule) => settings.rule = rule,
            Info::RuleTwo => {
                settings.rule = if settings.is_yixin {
                    Rule::Renju
                } else {
                    Rule::Freestyle
                }
            }
            Info::Level(level) => settings.level = Some(level),
            Info::Seed(seed) => self.engine.set_seed(Some(seed)),
            Info::ShowDetail(show) => settings.show_detail = show,
        }
    }

    /// Black's fouls, if it is Black's turn, whichever player that is.
    fn show_forbidden(&mut self) -> Result<()> {
        let (size, rule) = (self.size()?, self.settings.rule);
        let mut game = self.stones.game(size, rule)?;
        if game.to_move() == Side::White && game.stones().count().is_multiple_of(2) {
            game = self.stones.game_for(Owner::Opponent, size, rule)?;
        }
        let fouls = size.points().filter(|&point| game.is_forbidden(point));
        let listed: String = fouls
            .map(|Point { x, y }| format!("{x:02}{y:02}"))
            .collect();
        self.output.line(format_args!("FORBID {listed}."));
        Ok(())
    }

    /// Plays a move on `stones`, which become the board.
    fn answer(&mut self, mut stones: Stones, lines: usize) -> Result<()> {
        let started = Instant::now();
        let game = stones.game(self.size()?, self.settings.rule)?;
        ensure!(game.outcome().is_none(), "the board is full");
        let report = self.think(&game, lines)?;
        stones.place(game.size(), report.best_move(), Owner::Engine)?;
        self.stones = stones;
        for notice in std::mem::take(&mut self.notices) {
            self.output.message(notice);
        }
        if self.settings.show_detail {
            self.output.detail(&report);
        }
        self.output
            .summary(self.settings.level(), game.rule(), &report);
        self.output.line(report.best_move());
        self.settings.allowance.spend(started.elapsed());
        Ok(())
    }

    fn think(&mut self, game: &Game, lines: usize) -> Result<Report> {
        let (engine, settings) = (&mut self.engine, &self.settings);
        engine.set_level(settings.level());
        engine.set_lines(lines);
        engine.set_hash_bytes(settings.table_bytes());
        let mut limits = settings.allowance.limits();
        if self.is_ending {
            limits.turn = Some(Duration::ZERO);
        }
        let mut listener = Listener::new(
            &mut self.inbox,
            &mut self.output,
            settings.allowance,
            settings.show_detail,
        );
        let result = panic::catch_unwind(AssertUnwindSafe(|| {
            engine.think(game, &limits, &mut listener)
        }));
        self.is_ending |= listener.was_ended;
        match result {
            Ok(report) => Ok(report?),
            Err(_) => {
                engine.clear();
                self.notices.push(
                    "internal error: the search failed, so this move is only a legal one".into(),
                );
                Ok(Report::of_move(
                    last_resort(game).context("the board is full")?,
                    None,
                ))
            }
        }
    }
}

/// A move from the referee alone: a legal one beside the last stone if it can be.
fn last_resort(game: &Game) -> Option<Point> {
    let last = game
        .stones()
        .last()
        .map_or(game.size().centre(), |(point, _)| point);
    let nearest = game
        .legal_moves()
        .min_by_key(|point| point.x.abs_diff(last.x).max(point.y.abs_diff(last.y)));
    nearest.or_else(|| {
        game.size()
            .points()
            .find(|&point| game.stone(point).is_none())
    })
}
