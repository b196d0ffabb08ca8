//! Finds the parameters that an engine ignores, before hours are spent on them.
//!
//! Under a limit on nodes or depth, most engines play a game the same way twice, down to the
//! scores and node counts that they announce. A parameter has an effect if another value of it
//! changes any of that.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Parameter, Run};
use crate::arena::book::Book;
use crate::arena::game_record::Note;
use crate::arena::referee::Referee;

const MAX_TIME: Duration = Duration::from_secs(300);
/// The clock must not cut a search short, and is all that stops an engine that knows no other limit.
const TURN_TIME: u64 = 2000;
const MOVES_TO_REPEAT: usize = 8;
const MAX_STONES: u16 = 120;

/// Each with its own opening. Some parameters act only in a longer search.
const ROUNDS: [Round; 6] = [
    Round::new(2000, 4, |parameter| parameter.lowest),
    Round::new(2000, 4, |parameter| parameter.highest),
    Round::new(10_000, 5, |parameter| parameter.start - parameter.step),
    Round::new(10_000, 5, |parameter| parameter.start + parameter.step),
    Round::new(50_000, 6, |parameter| parameter.lowest),
    Round::new(50_000, 6, |parameter| parameter.highest),
];

struct Round {
    nodes: u64,
    depth: u64,
    value: fn(&Parameter) -> f64,
}

impl Round {
    const fn new(nodes: u64, depth: u64, value: fn(&Parameter) -> f64) -> Self {
        Self {
            nodes,
            depth,
            value,
        }
    }
}

pub(crate) enum Finding {
    /// Their names, if any.
    Ignored(Vec<String>),
    /// With the reason.
    Unknown(&'static str),
}

/// What makes the engine repeat itself.
#[derive(Clone, Copy)]
enum Limit {
    Nodes,
    Depth,
}

/// A game without its times.
#[derive(PartialEq)]
struct Trace {
    moves: String,
    notes: Vec<Note>,
    is_forfeited: bool,
}

pub(crate) fn probe(run: &Run, referee: &Referee, book: &Book) -> Result<Finding> {
    let deadline = Instant::now() + MAX_TIME;
    for limit in [Limit::Nodes, Limit::Depth] {
        let probe = Probe {
            run,
            referee,
            book,
            limit,
            deadline,
        };
        if probe.is_repeatable()? {
            return probe.find_ignored();
        }
    }
    Ok(Finding::Unknown(
        "the engine never plays a game the same way twice",
    ))
}

struct Probe<'a> {
    run: &'a Run,
    referee: &'a Referee<'a>,
    book: &'a Book,
    limit: Limit,
    deadline: Instant,
}

impl Probe<'_> {
    fn is_repeatable(&self) -> Result<bool> {
        let stones = (self.book.opening(0).len() + MOVES_TO_REPEAT) as u16;
        Ok(self.play(0, &[], stones)? == self.play(0, &[], stones)?)
    }

    fn find_ignored(&self) -> Result<Finding> {
        let mut suspects: Vec<_> = self.run.parameters.iter().collect();
        for round in 0..ROUNDS.len() {
            let usual = self.play(round, &[], MAX_STONES)?;
            if usual.is_forfeited {
                return Ok(Finding::Unknown("the engine forfeits"));
            }
            let mut unchanged = Vec::new();
            // Halving the suspects clears many ignored ones in one game.
            let mut groups = vec![&suspects[..]];
            while let Some(group) = groups.pop() {
                if Instant::now() > self.deadline || self.referee.stop.load(Ordering::Relaxed) {
                    return Ok(Finding::Unknown("there was no time to try them all"));
                }
                if self.play(round, group, MAX_STONES)? == usual {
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
        Ok(Finding::Ignored(names.collect()))
    }

    /// The `changed` parameters have the round's value on both sides, and the rest their start.
    fn play(&self, round: usize, changed: &[&Parameter], stones: u16) -> Result<Trace> {
        let opening = self.book.opening(round as u32);
        let round = &ROUNDS[round];
        let mut settings = self.run.settings.clone();
        settings.draw_after = Some(stones.min(settings.draw_after.unwrap_or(stones)));
        for player in &mut settings.players {
            let terms = &mut player.terms;
            let (nodes, depth) = match self.limit {
                _ if terms.nodes.or(terms.depth).is_some() => (None, None),
                Limit::Nodes => (Some(round.nodes), None),
                Limit::Depth => (None, Some(round.depth)),
            };
            // As `info`, the limits are sent but not enforced.
            let threads = terms.info.contains_key("thread_num").then_some(1);
            let steadying = [
                ("max_node", nodes),
                ("max_depth", depth),
                ("thread_num", threads),
                ("seed", Some(1)),
            ];
            for (key, value) in steadying {
                terms
                    .info
                    .extend(value.map(|value| (key.to_owned(), value.to_string())));
            }
            for parameter in &self.run.parameters {
                let value = match changed.contains(&parameter) {
                    true => parameter.clamp((round.value)(parameter)),
                    false => parameter.start,
                };
                terms
                    .info
                    .insert(parameter.name.clone(), parameter.format(value));
            }
            if terms.nodes.or(terms.depth).is_none() {
                terms.turn_time = TURN_TIME;
            }
            terms.tolerance = terms.tolerance.max(TURN_TIME);
            (terms.match_time, terms.increment) = (None, 0);
        }
        let record = self.referee.play_aside(&settings, opening)?;
        let notes = record.notes.iter().map(|note| Note { ms: 0, ..*note });
        Ok(Trace {
            notes: notes.collect(),
            is_forfeited: record.reason.is_forfeit(),
            moves: record.moves,
        })
    }
}
