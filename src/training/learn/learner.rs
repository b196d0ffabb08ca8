//! The loop itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;

use super::folder::{self, Folder};
use super::gate::{self, Gate, GateResult};
use super::progress::{Progress, Request};
use super::replay::Replay;
use super::schedule::{self, Bounds};
use super::{curve, inbox, round};
use crate::engine::nnue::Weights;
use crate::files;
use crate::rules::Rule;
use crate::training::backprop::{Backprop, Loss};
use crate::training::games::{self, Header};
use crate::training::model::Model;
use crate::training::openings::random_for;
use crate::training::samples::{SampleGame, TD_LAMBDA};
use crate::training::selfplay::play_itself;
use crate::training::snapshot;

/// With a round on top, a kill costs less than a minute.
const SAVE_INTERVAL: Duration = Duration::from_secs(40);
/// One new game in this many is measured before it is trained on.
const VALIDATION_SHARE: usize = 8;

pub(crate) enum Event<'a> {
    Saved(Status<'a>),
    Gate(usize, &'a GateResult),
    /// A file in the inbox could not be used, and now has this name.
    Rejected(PathBuf, anyhow::Error),
}

pub(crate) struct Status<'a> {
    pub processor_seconds: f64,
    pub games: u64,
    pub positions: u64,
    pub nodes: u64,
    /// The share that is over of the cycle, or of the gate if one is under way.
    pub done: f64,
    pub is_gating: bool,
    pub gates: &'a [GateResult],
    // Since the last status.
    pub positions_a_second: f64,
    pub trained: Loss,
    pub validated: Loss,
}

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
        backprop: Backprop::new(),
        validated: Loss::default(),
        spent: Vec::new(),
        clock: ProcessTime::now(),
        last_save: Instant::now(),
        new_positions: 0,
        is_last_cycle: false,
        folder,
        progress,
        model,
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
    model: Model,
    /// The model as the engine takes it.
    players: Arc<Weights>,
    replay: Replay,
    backprop: Backprop,
    validated: Loss,
    /// Files in the inbox that can go once their games are saved, each with its hash.
    spent: Vec<(PathBuf, u64)>,
    clock: ProcessTime,
    last_save: Instant,
    new_positions: u64,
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
            let is_out_of_time = must_stop && !self.bounds.is_interrupted();
            match &self.progress.gate {
                Some(gate) if gate.played == gate.pairs => self.conclude_gate()?,
                Some(gate) if is_out_of_time && gate.is_half_played() => self.conclude_gate()?,
                _ if must_stop => break,
                Some(_) => self.gate_round()?,
                None if self.is_last_cycle && self.progress.schedule.done == 0.0 => break,
                None if self.bounds.games_left(self.progress.schedule.games) == 0 => break,
                None => self.learning_round()?,
            }
            if self.last_save.elapsed() >= SAVE_INTERVAL {
                self.save()?;
            }
            last_round = last_round.max(started.elapsed()).min(2 * started.elapsed());
        }
        self.save()
    }

    fn learning_round(&mut self) -> Result<()> {
        let (started, schedule) = (Instant::now(), &self.progress.schedule);
        let (games_before, work_before) = (schedule.games, schedule.cycle_work());
        self.empty_inbox()?;
        let Progress {
            seed,
            orders,
            openings,
            schedule,
            ..
        } = &mut self.progress;
        let random = &mut random_for(*seed, !schedule.steps);
        let (batch, rates) = schedule.lesson(self.replay.plies);
        let mut train = || {
            for &rate in &rates {
                // Games that teach nothing must not hold the step up for ever.
                let (mut positions, mut games) = (0, 0..batch);
                while positions < batch
                    && games.next().is_some()
                    && let Some((header, game)) = self.replay.draw(random)
                {
                    let game = SampleGame::new(*header, game, TD_LAMBDA);
                    positions += self.backprop.add_game(&mut self.model, &game) as u64;
                }
                self.model.step(rate);
            }
        };
        let count = schedule.round(self.bounds, orders.nodes);
        let games = round::run(self.bounds.threads, count, Some(&mut train), |place| {
            let header = orders.header(*seed, *openings + place);
            Ok((
                header,
                play_itself(header, *openings + place, &self.players)?,
            ))
        })?;
        *openings += games.len() as u64;
        self.players = Arc::new(self.model.export());

        std::mem::swap(&mut self.backprop.loss, &mut self.validated);
        for (header, game) in games.iter().step_by(VALIDATION_SHARE) {
            self.backprop
                .add_game(&mut self.model, &SampleGame::new(*header, game, TD_LAMBDA));
        }
        std::mem::swap(&mut self.backprop.loss, &mut self.validated);
        self.model.clear_gradient();
        for (header, game) in games {
            self.new_positions += game.positions();
            schedule.count_game(header.nodes, game.positions());
            self.replay.add((header, game), true);
        }

        let work = (schedule.cycle_work() - work_before) as f64;
        let cycle = self
            .request
            .cycle
            .map_or(schedule.cycle(), |games| games.saturating_mul(orders.nodes));
        let of_games =
            (schedule.games - games_before) as f64 / self.bounds.games_left(games_before) as f64;
        let of_time = self.bounds.deadline.map_or(0.0, |deadline| {
            let (left, spent) = (
                deadline.saturating_duration_since(started),
                started.elapsed(),
            );
            let for_gate = schedule.gate_time(left, work / spent.as_secs_f64());
            spent.div_duration_f64(left.saturating_sub(for_gate + spent).max(spent))
        });
        self.is_last_cycle = schedule.advance(work / cycle as f64, of_games.max(of_time));
        if schedule.done >= 1.0 {
            self.progress.gate = Some(Gate::new(schedule.end_cycle(orders.nodes)));
        }
        Ok(())
    }

    /// Its games are dearer than the others, and are learnt from too.
    fn gate_round(&mut self) -> Result<()> {
        let Progress {
            seed,
            orders,
            openings,
            schedule,
            gate: Some(gate),
            ..
        } = &mut self.progress
        else {
            return Ok(());
        };
        let read = |path| files::read_weights(path).map(Arc::new);
        let opponents = [read(&self.folder.best)?, read(&self.folder.anchor)?];
        let count = (self.bounds.round(gate.nodes) / 2).min(gate.pairs - gate.played);
        let pairs = round::run(self.bounds.threads, count, None, |place| {
            let header = Header {
                nodes: gate.nodes,
                ..orders.header(*seed, *openings + place)
            };
            let opponent = &opponents[Gate::opponent(gate.played + place)];
            ensure!(
                opponent.rules() == self.players.rules(),
                "the folder's weights are not its run's"
            );
            gate::play_pair(header, *openings + place, [&self.players, opponent])
        })?;
        *openings += count;
        for pair in pairs {
            gate.record(&pair);
            for game in pair {
                self.new_positions += game.1.positions();
                schedule.owe(gate.nodes, game.1.positions());
                self.replay.add(game, true);
            }
        }
        Ok(())
    }

    fn conclude_gate(&mut self) -> Result<()> {
        // With the finished gate saved first, a kill from here on only has this done again.
        if let Some(gate) = &mut self.progress.gate {
            gate.pairs = gate.played;
        }
        self.save()?;
        let Progress {
            gate,
            gates,
            orders,
            processor_seconds,
            ..
        } = &mut self.progress;
        let Some(gate) = gate.take() else {
            return Ok(());
        };
        let (result, weights) = (
            gate.result(gates, *processor_seconds),
            self.players.encode(),
        );
        if result.is_promoted {
            files::write(&self.folder.best, &weights)?;
        }
        if result.is_anchor {
            files::write(&self.folder.anchor, &weights)?;
        }
        orders.nodes = schedule::next_nodes(orders.nodes, result.gain.value);
        gates.push(result);
        (self.tell)(Event::Gate(gates.len(), &result));
        files::write(&self.folder.curve, curve::draw(gates))
    }

    fn empty_inbox(&mut self) -> Result<()> {
        for path in inbox::waiting(&self.folder.inbox)? {
            if self.spent.iter().any(|(spent, _)| *spent == path) {
                continue;
            }
            match self.take_in(&path, true) {
                Ok(hash) => self.spent.push((path, hash)),
                Err(error) => {
                    let aside = path.with_added_extension("rejected");
                    let renamed = std::fs::rename(&path, &aside);
                    renamed.with_context(|| format!("cannot rename {}", path.display()))?;
                    (self.tell)(Event::Rejected(aside, error));
                }
            }
        }
        Ok(())
    }

    /// Adds a file's games unless it has done so before, and returns their hash. A worker's games
    /// count as self-play.
    fn take_in(&mut self, path: &Path, is_workers: bool) -> Result<u64> {
        let (header, games) = games::read(path)?;
        let rules = self.players.rules();
        ensure!(
            rules.contains(&header.rule),
            "{} holds {} games, and this run learns {}",
            path.display(),
            header.rule,
            Rule::list(rules)
        );
        let hash = fxhash::hash64(&games::encode(header, &games));
        if self.progress.taken.insert(hash) {
            let schedule = &mut self.progress.schedule;
            self.progress.processor_seconds += inbox::cost(path).as_secs_f64();
            for game in games {
                if is_workers {
                    self.new_positions += game.positions();
                    schedule.count_game(header.nodes, game.positions());
                } else {
                    // They may have been learnt from before.
                    schedule.owe(0, game.positions());
                }
                self.replay.add((header, game), is_workers);
            }
        }
        Ok(hash)
    }

    /// Whatever fails in here, the last snapshot and its games are still whole.
    fn save(&mut self) -> Result<()> {
        let clock = std::mem::replace(&mut self.clock, ProcessTime::now());
        self.progress.processor_seconds += self.clock.duration_since(clock).as_secs_f64();
        self.progress.window = self.replay.window;
        self.replay.save()?;
        snapshot::write(&self.folder.snapshot, &self.progress, &mut self.model)?;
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
            trained: std::mem::take(&mut self.backprop.loss),
            validated: std::mem::take(&mut self.validated),
        }));
    }
}
