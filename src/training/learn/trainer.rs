//! Fits the model to the replay window, and keeps count of its losses.

use super::replay::{Game, Replay};
use crate::engine::Random;
use crate::training::backprop::{Backprop, Loss};
use crate::training::model::Model;
use crate::training::samples::{SampleGame, TD_LAMBDA};

/// One new game in this many is measured before it is trained on.
const VALIDATION_SHARE: usize = 8;

pub(super) struct Trainer {
    pub model: Model,
    backprop: Backprop,
    validated: Loss,
}

impl Trainer {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            backprop: Backprop::new(),
            validated: Loss::default(),
        }
    }

    /// One step, on random games with `batch` positions in all.
    pub fn step(&mut self, replay: &Replay, batch: u64, rate: f32, random: &mut Random) {
        // Games that teach nothing must not hold the step up for ever.
        let (mut positions, mut draws) = (0, 0..batch);
        while positions < batch
            && draws.next().is_some()
            && let Some(game) = replay.draw(random)
        {
            positions += self.add(game);
        }
        self.model.step(rate, 1.0);
    }

    pub fn validate(&mut self, games: &[Game]) {
        let trained = std::mem::replace(&mut self.backprop.loss, self.validated);
        for game in games.iter().step_by(VALIDATION_SHARE) {
            self.add(game);
        }
        self.validated = std::mem::replace(&mut self.backprop.loss, trained);
        self.model.clear_gradient();
    }

    /// In training and in validation, since they were last taken.
    pub fn take_losses(&mut self) -> [Loss; 2] {
        [&mut self.backprop.loss, &mut self.validated].map(std::mem::take)
    }

    fn add(&mut self, (header, game): &Game) -> u64 {
        let game = SampleGame::new(*header, game, TD_LAMBDA);
        self.backprop.add_game(&mut self.model, &game) as u64
    }
}
