//! Obeys commands, one at a time.

use std::io::{Read, Write};

use anyhow::{Context, Result};

use super::command::ManagerCommand;
use super::info::Info;
use super::options::Options;
use super::responder::Responder;
use super::settings::MAX_HASH_EXPONENT;
use super::stones::{Owner, Stones};
use crate::engine::MAX_THREADS;
use crate::rules::{Point, Rule, Size};

/// More would be a flood of messages before one move.
const MAX_NOTICES: usize = 16;

/// Runs until `END`, the end of input, or closed output.
pub(super) fn run(
    options: Options,
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
) {
    let mut responder = Responder::new(options, input, output);
    while !responder.outbox.is_closed()
        && let Some(command) = responder.inbox.next()
        && !matches!(command, ManagerCommand::End)
    {
        if let Err(error) = responder.obey(command) {
            responder.outbox.line(format_args!("ERROR {error}"));
        }
    }
}

impl Responder {
    /// After an error nothing has changed.
    fn obey(&mut self, command: ManagerCommand) -> Result<()> {
        match command {
            // Yixin-Board gives width and height, but its points are row and column.
            ManagerCommand::Start(size) if self.settings.is_yixin => self.start(size.transposed()),
            ManagerCommand::Start(size) | ManagerCommand::RectangularStart(size) => {
                self.start(size)
            }
            ManagerCommand::Restart => self.start(self.size()?),
            ManagerCommand::Begin => self.answer(self.stones.clone(), None)?,
            ManagerCommand::BestLines(lines) => self.answer(self.stones.clone(), Some(lines))?,
            ManagerCommand::Board(stones) => self.answer(stones, None)?,
            ManagerCommand::Turn(point) => {
                let mut stones = self.stones.clone();
                stones.place(self.size()?, point, Owner::Opponent)?;
                self.answer(stones, None)?;
            }
            ManagerCommand::SetBoard(stones) => {
                stones.game(self.size()?, self.settings.rule)?;
                (self.stones, self.mover) = (stones, Owner::Engine);
            }
            ManagerCommand::Swap2(points) => self.answer_swap2(&points)?,
            ManagerCommand::Yixin(search) => self.answer_yixin(search)?,
            ManagerCommand::Exclude(points) => self.excluded.extend(points),
            ManagerCommand::Include(points) => {
                self.excluded.retain(|point| !points.contains(point))
            }
            ManagerCommand::IncludeAll => self.excluded.clear(),
            ManagerCommand::Takeback(point) => {
                self.size()?;
                let owner = self.stones.remove(point);
                let owner = owner.with_context(|| format!("there is no stone on {point}"))?;
                if owner != Owner::Nobody {
                    self.mover = owner;
                }
                self.outbox.line("OK");
            }
            ManagerCommand::Play(point) => {
                self.stones.place(self.size()?, point, Owner::Engine)?;
                self.mover = Owner::Opponent;
                self.outbox.line(point);
            }
            ManagerCommand::Info(info) => self.apply_info(info),
            ManagerCommand::About => self.outbox.line(concat!(
                r#"name="Fivestone", version=""#,
                env!("CARGO_PKG_VERSION"),
                r#"", author="The Fivestone authors""#
            )),
            ManagerCommand::ShowForbidden => self.show_forbidden()?,
            ManagerCommand::ShowInfo => self.show_info(),
            ManagerCommand::ClearHash => self.engine.clear(),
            ManagerCommand::Notice(notice) => {
                if self.notices.len() < MAX_NOTICES && !self.notices.contains(&notice) {
                    self.notices.push(notice);
                }
            }
            ManagerCommand::Malformed(cause) => anyhow::bail!(cause),
            ManagerCommand::Unknown(what) => self.outbox.line(format_args!("UNKNOWN {what}")),
            ManagerCommand::Stop | ManagerCommand::End => {}
        }
        Ok(())
    }

    fn start(&mut self, size: Size) {
        (self.size, self.stones, self.mover) = (Some(size), Stones::default(), Owner::Engine);
        self.settings.limits.new_game();
        // Yixin-Board sends `START` before every position of an analysis, so its table is kept.
        if !self.settings.is_yixin {
            self.engine.clear();
        }
        self.outbox.line("OK");
    }

    fn apply_info(&mut self, info: Info) {
        let settings = &mut self.settings;
        match info {
            Info::Limit(limit) => settings.limits.apply(limit),
            Info::MaxMemory(bytes) => settings.max_memory = bytes,
            Info::HashBytes(bytes) => settings.hash_bytes = bytes,
            Info::AgainstHuman(is_human) => settings.against_human = Some(is_human),
            Info::Rule(rule) => settings.rule = rule,
            Info::RuleTwo if settings.is_yixin => settings.rule = Rule::Renju,
            Info::RuleTwo => settings.rule = Rule::Freestyle,
            Info::Level(level) => settings.level = Some(level),
            Info::Seed(seed) => self.engine.set_seed(Some(seed)),
            Info::Threads(threads) => settings.threads = threads,
            Info::Pondering(is_on) => settings.pondering = is_on,
            Info::Contempt(contempt) => settings.contempt = Some(contempt),
            Info::DrawAfter(stones) => settings.draw_after = Some(stones),
            Info::ShowDetail(bits) => settings.style.show_detail = bits,
            #[cfg(feature = "tune")]
            Info::Tunable(index, value) => crate::engine::search::tunable::ALL[index].set(value),
            Info::MessageFormat(messages) => settings.style.messages = messages,
        }
    }

    /// Only Yixin-Board asks for this, which is how it is recognised.
    fn show_info(&mut self) {
        self.settings.is_yixin = true;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (threads, outbox) = (cores.min(MAX_THREADS), &mut self.outbox);
        outbox.message(format_args!("INFO MAX_THREAD_NUM {threads}"));
        outbox.message(format_args!("INFO MAX_HASH_SIZE {MAX_HASH_EXPONENT}"));
    }

    /// Lists the points forbidden to the side to move, whether that is the engine or its opponent.
    fn show_forbidden(&mut self) -> Result<()> {
        let (size, rule) = (self.size()?, self.settings.rule);
        let game = self.stones.game_for(self.mover, size, rule)?;
        let fouls = size.points().filter(|&point| game.is_forbidden(point));
        let listed: String = fouls
            .map(|Point { x, y }| format!("{x:02}{y:02}"))
            .collect();
        self.outbox.line(format_args!("FORBID {listed}."));
        Ok(())
    }
}
