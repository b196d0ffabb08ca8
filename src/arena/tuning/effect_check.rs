//! Finds the parameters that an engine ignores, before hours are spent on them.
//!
//! Under a limit on nodes or depth, most engines play a game the same way twice, down to the
//! scores and node counts that they announce. A parameter has an effect if another value of it
//! changes any of that.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::parameter::Parameter;
use super::run::TuningRun;
use crate::arena::openings::Book;
use crate::arena::play::Referee;
use crate::arena::results::Note;

const MAX_TIME: Duration = Duration::from_secs(300);
/// Long enough not to cut a search short. It still stops an engine that knows no other limit.
const TURN_TIME: u64 = 2000;
const MOVES_TO_REPEAT: usize = 8;
const MAX_STONES: u16 = 120;

/// The limits on nodes and on depth, and the value to try.
type Experiment = (u64, u64, fn(&Parameter) -> f64);

/// Each gets its own opening. Some parameters act only in a longer search.
const EXPERIMENTS: [Experiment; 6] = [
    (2000, 4, |parameter| parameter.lowest),
    (2000, 4, |parameter| parameter.highest),
    (10_000, 5, |parameter| parameter.start - parameter.step),
    (10_000, 5, |parameter| parameter.start + parameter.step),
    (50_000, 6, |parameter| parameter.lowest),
    (50_000, 6, |parameter| parameter.highest),
];

pub(crate) enum Effects {
    /// The names of the parameters that have none.
    Ignored(Vec<String>),
    /// Why it cannot be told.
    Unknown(&'static str),
}

/// The limit under which the engine plays the same game twice.
#[derive(Clone, Copy)]
enum LimitKind {
    Nodes,
    Depth,
}

/// A game without its times.
#[derive(PartialEq)]
struct GameTrace {
    moves: String,
    notes: Vec<Note>,
    is_forfeited: bool,
}

pub(crate) fn find_ignored_parameters(
    run: &TuningRun,
    referee: &Referee,
    book: &Book,
) -> Result<Effects> {
    let deadline = Instant::now() + MAX_TIME;
    for limit in [LimitKind::Nodes, LimitKind::Depth] {
        let check = EffectCheck {
            run,
            referee,
            book,
            limit,
            deadline,
        };
        if check.is_repeatable()? {
            return check.find_ignored();
        }
    }
    Ok(Effects::Unknown(
        "the engine never plays a game the same way twice",
    ))
}

struct EffectCheck<'a> {
    run: &'a TuningRun,
    referee: &'a Referee<'a>,
    book: &'a Book,
    limit: LimitKind,
    deadline: Instant,
}

impl EffectCheck<'_> {
    fn is_repeatable(&self) -> Result<bool> {
        let stones = (self.book.opening(0).len() + MOVES_TO_REPEAT) as u16;
        Ok(self.play(0, &[], stones)? == self.play(0, &[], stones)?)
    }

    fn find_ignored(&self) -> Result<Effects> {
        let mut suspects: Vec<_> = self.run.parameters.iter().collect();
        for experiment in 0..EXPERIMENTS.len() {
            let baseline = self.play(experiment, &[], MAX_STONES)?;
            if baseline.is_forfeited {
                return Ok(Effects::Unknown("the engine forfeits"));
            }
            let mut unchanged = Vec::new();
            // If changing a whole group changes nothing, one game covers all of its parameters.
            let mut groups = vec![&suspects[..]];
            while let Some(group) = groups.pop() {
                if Instant::now() > self.deadline || self.referee.stop.load(Ordering::Relaxed) {
                    return Ok(Effects::Unknown("there was no time to try them all"));
                }
                if self.play(experiment, group, MAX_STONES)? == baseline {
                    unchanged.extend(group);
                } else if group.len() > 1 {
                    let (first, second) = group.split_at(group.len() / 2);
                    groups.extend([second, first]);
                }
            }
            suspects = unchanged;
            if suspects.is_empty() {
                break;
            }
        }
        let names = suspects.iter().map(|parameter| parameter.name.clone());
        Ok(Effects::Ignored(names.collect()))
    }

    /// The `changed` parameters have the experiment's value on both sides, and the rest their start.
    fn play(&self, experiment: usize, changed: &[&Parameter], stones: u16) -> Result<GameTrace> {
        let opening = self.book.opening(experiment as u32);
        let (nodes, depth, changed_value) = EXPERIMENTS[experiment];
        let mut settings = self.run.settings.clone();
        settings.draw_after = Some(stones.min(settings.draw_after.unwrap_or(stones)));
        for player in &mut settings.players {
            let limits = &mut player.limits;
            let (nodes, depth) = match self.limit {
                _ if limits.nodes.or(limits.depth).is_some() => (None, None),
                LimitKind::Nodes => (Some(nodes), None),
                LimitKind::Depth => (None, Some(depth)),
            };
            // As `info`, the limits are sent but not enforced.
            let threads = limits.info.contains_key("thread_num").then_some(1);
            let for_repeatability = [
                ("max_node", nodes),
                ("max_depth", depth),
                ("thread_num", threads),
                ("seed", Some(1)),
            ];
            for (key, value) in for_repeatability {
                if let Some(value) = value {
                    limits.info.insert(key.to_owned(), value.to_string());
                }
            }
            for parameter in &self.run.parameters {
                let value = match changed.contains(&parameter) {
                    true => parameter.clamp(changed_value(parameter)),
                    false => parameter.start,
                };
                parameter.set(limits, value);
            }
            if limits.nodes.or(limits.depth).is_none() {
                limits.turn_time = TURN_TIME;
            }
            limits.tolerance = limits.tolerance.max(TURN_TIME);
            (limits.match_time, limits.increment) = (None, 0);
        }
        let record = self.referee.play_unlogged(&settings, opening)?;
        let notes = record.notes.into_iter().map(|note| Note { ms: 0, ..note });
        Ok(GameTrace {
            notes: notes.collect(),
            is_forfeited: record.reason.is_forfeit(),
            moves: record.moves,
        })
    }
}
