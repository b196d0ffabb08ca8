//! Obeys commands, one at a time.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::command::Command;
use super::inbox::Inbox;
use super::info::Info;
use super::options::Options;
use super::output::{self, Output};
use super::settings::{InfoSettings, LARGEST_HASH_EXPONENT};
use super::stones::{Owner, Stones};
use super::thinking::{Listener, Ponderer};
use crate::engine::levels::Level;
use crate::engine::search::{Limits, Observer, Report, Score};
use crate::engine::{Engine, MAX_THREADS, Swap2};
use crate::rules::{Game, MoveError, Point, Rule, Side, Size};

/// More would be a flood of messages before one move.
const MAX_NOTICES: usize = 16;

pub(super) struct CommandLoop {
    inbox: Inbox,
    pub output: Output,
    engine: Engine,
    pub settings: InfoSettings,
    /// `None` before the first `START`.
    size: Option<Size>,
    pub stones: Stones,
    /// Whose turn it is, as far as the commands show.
    mover: Owner,
    /// The moves that `YXBLOCK` has ruled out.
    blocked: BTreeSet<Point>,
    notices: Vec<String>,
    /// `END` interrupted a search: the requests still waiting are answered at once.
    is_ending: bool,
}

impl CommandLoop {
    pub fn new(
        options: Options,
        input: impl Read + Send + 'static,
        output: impl Write + 'static,
    ) -> Self {
        let mut engine = Engine::new();
        engine.set_seed(options.seed);
        if let Some(weights) = options.weights {
            engine.set_weights(weights);
        }
        Self {
            inbox: Inbox::open(input),
            output: Output::new(output),
            engine,
            settings: InfoSettings::new(options.level, options.messages),
            size: None,
            stones: Stones::default(),
            mover: Owner::Engine,
            blocked: BTreeSet::new(),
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
            // Yixin-Board gives width and height, but its points are row and column.
            Command::Start(size) if self.settings.is_yixin => self.start(size.transposed()),
            Command::Start(size) | Command::RectangularStart(size) => self.start(size),
            Command::Restart => self.start(self.size()?),
            Command::Begin => self.answer(self.stones.clone(), self.level(), 1)?,
            // Only `master` has a score for more than one move.
            Command::BestLines(lines) => self.answer(self.stones.clone(), Level::Master, lines)?,
            Command::Board(stones) => self.answer(stones, self.level(), 1)?,
            Command::Turn(point) => {
                let mut stones = self.stones.clone();
                stones.place(self.size()?, point, Owner::Opponent)?;
                self.answer(stones, self.level(), 1)?;
            }
            Command::SetBoard(stones) => {
                stones.game(self.size()?, self.settings.rule)?;
                (self.stones, self.mover) = (stones, Owner::Engine);
            }
            Command::Swap2(points) => self.swap2(&points)?,
            Command::Yixin(search) => self.answer_yixin(search)?,
            Command::Block(points) => self.blocked.extend(points),
            Command::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Command::UnblockAll => self.blocked.clear(),
            Command::Takeback(point) => {
                self.size()?;
                let owner = self
                    .stones
                    .remove(point)
                    .with_context(|| format!("there is no stone on {point}"))?;
                if owner != Owner::Nobody {
                    self.mover = owner;
                }
                self.output.line("OK");
            }
            Command::Play(point) => {
                self.stones.place(self.size()?, point, Owner::Engine)?;
                self.mover = Owner::Opponent;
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
                let threads = std::thread::available_parallelism().map_or(1, usize::from);
                self.output.message(format_args!(
                    "INFO MAX_THREAD_NUM {}",
                    threads.min(MAX_THREADS)
                ));
                self.output
                    .message(format_args!("INFO MAX_HASH_SIZE {LARGEST_HASH_EXPONENT}"));
            }
            Command::ClearHash => self.engine.clear(),
            Command::Notice(notice) => {
                if self.notices.len() < MAX_NOTICES && !self.notices.contains(&notice) {
                    self.notices.push(notice);
                }
            }
            Command::Malformed(cause) => anyhow::bail!(cause),
            Command::Unknown(what) => self.output.line(format_args!("UNKNOWN {what}")),
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    /// Only `master` can leave moves out.
    pub fn level(&self) -> Level {
        if self.blocked.is_empty() {
            self.settings.level()
        } else {
            Level::Master
        }
    }

    pub fn size(&self) -> Result<Size> {
        self.size.context("there is no board yet: send START first")
    }

    fn start(&mut self, size: Size) {
        (self.size, self.stones, self.mover) = (Some(size), Stones::default(), Owner::Engine);
        self.settings.manager_limits.new_game();
        // Yixin-Board starts again before every position of the same analysis.
        if !self.settings.is_yixin {
            self.engine.clear();
        }
        self.output.line("OK");
    }

    fn set(&mut self, info: Info) {
        let settings = &mut self.settings;
        match info {
            Info::Limit(limit) => settings.manager_limits.apply(limit),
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
            Info::Threads(threads) => settings.threads = threads,
            Info::Pondering(is_on) => settings.pondering = is_on,
            Info::ShowDetail(bits) => settings.style.show_detail = bits,
            #[cfg(feature = "tune")]
            Info::Tunable(place, value) => crate::engine::search::tunable::ALL[place].set(value),
            Info::Messages(messages) => settings.style.messages = messages,
        }
    }

    /// Black's fouls, if it is Black's turn, whichever player that is.
    fn show_forbidden(&mut self) -> Result<()> {
        let (size, rule) = (self.size()?, self.settings.rule);
        let game = self.stones.game_for(self.mover, size, rule)?;
        let fouls = size.points().filter(|&point| game.is_forbidden(point));
        let listed: String = fouls
            .map(|Point { x, y }| format!("{x:02}{y:02}"))
            .collect();
        self.output.line(format_args!("FORBID {listed}."));
        Ok(())
    }

    /// Plays a move on `stones`, which become the board.
    fn answer(&mut self, stones: Stones, level: Level, lines: usize) -> Result<()> {
        let game = stones.game(self.size()?, self.settings.rule)?;
        ensure!(game.outcome().is_none(), "the board is full");
        let report = self.think(level, lines, |engine, limits, observer| {
            engine.think(&game, limits, observer)
        })?;
        self.play(stones, &game, level, report)
    }

    fn swap2(&mut self, points: &[Point]) -> Result<()> {
        ensure!(
            matches!(points.len(), 0 | 3 | 5),
            "SWAP2BOARD takes 0, 3 or 5 stones, not {}",
            points.len()
        );
        let game = Game::from_moves(self.size()?, self.settings.rule, points)?;
        let level = self.level();
        let choice = self.think(level, 1, |engine, limits, observer| {
            engine.swap2(&game, limits, observer)
        })?;
        let (points, answer) = match choice {
            Some(Swap2::Play(report)) => {
                return self.play(
                    Stones::of_moves(points, Side::White),
                    &game,
                    level,
                    Some(report),
                );
            }
            Some(Swap2::Propose(points)) => (points, None),
            None if points.is_empty() => (game.size().points().take(3).collect(), None),
            Some(Swap2::Swap) | None => (points.to_vec(), Some("SWAP".into())),
        };
        (self.stones, self.mover) = (Stones::of_moves(&points, Side::Black), Owner::Opponent);
        self.give_notices();
        self.output
            .line(answer.unwrap_or_else(|| output::points(&points)));
        Ok(())
    }

    /// Runs a search under the settings, listening to the manager. `None` if it panicked.
    pub fn think<Answer>(
        &mut self,
        level: Level,
        lines: usize,
        search: impl FnOnce(&mut Engine, &Limits, &mut dyn Observer) -> Result<Answer, MoveError>,
    ) -> Result<Option<Answer>, MoveError> {
        let started = Instant::now();
        let (engine, settings) = (&mut self.engine, &mut self.settings);
        engine.set_level(level);
        engine.exclude(self.blocked.iter().copied());
        engine.set_lines(lines);
        engine.set_threads(settings.threads());
        engine.set_hash_bytes(settings.table_bytes());
        let mut limits = settings.manager_limits.limits();
        if self.is_ending {
            limits.turn = Some(Duration::ZERO);
        }
        let mut listener = Listener::new(&mut self.inbox, &mut self.output, settings, level);
        let answer =
            panic::catch_unwind(AssertUnwindSafe(|| search(engine, &limits, &mut listener)));
        engine.exclude([]);
        self.is_ending |= listener.was_ended;
        let answer = answer.ok().transpose()?;
        settings.manager_limits.spend(started.elapsed());
        if answer.is_none() {
            self.recover();
        }
        Ok(answer)
    }

    fn recover(&mut self) {
        self.engine.clear();
        self.notices
            .push("internal error: a search failed, so this move may be a poor one".into());
    }

    /// Announces the report's move, or any legal one if there is no report.
    pub fn play(
        &mut self,
        mut stones: Stones,
        game: &Game,
        level: Level,
        report: Option<Report>,
    ) -> Result<()> {
        let report = report
            .or_else(|| Some(Report::of_move(last_resort(game)?, None)))
            .context("the board is full")?;
        stones.place(game.size(), report.best_move(), Owner::Engine)?;
        (self.stones, self.mover) = (stones, Owner::Opponent);
        self.conclude(level, &report);
        self.output.line(report.best_move());
        if !matches!(report.score(), Some(Score::Mate(_))) {
            self.ponder(game.clone(), report.best_move());
        }
        Ok(())
    }

    pub fn conclude(&mut self, level: Level, report: &Report) {
        self.give_notices();
        self.output
            .conclusion(self.settings.style, level, self.settings.rule, report);
    }

    fn give_notices(&mut self) {
        for notice in std::mem::take(&mut self.notices) {
            self.output.message(notice);
        }
    }

    /// Searches the opponent's position until the next command, which fills the table for the reply.
    fn ponder(&mut self, mut game: Game, played: Point) {
        let is_wanted = self.settings.pondering
            && self.settings.level() == Level::Master
            && !self.output.is_closed();
        if is_wanted && game.play(played).is_ok() {
            self.engine.set_lines(1);
            let search = || {
                self.engine
                    .think(&game, &Limits::default(), &mut Ponderer(&mut self.inbox))
            };
            if panic::catch_unwind(AssertUnwindSafe(search)).is_err() {
                self.recover();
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
    let nearest = game.legal_moves().min_by_key(|point| point.distance(last));
    nearest.or_else(|| {
        game.size()
            .points()
            .find(|&point| game.stone(point).is_none())
    })
}
