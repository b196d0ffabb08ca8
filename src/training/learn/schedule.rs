//! How much to play, when to train, how fast, and when to gate.
//!
//! Effort is counted as *work*, games times their nodes a move, which is the same on every machine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::training::dataset::{BATCH, WARM_UP};
use crate::training::model::{NOVICE_RATE, VETERAN_PLIES, VETERAN_RATE};

/// One thread's work in a round: a few seconds.
const ROUND: u64 = 30_000;
/// Cycles double from the first length to the second, and later grow by an eighth.
const CYCLES: [u64; 2] = [400_000, 16_000_000];
/// What weights that have learnt before are taken to have behind them.
const VETERAN: u64 = 100_000_000;
/// A gate's work is that of its cycle divided by this.
const GATE_SHARE: u64 = 8;
/// With fewer, a sharper policy would pass for a stronger network.
const GATE_NODES: u64 = 2000;
/// With more, one game would make a round long.
pub(crate) const MOST_NODES: u64 = 20_000;
/// A cycle that gains less Elo than this has had too little from its labels.
const WORTHWHILE_GAIN: f64 = 10.0;
/// How often a position is trained on: twice, and once more for each 100 nodes that it cost, up to
/// four times. The more often, the more the rare rows learn their positions by heart.
const REUSE: [u64; 2] = [2, 4];
/// The most positions to train on in a round: a few seconds.
const LARGEST_LESSON: u64 = 100_000;

/// When to stop, and with how many threads to get there.
pub(crate) struct Bounds<'a> {
    pub threads: usize,
    pub deadline: Option<Instant>,
    /// Of self-play.
    pub games: Option<u64>,
    pub interrupt: &'a AtomicBool,
}

impl Bounds<'_> {
    /// Whether something that takes `duration` must not begin.
    pub fn forbids(&self, duration: Duration) -> bool {
        let is_late = self
            .deadline
            .is_some_and(|deadline| Instant::now() + duration >= deadline);
        is_late || self.is_interrupted()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Relaxed)
    }

    pub fn games_left(&self, played: u64) -> u64 {
        self.games
            .map_or(u64::MAX, |games| games.saturating_sub(played))
    }

    /// Games to play at a time.
    pub fn round(&self, nodes: u64) -> u64 {
        (ROUND / nodes).max(2) * self.threads as u64
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Schedule {
    /// Self-play so far.
    pub games: u64,
    pub positions: u64,
    /// Whether the first weights had learnt from games that this run does not have.
    is_inherited: bool,
    /// The work before this cycle, and in it.
    experience: u64,
    cycle_work: u64,
    /// The share of the cycle that is over.
    pub done: f64,
    /// Positions still to be trained on.
    owed: u64,
    pub steps: u64,
}

impl Schedule {
    pub fn new(is_novice: bool) -> Self {
        Self {
            is_inherited: !is_novice,
            experience: if is_novice { 0 } else { VETERAN },
            ..Self::default()
        }
    }

    pub fn first_nodes(&self) -> u64 {
        if self.experience == 0 { 100 } else { 400 }
    }

    /// New games for each old one that leaves the window. A veteran improves so slowly that its
    /// old games are nearly as good, and without them it would learn the new ones by heart.
    pub fn turnover(&self) -> u64 {
        if self.experience < VETERAN { 2 } else { 8 }
    }

    /// The first rounds are short, since a novice improves with every step.
    pub fn round(&self, bounds: &Bounds, nodes: u64) -> u64 {
        let games = bounds
            .round(nodes)
            .min(16 + (self.experience + self.cycle_work) / nodes / 32);
        games.min(bounds.games_left(self.games))
    }

    pub fn count_game(&mut self, nodes: u64, positions: u64) {
        self.games += 1;
        self.positions += positions;
        self.cycle_work += nodes;
        self.owe(nodes, positions);
    }

    /// Also for positions that are no part of the cycle.
    pub fn owe(&mut self, nodes: u64, positions: u64) {
        self.owed += (REUSE[0] + nodes / 100).min(REUSE[1]) * positions;
    }

    /// The steps to take now, each with its positions and its share of the full learning rate.
    pub fn lesson(&mut self, window_plies: u64) -> (u64, Vec<f32>) {
        let inexperience = VETERAN as f64 / self.experience.max(1_000_000) as f64;
        let batch = if inexperience > 10.0 {
            BATCH / 2
        } else {
            BATCH
        } as u64;
        // Where play outruns training, the debt would grow for ever.
        self.owed = self.owed.min(REUSE[1] * window_plies);
        let steps = self.owed.min(LARGEST_LESSON) / batch;
        // At the full rate, inherited weights trade what they knew for a few games learnt by heart.
        let evidence = match self.is_inherited {
            true => (window_plies as f64 / VETERAN_PLIES).min(1.0).sqrt(),
            false => 1.0,
        };
        let peak = (VETERAN_RATE * inexperience.sqrt() as f32).min(NOVICE_RATE);
        let rate = peak * (evidence * (1.0 - self.done)) as f32;
        let rates = (1..=steps).map(|step| rate * ((self.steps + step) as f32 / WARM_UP).min(1.0));
        let rates = rates.collect();
        self.owed -= steps * batch;
        self.steps += steps;
        (batch, rates)
    }

    pub fn cycle_work(&self) -> u64 {
        self.cycle_work
    }

    /// The work of a whole cycle.
    pub fn cycle(&self) -> u64 {
        self.experience
            .clamp(CYCLES[0], CYCLES[1])
            .max(self.experience / 8)
    }

    /// After a round that was `of_cycle` of the whole cycle, and `of_rest` of what was left of the
    /// run. The last cycle shrinks or stretches to end with the run; true if this is that one.
    pub fn advance(&mut self, of_cycle: f64, of_rest: f64) -> bool {
        let to_fit = (1.0 - self.done) * of_rest;
        let is_last = of_rest >= 1.0 || to_fit > of_cycle / 2.0;
        self.done = match is_last {
            true if of_rest >= 1.0 => 1.0,
            true => self.done + to_fit,
            false => (self.done + of_cycle).min(1.0),
        };
        is_last
    }

    /// The time to keep for the gate, if the cycle goes on for all of `left` at this `speed`, in
    /// work a second.
    pub fn gate_time(&self, left: Duration, speed: f64) -> Duration {
        let cycle = self.cycle_work as f64 / speed.max(1.0) + left.as_secs_f64();
        Duration::from_secs_f64(cycle / (GATE_SHARE + 1) as f64)
    }

    /// Ends the cycle, and gives its gate's pairs of games and nodes a move.
    pub fn end_cycle(&mut self, nodes: u64) -> (u64, u64) {
        let (work, nodes) = (std::mem::take(&mut self.cycle_work), nodes.max(GATE_NODES));
        (self.experience, self.done) = (self.experience + work, 0.0);
        ((work / GATE_SHARE / nodes / 2).max(3), nodes)
    }
}

/// The nodes a move after a cycle that gained this much Elo.
pub(super) fn next_nodes(nodes: u64, gain: f64) -> u64 {
    if gain < WORTHWHILE_GAIN {
        (nodes * 3 / 2).min(MOST_NODES)
    } else {
        nodes
    }
}
