//! Listens to the manager while a search runs.

use std::time::{Duration, Instant};

use super::command::ManagerCommand;
use super::inbox::Inbox;
use super::info::{Info, Limit};
use super::outbox::Outbox;
use super::search_messages::MessageStyle;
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
    outbox: &'a mut Outbox,
    /// A copy: each `INFO` also stays in the inbox, and changes the settings when its turn comes.
    limits: ManagerLimits,
    style: MessageStyle,
    /// The losing moves that the manager has been told of.
    known_losses: Vec<Point>,
    /// Whether the level has a time cap of its own.
    is_capped: bool,
    started: Instant,
    /// Whether `END` came during the search.
    pub was_ended: bool,
}

impl<'a> Listener<'a> {
    pub fn new(
        inbox: &'a mut Inbox,
        outbox: &'a mut Outbox,
        settings: &InfoSettings,
        level: Level,
    ) -> Self {
        inbox.begin_search();
        Self {
            inbox,
            outbox,
            limits: settings.limits,
            style: settings.style,
            known_losses: Vec::new(),
            is_capped: level != Level::Master,
            started: Instant::now(),
            was_ended: false,
        }
    }
}

fn is_endless(limits: &Limits) -> bool {
    let mut times = [limits.turn, limits.clock].into_iter().flatten();
    times.all(|time| time > ENDLESS_TIME)
        && limits.depth.is_none_or(|depth| depth > ENDLESS_DEPTH)
        && limits.nodes.is_none_or(|nodes| nodes >= ENDLESS_NODES)
}

impl Observer for Listener<'_> {
    fn progress(&mut self, report: &Report) {
        self.outbox.progress(self.style, report, &self.known_losses);
        self.known_losses.clone_from(&report.losing_moves);
    }

    fn poll(&mut self) -> Control {
        let before = self.limits.for_search();
        let mut stop = self.outbox.is_closed();
        self.inbox.receive(|command| match *command {
            ManagerCommand::End => self.was_ended = true,
            ManagerCommand::Stop => stop = true,
            ManagerCommand::Info(Info::Limit(limit)) => match limit {
                Limit::Turn(Duration::ZERO) | Limit::TimeLeft(Duration::ZERO) => stop = true,
                // The search counts its clock from its own start.
                Limit::TimeLeft(time) => {
                    let at_start = time + self.started.elapsed();
                    self.limits.apply(Limit::TimeLeft(at_start));
                }
                _ => self.limits.apply(limit),
            },
            _ => {}
        });
        let limits = self.limits.for_search();
        // A `STOP` that was piped in with its search ends it, unless it follows another search.
        let mut waiting = (self.inbox.waiting()).take_while(|command| !command.starts_a_search());
        stop |= waiting.any(|command| matches!(command, ManagerCommand::Stop));
        // A search without limits must end with the input, since nothing else would end it.
        let ends_search =
            |command: &_| matches!(command, ManagerCommand::End | ManagerCommand::Stop);
        stop |= is_endless(&limits)
            && !(self.is_capped && limits.turn.is_some())
            && (self.inbox.is_stalled() || self.inbox.waiting().any(ends_search));
        match () {
            () if stop || self.was_ended => Control::Stop,
            () if limits != before => Control::Limit(limits),
            () => Control::Continue,
        }
    }
}
