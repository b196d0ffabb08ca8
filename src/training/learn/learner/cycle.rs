//! The rounds of a cycle.

use std::iter;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;

use super::Learner;
use crate::jobs;
use crate::training::learn::gate::Gate;
use crate::training::selfplay::play_itself;

enum Job<Training> {
    Train(Training),
    /// The game of this number in the round.
    Play(u64),
}

impl Learner<'_> {
    pub(super) fn learning_round(&mut self) -> Result<()> {
        let (started, schedule) = (Instant::now(), &self.progress.schedule);
        let (games_before, work_before) = (schedule.games, schedule.cycle_work());
        self.empty_inbox()?;
        self.train_and_play()?;
        if !self.progress.schedule.is_played() {
            self.advance(started, games_before, work_before);
        }
        let progress = &mut self.progress;
        if progress.schedule.is_trained() {
            let work = progress.schedule.end_cycle();
            progress.gate = Some(Gate::new(work, progress.orders.nodes));
        }
        Ok(())
    }

    /// Counts the round that `started` with so many games and so much work behind it.
    fn advance(&mut self, started: Instant, games_before: u64, work_before: u64) {
        let (schedule, nodes) = (&mut self.progress.schedule, self.progress.orders.nodes);
        let work = (schedule.cycle_work() - work_before) as f64;
        let asked = self.options.cycle.map(|games| games.saturating_mul(nodes));
        let of_cycle = work / asked.unwrap_or(schedule.cycle()) as f64;
        let games = (schedule.games - games_before) as f64;
        let of_games = games / self.limits.games_left(games_before) as f64;
        self.top_speed = self.top_speed.max(work / started.elapsed().as_secs_f64());
        let of_time = self.limits.deadline.map_or(0.0, |deadline| {
            let (left, taken_files) = (deadline.duration_since(started), started.elapsed());
            let closing = schedule.closing_time(left, self.top_speed, self.limits.threads);
            taken_files
                .div_duration_f64(left.saturating_sub(closing + taken_files).max(taken_files))
        });
        self.is_last_cycle = schedule.advance(of_cycle, of_games.max(of_time));
    }

    fn train_and_play(&mut self) -> Result<()> {
        let progress = &mut self.progress;
        let steps = progress.schedule.next_train_steps(self.replay.plies);
        let (trains, is_trained) = (steps.is_some(), AtomicBool::new(false));
        let train = || {
            if let Some(steps) = steps {
                self.trained
                    .merge(self.trainer.train(self.replay.games(), steps));
            }
        };
        // The other threads play on for as long as one trains.
        let count = progress.schedule.round(self.limits, progress.orders.nodes);
        let games_left = self.limits.games_left(progress.schedule.games);
        let places =
            (0..games_left).take_while(|&index| index < count || !is_trained.load(Relaxed));
        let jobs = iter::once(Job::Train(train)).chain(places.map(Job::Play));
        let games = jobs::map(self.limits.threads, jobs, |job| match job {
            Job::Train(train) => {
                train();
                is_trained.store(true, Relaxed);
                Ok(None)
            }
            Job::Play(index) => {
                let number = progress.openings + index;
                let header = progress.orders.header(progress.seed, number);
                Ok(Some((header, play_itself(header, number, &self.latest)?)))
            }
        })?;
        let games: Vec<_> = games.into_iter().flatten().collect();
        progress.openings += games.len() as u64;
        if trains {
            self.latest = Arc::new(self.trainer.model.export());
        }
        for (header, game) in games {
            self.new_positions += game.positions();
            progress.schedule.count_game(header.nodes, game.positions());
            let turnover = progress.schedule.turnover();
            self.replay.add((header, game), Some(turnover));
        }
        Ok(())
    }
}
