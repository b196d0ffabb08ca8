//! The engine and its board. It runs the searches, and writes their answers.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::inbox::Inbox;
use super::listener::Listener;
use super::options::Options;
use super::outbox::{Outbox, join_points};
use super::settings::InfoSettings;
use super::stones::{Owner, Stones};
use crate::engine::levels::Level;
use crate::engine::search::{DrawTerms, Limits, Observer, Report, Score, StopWhen};
use crate::engine::{Engine, Swap2};
use crate::rules::{Game, MoveError, Outcome, Point, Side, Size};

pub(super) struct Responder {
    pub inbox: Inbox,
    pub outbox: Outbox,
    pub engine: Engine,
    pub settings: InfoSettings,
    /// `None` before the first `START`.
    pub size: Option<Size>,
    pub stones: Stones,
    /// Whose turn it is, as far as the commands show.
    pub mover: Owner,
    /// The moves that `YXBLOCK` has ruled out.
    pub excluded: BTreeSet<Point>,
    /// Messages to send before the next move.
    pub notices: Vec<String>,
    /// Whether `END` has interrupted a search. The requests still waiting are then answered at once.
    is_ending: bool,
}

impl Responder {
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
            outbox: Outbox::new(output),
            engine,
            settings: InfoSettings::new(options.level, options.messages),
            size: None,
            stones: Stones::default(),
            mover: Owner::Engine,
            excluded: BTreeSet::new(),
            notices: options.notices,
            is_ending: false,
        }
    }

    /// The level to play at. Only `master` can leave moves out.
    pub fn level(&self) -> Level {
        if self.excluded.is_empty() {
            self.settings.level()
        } else {
            Level::Master
        }
    }

    pub fn size(&self) -> Result<Size> {
        self.size.context("there is no board yet: send START first")
    }

    /// Searches the position of `stones`, and plays the best move. With `lines`, it is an analysis.
    pub fn answer(&mut self, stones: Stones, lines: Option<usize>) -> Result<()> {
        let game = stones.game(self.size()?, self.settings.rule)?;
        ensure!(game.outcome() != Some(&Outcome::Draw), "the board is full");
        let (level, draws) = match lines {
            // Only `master` has a score for more than one move.
            Some(_) => (Level::Master, DrawTerms::default()),
            None => (self.level(), self.settings.draw_terms(game.to_move())),
        };
        let report = self.think(level, lines.unwrap_or(1), |engine, limits, observer| {
            engine.set_draw_terms(draws);
            engine.think(&game, limits, observer)
        })?;
        self.play(stones, &game, level, report)
    }

    pub fn answer_swap2(&mut self, points: &[Point]) -> Result<()> {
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
                let stones = Stones::of_moves(points, Side::White);
                return self.play(stones, &game, level, Some(report));
            }
            Some(Swap2::Propose(points)) => (points, None),
            None if points.is_empty() => (game.size().points().take(3).collect(), None),
            Some(Swap2::Swap) | None => (points.to_vec(), Some("SWAP".into())),
        };
        (self.stones, self.mover) = (Stones::of_moves(&points, Side::Black), Owner::Opponent);
        self.send_notices();
        self.outbox
            .line(answer.unwrap_or_else(|| join_points(&points)));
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
        engine.set_against_person(settings.is_against_person());
        engine.exclude(self.excluded.iter().copied());
        engine.set_lines(lines);
        engine.set_draw_terms(DrawTerms::default());
        engine.set_threads(settings.threads());
        engine.set_hash_bytes(settings.hash_table_bytes());
        let mut limits = settings.limits.for_search();
        if self.is_ending {
            limits.turn = Some(Duration::ZERO);
        }
        let mut listener = Listener::new(&mut self.inbox, &mut self.outbox, settings, level);
        let answer =
            panic::catch_unwind(AssertUnwindSafe(|| search(engine, &limits, &mut listener)));
        engine.exclude([]);
        self.is_ending |= listener.was_ended;
        let answer = answer.ok().transpose()?;
        settings.limits.spend(started.elapsed());
        if answer.is_none() {
            self.recover_from_panic();
        }
        Ok(answer)
    }

    fn recover_from_panic(&mut self) {
        self.engine.clear();
        self.notices
            .push("internal error: a search failed, so this move may be a poor one".into());
    }

    /// Announces the report's move, or any legal one if the search failed. `stones` and that move
    /// become the board.
    pub fn play(
        &mut self,
        mut stones: Stones,
        game: &Game,
        level: Level,
        report: Option<Report>,
    ) -> Result<()> {
        let report = report
            .or_else(|| Some(Report::of_move(fallback_move(game)?, None)))
            .context("the board is full")?;
        stones.place(game.size(), report.best_move(), Owner::Engine)?;
        (self.stones, self.mover) = (stones, Owner::Opponent);
        self.send_summary(level, &report);
        self.outbox.line(report.best_move());
        if !matches!(report.score(), Some(Score::Mate(_))) {
            self.ponder(game.clone(), report.best_move());
        }
        Ok(())
    }

    pub fn send_summary(&mut self, level: Level, report: &Report) {
        self.send_notices();
        self.outbox
            .final_report(self.settings.style, level, self.settings.rule, report);
    }

    fn send_notices(&mut self) {
        for notice in std::mem::take(&mut self.notices) {
            self.outbox.message(notice);
        }
    }

    /// Searches the opponent's position until the next command, to fill the hash table for the reply.
    fn ponder(&mut self, mut game: Game, played: Point) {
        let is_wanted = self.settings.pondering
            && self.settings.level() == Level::Master
            && !self.outbox.is_closed();
        if is_wanted && game.play(played).is_ok() {
            self.engine.set_lines(1);
            let observer = &mut StopWhen(|| {
                self.inbox.receive(|_| {});
                self.inbox.is_stalled() || self.inbox.waiting().next().is_some()
            });
            let search = || self.engine.search(&game, &Limits::default(), observer);
            if panic::catch_unwind(AssertUnwindSafe(search)).is_err() {
                self.recover_from_panic();
            }
        }
    }
}

/// A move that needs no engine: the legal one nearest to the last stone, or else any empty point.
fn fallback_move(game: &Game) -> Option<Point> {
    let (size, last) = (game.size(), game.stones().last());
    let last = last.map_or(size.centre(), |(point, _)| point);
    let nearest = game.legal_moves().min_by_key(|point| point.distance(last));
    nearest.or_else(|| size.points().find(|&point| game.stone(point).is_none()))
}
