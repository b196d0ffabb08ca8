//! Listens to the manager while a search runs.

use std::time::{Duration, Instant};

use super::command::Command;
use super::inbox::Inbox;
use super::info::{Info, Limit};
use super::narration::Style;
use super::output::Output;
use super::settings::{InfoSettings, ManagerLimits};
use crate::engine::levels::Level;
use crate::engine::search::{Control, Limits, Observer, Report};
use crate::rules::Point;

/// Analysis programs ask for "no limit" with numbers beyond these.
const ENDLESS_TIME: Duration = Duration::from_secs(30 * 60);
const ENDLESS_DEPTH: u32 = 60;
const ENDLESS_NODES: u64 = 1_000_000_000;

pub(super) struct Listener<'a> {
    inbox: &'a mut Inbox,
    output: &'a mut Output,
    /// A copy: each `INFO` also stays in the inbox, and changes the settings when its turn comes.
    manager_limits: ManagerLimits,
    style: Style,
    /// The losing moves that have been named.
    told: Vec<Point>,
    /// Whether the level has a time cap of its own.
    is_capped: bool,
    started: Instant,
    /// Whether `END` came during the search.
    pub was_ended: bool,
}

impl<'a> Listener<'a> {
    pub fn new(
        inbox: &'a mut Inbox,
        output: &'a mut Output,
        settings: &InfoSettings,
        level: Level,
    ) -> Self {
        inbox.begin_search();
        Self {
            inbox,
            output,
            manager_limits: settings.manager_limits,
            style: settings.style,
            told: Vec::new(),
            is_capped: level != Level::Master,
            started: Instant::now(),
            was_ended: false,
        }
    }
}

fn is_endless(limits: &Limits) -> bool {
    [limits.turn, limits.clock]
        .into_iter()
        .flatten()
        .all(|time| time > ENDLESS_TIME)
        && limits.depth.is_none_or(|depth| depth > ENDLESS_DEPTH)
        && limits.nodes.is_none_or(|nodes| nodes >= ENDLESS_NODES)
}

impl Observer for Listener<'_> {
    fn progress(&mut self, report: &Report) {
        self.output.progress(self.style, report, &self.told);
        self.told.clone_from(&report.losing_moves);
    }

    fn poll(&mut self) -> Control {
        let before = self.manager_limits.limits();
        let mut stop = self.output.is_closed();
        self.inbox.receive(|command| match *command {
            Command::End => self.was_ended = true,
            Command::Stop | Command::Info(Info::Limit(Limit::Turn(Duration::ZERO))) => stop = true,
            Command::Info(Info::Limit(Limit::TimeLeft(time))) if time.is_zero() => stop = true,
            Command::Info(Info::Limit(Limit::TimeLeft(time))) => {
                self.manager_limits
                    .apply(Limit::TimeLeft(time + self.started.elapsed()));
            }
            Command::Info(Info::Limit(limit)) => self.manager_limits.apply(limit),
            _ => {}
        });
        let limits = self.manager_limits.limits();
        let is_stop = |command: &Command| matches!(command, Command::Stop);
        stop |= self
            .inbox
            .waiting()
            .take_while(|command| !command.starts_a_search())
            .any(is_stop);
        // A search without limits must end with the input, since nothing else would end it.
        stop |= is_endless(&limits)
            && !(self.is_capped && limits.turn.is_some())
            && (self.inbox.is_exhausted()
                || self
                    .inbox
                    .waiting()
                    .any(|command| matches!(command, Command::End | Command::Stop)));
        match () {
            () if stop || self.was_ended => Control::Stop,
            () if limits != before => Control::Limit(limits),
            () => Control::Continue,
        }
    }
}

/// Ends a search on the opponent's time as soon as there is anything else to do.
pub(super) struct Ponderer<'a>(pub &'a mut Inbox);

impl Observer for Ponderer<'_> {
    fn poll(&mut self) -> Control {
        self.0.receive(|_| {});
        let is_wanted = self.0.is_exhausted() || self.0.waiting().next().is_some();
        Control::stop_if(is_wanted)
    }
}
