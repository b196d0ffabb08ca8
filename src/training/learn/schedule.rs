//! How much to play, when to train, how fast, and when to gate.
//!
//! Effort is counted as *work*, games times their nodes a move, which is the same on every machine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::training::trainer::{PeakRate, TrainSteps};

/// One thread's work in a round: a few seconds.
const ROUND: u64 = 30_000;
/// Cycles double from the first length to the second, and later grow by an eighth.
const CYCLES: [u64; 2] = [400_000, 16_000_000];
/// The work that pretrained weights are taken to have learnt from.
const PRETRAINED: u64 = 100_000_000;
/// Nodes a move for random weights, and for pretrained ones.
const FIRST_NODES: u64 = 100;
pub(crate) const NODES: u64 = 500;
/// With more, one game would make a round long.
pub(crate) const MAX_NODES: u64 = 20_000;
/// How often a game is trained on. The more often, the more the rare rows overfit.
pub(crate) const EPOCHS: u64 = 2;
/// The most games to train on in a round: a few seconds.
const MAX_SAMPLES_A_ROUND: u64 = 2400;

/// When to stop, and with how many threads to get there.
pub(crate) struct RunLimits<'a> {
    pub threads: usize,
    pub deadline: Option<Instant>,
    /// The most games of self-play.
    pub games: Option<u64>,
    pub interrupt: &'a AtomicBool,
}

impl RunLimits<'_> {
    /// Whether the run must stop rather than begin something that takes `duration`.
    pub fn must_stop_before(&self, duration: Duration) -> bool {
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
    /// The share of the cycle's games that have been played.
    pub done: f64,
    /// How far the learning rate has decayed in this cycle. It follows `done`.
    #[serde(default, rename = "fallen")]
    decayed: f64,
    /// The games that have been trained on.
    #[serde(default, rename = "draws")]
    samples: u64,
    /// The games still to be trained on in this cycle, and those already due in the next.
    #[serde(default)]
    budget: u64,
    #[serde(default)]
    next_budget: u64,
}

impl Schedule {
    pub fn new(is_inherited: bool) -> Self {
        Self {
            is_inherited,
            experience: if is_inherited { PRETRAINED } else { 0 },
            ..Self::default()
        }
    }

    fn is_pretrained(&self) -> bool {
        self.experience >= PRETRAINED
    }

    pub fn first_nodes(&self) -> u64 {
        if self.is_pretrained() {
            NODES
        } else {
            FIRST_NODES
        }
    }

    /// New games for each old one that leaves the window. Pretrained weights improve so slowly that
    /// their old games are nearly as good, and without them they would overfit the new ones.
    pub fn turnover(&self) -> u64 {
        if self.is_pretrained() { 8 } else { 2 }
    }

    /// The first rounds are short, since new weights improve with every step.
    pub fn round(&self, limits: &RunLimits, nodes: u64) -> u64 {
        if self.is_played() {
            return 0;
        }
        let games = limits
            .round(nodes)
            .min(16 + (self.experience + self.cycle_work) / nodes / 32);
        games.min(limits.games_left(self.games))
    }

    pub fn count_game(&mut self, nodes: u64, positions: u64) {
        self.games += 1;
        self.positions += positions;
        self.cycle_work += nodes;
        self.add_sample_budget();
    }

    /// A game from a file is trained on in this cycle, and earns it as long a gate as any other.
    pub fn count_taken_game(&mut self, nodes: u64) {
        self.cycle_work += nodes;
        self.budget += EPOCHS;
    }

    /// Schedules the training for one more game, from self-play or a gate.
    pub fn add_sample_budget(&mut self) {
        match self.is_played() {
            false => self.budget += EPOCHS,
            true => self.next_budget += EPOCHS,
        }
    }

    /// Whether the cycle has all its games.
    pub fn is_played(&self) -> bool {
        self.done >= 1.0
    }

    pub fn is_trained(&self) -> bool {
        self.is_played() && self.budget == 0
    }

    /// The training to do now, if any. New weights train as they play, since their next games are
    /// better for it. Pretrained ones wait for all the games, so as to meet each equally often.
    pub fn next_train_steps(&mut self, window_plies: u64) -> Option<TrainSteps> {
        if self.budget == 0 || (self.is_pretrained() && !self.is_played()) {
            return None;
        }
        let count = self.budget.min(MAX_SAMPLES_A_ROUND);
        let decay = (self.done - self.decayed) * count as f64 / self.budget as f64;
        let experience = self.experience as f64 / PRETRAINED as f64;
        let steps = TrainSteps {
            samples: self.samples..self.samples + count,
            peak: PeakRate::new(experience, self.is_inherited.then_some(window_plies)),
            decay: self.decayed..self.decayed + decay,
        };
        (self.samples, self.decayed) = (steps.samples.end, steps.decay.end);
        self.budget -= count;
        Some(steps)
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

    /// Counts a round that was `of_cycle` of the whole cycle, and `of_rest` of what was left of the
    /// run. The last cycle shrinks or stretches to end with the run. Returns whether this is the last.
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

    /// The time to keep for training and for the gate, if the cycle goes on for all of `left` at
    /// this `speed`, in work a second. Training has one thread, however many there are to play.
    pub fn closing_time(&self, left: Duration, speed: f64, threads: usize) -> Duration {
        let cycle = self.cycle_work as f64 / speed.max(1.0) + left.as_secs_f64();
        Duration::from_secs_f64(cycle * (1.0 / 8.0 + threads as f64 / 16.0).min(0.6))
    }

    /// Returns the cycle's work.
    pub fn end_cycle(&mut self) -> u64 {
        self.experience += self.cycle_work;
        (self.done, self.decayed) = (0.0, 0.0);
        self.budget = std::mem::take(&mut self.next_budget);
        std::mem::take(&mut self.cycle_work)
    }
}

/// The nodes a move after a cycle that gained too little to be promoted.
pub(super) fn doubled_nodes(nodes: u64) -> u64 {
    (2 * nodes).min(NODES).max(nodes)
}
