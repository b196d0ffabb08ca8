//! The training loop that `train` and `learn` share: the order of the games, batches and learning rates.

use std::ops::Range;

use super::backprop::{Backprop, Loss};
use super::games::TrainingGame;
use super::model::Model;
use super::samples::SampleGame;

/// The fewest and the most games for a step. Between them, an epoch has so many steps: with steps
/// to spare, less noise in each is worth more than their number.
const BATCH_SIZES: [usize; 2] = [24, 96];
const STEPS_IN_EPOCH: usize = 8000;
/// One game in this many is never trained on, and gives the validation loss.
pub(super) const VALIDATION_SHARE: u64 = 20;
/// Steps in which the learning rate rises to its full size.
const WARM_UP_STEPS: f32 = 50.0;

/// The highest rates for [`Model::step`]: random weights have further to go than trained ones.
const MAX_RATE: f32 = 3.0;
const PRETRAINED_RATE: f32 = 0.4;
/// The plies that pretrained weights are taken to have learnt from.
const PRETRAINED_PLIES: f64 = 60e6;

/// The learning rate at the start of its decay to zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PeakRate {
    heads: f32,
    rows: f32,
}

impl PeakRate {
    /// `experience` is 0 for random weights and 1 for pretrained ones, and grows on from there.
    /// `new_plies` is how many there are to learn from, if the weights have learnt from others.
    pub fn new(experience: f64, new_plies: Option<u64>) -> Self {
        let heads = (PRETRAINED_RATE / experience.sqrt() as f32).min(MAX_RATE);
        // At the full rate, the rows would overfit a small set of games and forget the earlier
        // ones. The heads are too small to overfit.
        let share = |plies| (plies as f64 / PRETRAINED_PLIES).sqrt().min(1.0) as f32;
        let rows = heads * new_plies.map_or(1.0, share);
        Self { heads, rows }
    }
}

/// A part of a training run.
pub(super) struct TrainSteps {
    /// Each number picks one game. As many samples as there are games make an epoch.
    pub samples: Range<u64>,
    pub peak: PeakRate,
    /// How far the learning rate has decayed at its start and at its end, from 0 to 1.
    pub decay: Range<f64>,
}

pub(super) struct Trainer {
    pub model: Model,
    backprop: Backprop,
    td_lambda: f32,
}

impl Trainer {
    pub fn new(model: Model, td_lambda: f32) -> Self {
        Self {
            model,
            backprop: Backprop::new(),
            td_lambda,
        }
    }

    pub fn train(
        &mut self,
        games: &[TrainingGame],
        TrainSteps {
            samples,
            peak,
            decay,
        }: TrainSteps,
    ) -> Loss {
        let (count, mut sampled) = (samples.end - samples.start, 0);
        let mut samples = samples.filter(|_| !games.is_empty()).peekable();
        while samples.peek().is_some() {
            self.model.heads.add_draw_outputs();
            let decayed = decay.start + (decay.end - decay.start) * sampled as f64 / count as f64;
            for sample in samples.by_ref().take(batch_size(games.len())) {
                let game = &games[pick_game(sample, games.len())];
                if !is_held_out(game) {
                    self.add(game);
                }
                sampled += 1;
            }
            let warm_up = ((self.model.heads.steps() + 1) as f32 / WARM_UP_STEPS).min(1.0);
            let share = warm_up * (1.0 - decayed) as f32;
            self.model.step(share * peak.heads, share * peak.rows);
        }
        std::mem::take(&mut self.backprop.loss)
    }

    /// The loss on those of `games` that are never trained on.
    pub fn validate(&mut self, games: &[TrainingGame]) -> Loss {
        for game in games.iter().filter(|game| is_held_out(game)) {
            self.add(game);
        }
        self.model.clear_gradient();
        std::mem::take(&mut self.backprop.loss)
    }

    fn add(&mut self, game: &TrainingGame) {
        let samples = SampleGame::new(game, self.td_lambda);
        self.backprop.add_game(&mut self.model, &samples);
    }
}

fn batch_size(games: usize) -> usize {
    (games / STEPS_IN_EPOCH).clamp(BATCH_SIZES[0], BATCH_SIZES[1])
}

fn is_held_out((_, game): &TrainingGame) -> bool {
    game.number % VALIDATION_SHARE == VALIDATION_SHARE - 1
}

/// Fibonacci hashing: it picks all games equally often, in a shuffled order, even as their count grows.
fn pick_game(sample: u64, count: usize) -> usize {
    let fraction = sample.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(fraction) * count as u128) >> u64::BITS) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pretrained_rows_learn_slowly_from_few_games() {
        let rates = [600_000, 60_000_000, 90_000_000].map(|plies| PeakRate::new(1.0, Some(plies)));
        assert_eq!(rates.map(|rate| rate.heads), [PRETRAINED_RATE; 3]);
        let shares = rates.map(|rate| (100.0 * rate.rows / rate.heads).round());
        assert_eq!(shares, [10.0, 100.0, 100.0]);
        assert_eq!(PeakRate::new(0.0, None).rows, MAX_RATE);
    }

    #[test]
    fn only_many_games_make_larger_batches() {
        let sizes = [20, 190_000, 704_000, 5_000_000].map(batch_size);
        assert_eq!(sizes, [24, 24, 88, 96]);
    }

    #[test]
    fn every_game_is_drawn_about_as_often() {
        for count in [1, 21, 1000, 65_536] {
            let mut times = vec![0; count];
            for sample in 777..777 + 4 * count as u64 {
                times[pick_game(sample, count)] += 1;
            }
            assert!(times.iter().all(|times| (2..=6).contains(times)), "{count}");
        }
    }
}
