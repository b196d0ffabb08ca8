//! The rounds of a cycle.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::Learner;
use crate::training::learn::gate::Gate;
use crate::training::learn::round;
use crate::training::selfplay::play_itself;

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
        let asked = self.request.cycle.map(|games| games.saturating_mul(nodes));
        let of_cycle = work / asked.unwrap_or(schedule.cycle()) as f64;
        let games = (schedule.games - games_before) as f64;
        let of_games = games / self.bounds.games_left(games_before) as f64;
        self.top_speed = self.top_speed.max(work / started.elapsed().as_secs_f64());
        let of_time = self.bounds.deadline.map_or(0.0, |deadline| {
            let (left, spent) = (deadline.duration_since(started), started.elapsed());
            let closing = schedule.closing_time(left, self.top_speed, self.bounds.threads);
            spent.div_duration_f64(left.saturating_sub(closing + spent).max(spent))
        });
        self.is_last_cycle = schedule.advance(of_cycle, of_games.max(of_time));
    }

    fn train_and_play(&mut self) -> Result<()> {
        let progress = &mut self.progress;
        let mut stretch = progress.schedule.take_stretch(self.replay.plies);
        let is_training = stretch.is_some();
        let mut train = || {
            if let Some(stretch) = stretch.take() {
                self.trained
                    .merge(self.trainer.train(self.replay.games(), stretch));
            }
        };
        let count = progress.schedule.round(self.bounds, progress.orders.nodes);
        let games = round::run(self.bounds.threads, count, Some(&mut train), |place| {
            let number = progress.openings + place;
            let header = progress.orders.header(progress.seed, number);
            Ok((header, play_itself(header, number, &self.players)?))
        })?;
        progress.openings += games.len() as u64;
        if is_training {
            self.players = Arc::new(self.trainer.model.export());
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
