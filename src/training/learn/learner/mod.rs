//! The loop itself, and its saving.

mod cycle;
mod gating;
mod intake;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;

use super::events::{Event, Status};
use super::folder::{self, Folder};
use super::progress::{Progress, Request};
use super::replay::Replay;
use super::schedule::Bounds;
use crate::engine::nnue::Weights;
use crate::files;
use crate::training::model::Model;
use crate::training::samples::TD_LAMBDA;
use crate::training::trainer::Trainer;
use crate::training::{Loss, snapshot};

/// With a round on top, a kill costs less than a minute.
const SAVE_INTERVAL: Duration = Duration::from_secs(40);

/// The validation loss is taken among this many of the newest games.
const VALIDATION_SPAN: usize = 20_000;

/// Starts a run in `root` or goes on with the one there, until `bounds` end it.
pub(crate) fn learn(
    root: &Path,
    request: &Request,
    bounds: &Bounds,
    tell: &mut dyn FnMut(Event),
) -> Result<()> {
    let folder = Folder::at(root);
    let _lock = folder.claim()?;
    let (progress, model) = if folder.snapshot.exists() {
        let blank = |progress: &Progress| Model::new(&progress.rules(), None, 0);
        let (mut progress, model) = snapshot::read(&folder.snapshot, blank)?;
        let resumed = progress.resume(request);
        resumed.with_context(|| format!("cannot go on in {}", root.display()))?;
        (progress, model)
    } else {
        let (progress, mut model) = Progress::begin(request);
        snapshot::write(&folder.snapshot, &progress, &mut model)?;
        (progress, model)
    };
    let mut learner = Learner {
        replay: Replay::load(&folder.games, progress.window, request.window)?,
        players: Arc::new(model.export()),
        trainer: Trainer::new(model, TD_LAMBDA),
        trained: Loss::default(),
        spent: Vec::new(),
        clock: ProcessTime::now(),
        last_save: Instant::now(),
        new_positions: 0,
        top_speed: 0.0,
        is_last_cycle: false,
        folder,
        progress,
        request,
        bounds,
        tell,
    };
    learner.prepare()?;
    learner.run()
}

struct Learner<'a> {
    folder: Folder,
    progress: Progress,
    trainer: Trainer,
    /// Since the last report.
    trained: Loss,
    /// The model as the engine takes it.
    players: Arc<Weights>,
    replay: Replay,
    /// Files in the inbox that can go once their games are saved, each with its hash.
    spent: Vec<(PathBuf, u64)>,
    clock: ProcessTime,
    last_save: Instant,
    new_positions: u64,
    /// In work a second. Going by a round that the machine held up would end the cycle early.
    top_speed: f64,
    /// Time left after its gate is too short for a cycle that could be judged.
    is_last_cycle: bool,
    request: &'a Request,
    bounds: &'a Bounds<'a>,
    tell: &'a mut dyn FnMut(Event),
}

impl Learner<'_> {
    fn prepare(&mut self) -> Result<()> {
        if self.progress.openings == 0 {
            let weights = self.players.encode();
            files::write(&self.folder.best, &weights)?;
            files::write(&self.folder.anchor, weights)?;
        }
        for path in &self.request.take {
            self.take_in(path, false)?;
        }
        self.publish()
    }

    fn run(&mut self) -> Result<()> {
        let mut last_round = Duration::ZERO;
        loop {
            let (started, must_stop) = (Instant::now(), self.bounds.forbids(last_round));
            match &self.progress.gate {
                Some(gate) if gate.is_over() => self.conclude_gate()?,
                _ if must_stop => break,
                Some(_) => self.gate_round()?,
                None if self.progress.schedule.is_played() => self.learning_round()?,
                None if self.is_last_cycle && self.progress.schedule.done == 0.0 => break,
                None if self.bounds.games_left(self.progress.schedule.games) == 0 => break,
                None => self.learning_round()?,
            }
            if self.last_save.elapsed() >= SAVE_INTERVAL {
                self.save()?;
            }
            // Rounds differ in length, so a long one is remembered for a while.
            last_round = last_round.max(started.elapsed()).min(2 * started.elapsed());
        }
        self.save()
    }

    /// Whatever fails in here, the last snapshot and its games are still whole.
    fn save(&mut self) -> Result<()> {
        let clock = std::mem::replace(&mut self.clock, ProcessTime::now());
        self.progress.processor_seconds += self.clock.duration_since(clock).as_secs_f64();
        self.progress.window = self.replay.window;
        self.replay.save()?;
        snapshot::write(
            &self.folder.snapshot,
            &self.progress,
            &mut self.trainer.model,
        )?;
        self.replay.prune()?;
        for (path, hash) in self.spent.drain(..) {
            folder::remove(&path)?;
            self.progress.taken.remove(&hash);
        }
        self.publish()?;
        self.report();
        Ok(())
    }

    /// For the workers.
    fn publish(&self) -> Result<()> {
        files::write(&self.folder.latest, self.players.encode())?;
        self.progress.orders.write(&self.folder.orders)
    }

    fn report(&mut self) {
        let Progress { schedule, gate, .. } = &self.progress;
        let seconds = std::mem::replace(&mut self.last_save, Instant::now())
            .elapsed()
            .as_secs_f64();
        let (games, trained) = (self.replay.games(), std::mem::take(&mut self.trained));
        let newest = &games[games.len().saturating_sub(VALIDATION_SPAN)..];
        let losses = (trained.value.count > 0).then(|| [trained, self.trainer.validate(newest)]);
        (self.tell)(Event::Saved(Status {
            processor_seconds: self.progress.processor_seconds,
            games: schedule.games,
            positions: schedule.positions,
            nodes: gate
                .as_ref()
                .map_or(self.progress.orders.nodes, |gate| gate.nodes),
            done: gate
                .as_ref()
                .map_or(schedule.done, |gate| gate.played as f64 / gate.pairs as f64),
            is_gating: gate.is_some(),
            gates: &self.progress.gates,
            positions_a_second: std::mem::take(&mut self.new_positions) as f64 / seconds,
            losses,
        }));
    }
}
