//! The loop itself, and its saving.

mod cycle;
mod gating;
mod intake;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;

use super::events::{LearnEvent, LearnStatus};
use super::folder::{self, Folder};
use super::inbox::GamesFile;
use super::progress::{LearnOptions, RunState};
use super::replay::ReplayBuffer;
use super::schedule::RunLimits;
use crate::engine::nnue::Weights;
use crate::files;
use crate::training::model::Model;
use crate::training::samples::TD_LAMBDA;
use crate::training::trainer::Trainer;
use crate::training::{Loss, snapshot};

/// With the round under way, a kill costs less than a minute.
const SAVE_INTERVAL: Duration = Duration::from_secs(40);

/// The validation loss is taken among this many of the newest games.
const VALIDATION_SPAN: usize = 20_000;

/// Starts a run in `root` or goes on with the one there, until `limits` end it.
pub(crate) fn learn(
    root: &Path,
    options: &LearnOptions,
    limits: &RunLimits,
    notify: &mut dyn FnMut(LearnEvent),
) -> Result<()> {
    let folder = Folder::at(root);
    let _lock = folder.claim()?;
    let is_new = !folder.snapshot.exists();
    let (progress, mut model) = if is_new {
        RunState::begin(options)
    } else {
        let blank = |progress: &RunState| Model::new(&progress.rules(), None, 0);
        let (mut progress, model) = snapshot::read(&folder.snapshot, blank)?;
        let resumed = progress.resume(options);
        resumed.with_context(|| format!("cannot go on in {}", root.display()))?;
        (progress, model)
    };
    // Before anything is written, so that a wrong file leaves no run behind.
    let read = |path: &PathBuf| GamesFile::read(path, &progress.rules());
    let files: Vec<_> = options.take.iter().map(read).collect::<Result<_>>()?;
    if is_new {
        snapshot::write(&folder.snapshot, &progress, &mut model)?;
    }
    let mut learner = Learner {
        replay: ReplayBuffer::load(&folder.games, progress.window, options.window)?,
        latest: Arc::new(model.export()),
        trainer: Trainer::new(model, TD_LAMBDA),
        trained: Loss::default(),
        taken_files: Vec::new(),
        clock: ProcessTime::now(),
        last_save: Instant::now(),
        new_positions: 0,
        top_speed: 0.0,
        is_last_cycle: false,
        folder,
        progress,
        options,
        limits,
        notify,
    };
    learner.prepare()?;
    if !files.is_empty() {
        learner.import_files(files);
    }
    learner.run()
}

struct Learner<'a> {
    folder: Folder,
    progress: RunState,
    trainer: Trainer,
    /// Since the last report.
    trained: Loss,
    /// The model as the engine takes it.
    latest: Arc<Weights>,
    replay: ReplayBuffer,
    /// Files in the inbox that can be deleted once their games are saved, each with its hash.
    taken_files: Vec<(PathBuf, u64)>,
    clock: ProcessTime,
    last_save: Instant,
    new_positions: u64,
    /// In work a second. The mean would count rounds that a busy machine held up, and end the cycle early.
    top_speed: f64,
    /// After this cycle's gate, there will be no time for another cycle.
    is_last_cycle: bool,
    options: &'a LearnOptions,
    limits: &'a RunLimits<'a>,
    notify: &'a mut dyn FnMut(LearnEvent),
}

impl Learner<'_> {
    fn prepare(&mut self) -> Result<()> {
        if self.progress.openings == 0 && !self.folder.anchor.exists() {
            let weights = self.latest.encode();
            files::write(&self.folder.best, &weights)?;
            files::write(&self.folder.anchor, weights)?;
        }
        self.publish()
    }

    fn run(&mut self) -> Result<()> {
        let mut last_round = Duration::ZERO;
        loop {
            let (started, is_ending) = (Instant::now(), self.limits.must_stop_before(last_round));
            match &self.progress.gate {
                Some(gate) if gate.is_over() => self.conclude_gate()?,
                _ if is_ending => break,
                Some(_) => self.gate_round()?,
                None if self.progress.schedule.is_played() => self.learning_round()?,
                None if self.is_last_cycle && self.progress.schedule.done == 0.0 => break,
                None if self.limits.games_left(self.progress.schedule.games) == 0 => break,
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
        for (path, hash) in self.taken_files.drain(..) {
            folder::remove(&path)?;
            self.progress.taken.remove(&hash);
        }
        self.publish()?;
        self.report();
        Ok(())
    }

    /// For the workers.
    fn publish(&self) -> Result<()> {
        files::write(&self.folder.latest, self.latest.encode())?;
        self.progress.orders.write(&self.folder.orders)
    }

    fn report(&mut self) {
        let RunState { schedule, gate, .. } = &self.progress;
        let seconds = std::mem::replace(&mut self.last_save, Instant::now())
            .elapsed()
            .as_secs_f64();
        let (games, trained) = (self.replay.games(), std::mem::take(&mut self.trained));
        let newest = &games[games.len().saturating_sub(VALIDATION_SPAN)..];
        let losses = (trained.value.count > 0).then(|| [trained, self.trainer.validate(newest)]);
        (self.notify)(LearnEvent::Saved(LearnStatus {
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
