//! Fits the value tables to the games' scores and results, and the move tables to their moves.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fxhash::FxHashSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::games::{self, PlayedGame};
use super::model::Model;
use crate::eval::Weights;
use crate::eval::features::Section;
use crate::game::{Game, Rule, Size};
use crate::levels::Random;
use crate::position::{Cell, Position};
use crate::search::{candidates, value};
use crate::tactics::{self, Danger};

const BATCH_GAMES: usize = 48;
/// One game in this many is kept out of the fit, to measure it by.
const VALIDATION_SHARE: usize = 20;

pub(crate) struct Plan<'a> {
    pub files: &'a [PathBuf],
    /// By default, that of the first file.
    pub rule: Option<Rule>,
    pub start: Option<&'a Weights>,
    pub epochs: usize,
    /// How much of a position's target comes from the next one's; the rest is its own score.
    pub hindsight: f32,
}

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    pub value: f32,
    pub policy: f32,
    pub positions: usize,
}

impl Loss {
    fn mean(self) -> Self {
        let count = self.positions.max(1) as f32;
        Self {
            value: self.value / count,
            policy: self.policy / count,
            ..self
        }
    }
}

/// `progress` hears each epoch's number, training loss and validation loss.
pub(crate) fn train(plan: &Plan, mut progress: impl FnMut(usize, Loss, Loss)) -> Result<Weights> {
    let (mut games, mut seen, mut rule) = (Vec::new(), FxHashSet::default(), plan.rule);
    for path in plan.files {
        let (header, played) = games::read(path)?;
        let rule = *rule.get_or_insert(header.rule);
        ensure!(
            header.rule == rule || plan.rule.is_some(),
            "{} holds {} games, not {rule}: name the rule to fit with --rule",
            path.display(),
            header.rule
        );
        let new = played
            .into_iter()
            .filter(|game| seen.insert(fxhash::hash64(&game.moves)));
        games.extend(new.map(|game| (header.rule, header.size, game)));
    }
    ensure!(
        games.len() >= VALIDATION_SHARE,
        "there are {} games, and training needs at least {VALIDATION_SHARE}",
        games.len()
    );
    let mut random = Random::seed_from_u64(0);
    games.shuffle(&mut random);
    let validation = games.split_off(games.len() - games.len() / VALIDATION_SHARE);

    let mut model = Model::new(rule.unwrap_or(Rule::Freestyle), plan.start);
    let mut gradients = vec![0.0; model.weights.len()];
    let steps = plan.epochs * games.len().div_ceil(BATCH_GAMES);
    let mut rates = (0..steps).map(|step| 1.0 - step as f32 / steps as f32);
    for epoch in 1..=plan.epochs {
        games.shuffle(&mut random);
        let mut trained = Loss::default();
        for (batch, rate) in games.chunks(BATCH_GAMES).zip(&mut rates) {
            let before = trained.positions;
            study(batch, plan, &model.weights, &mut gradients, &mut trained);
            let count = (trained.positions - before).max(1) as f32;
            gradients.iter_mut().for_each(|gradient| *gradient /= count);
            model.step(&mut gradients, rate);
        }
        let mut validated = Loss::default();
        study(
            &validation,
            plan,
            &model.weights,
            &mut gradients,
            &mut validated,
        );
        gradients.fill(0.0);
        progress(epoch, trained.mean(), validated.mean());
    }
    Ok(model.export())
}

/// Adds up the loss and its gradient over the positions that the engine would evaluate.
fn study(
    games: &[(Rule, Size, PlayedGame)],
    plan: &Plan,
    weights: &[f32],
    gradients: &mut [f32],
    loss: &mut Loss,
) {
    for (rule, size, game) in games {
        let mut position = Position::new(&Game::new(*size, *rule));
        let targets = targets(game, plan.hindsight);
        for (ply, &(point, score)) in game.moves.iter().enumerate() {
            let (danger, score) = (Danger::of(&position), i32::from(score));
            if ply >= usize::from(game.opening)
                && danger != Danger::Five
                && tactics::static_win(&position).is_none()
            {
                let target = targets[ply];
                let section = Section::new(
                    plan.rule.unwrap_or(*rule),
                    position.to_move(),
                    Section::of(&position, danger).phase,
                );
                loss.value += study_value(&position, section, target, weights, gradients);
                // Among moves that all lose, the choice teaches nothing.
                if !value::is_loss(score) {
                    loss.policy +=
                        study_policy(&position, section, danger, point.into(), weights, gradients);
                }
                loss.positions += 1;
            }
            position.make(point.into());
            position.settle();
        }
    }
}

/// By ply, the winning chance that the side to move should have been given. Later scores know
/// more than the position's own, and are less a matter of luck than the result.
fn targets(game: &PlayedGame, hindsight: f32) -> Vec<f32> {
    let for_black = f32::from(game.half_points()) / 2.0;
    let mut later = if game.moves.len().is_multiple_of(2) {
        for_black
    } else {
        1.0 - for_black
    };
    let mut targets = vec![0.0; game.moves.len()];
    for (target, &(_, score)) in targets.iter_mut().zip(&game.moves).rev() {
        let own = value::to_score(score.into()).winning_chance() as f32;
        later = hindsight * (1.0 - later) + (1.0 - hindsight) * own;
        *target = later;
    }
    targets
}

fn study_value(
    position: &Position,
    section: Section,
    target: f32,
    weights: &[f32],
    gradients: &mut [f32],
) -> f32 {
    let odds: f32 = section
        .value_features(position)
        .map(|feature| weights[feature])
        .sum();
    let chance = (1.0 / (1.0 + (-odds).exp())).clamp(1e-6, 1.0 - 1e-6);
    section
        .value_features(position)
        .for_each(|feature| gradients[feature] += chance - target);
    -target * chance.ln() - (1.0 - target) * (1.0 - chance).ln()
}

fn study_policy(
    position: &Position,
    section: Section,
    danger: Danger,
    played: Cell,
    weights: &[f32],
    gradients: &mut [f32],
) -> f32 {
    let mut cells = candidates(position, danger);
    cells.insert(played);
    let moves: Vec<_> = cells
        .iter()
        .filter(|&cell| cell == played || position.is_legal(cell))
        .map(|cell| {
            let features = section.policy_features(position, cell);
            (
                cell,
                features,
                features
                    .iter()
                    .map(|&feature| weights[feature])
                    .sum::<f32>()
                    .clamp(-40.0, 40.0)
                    .exp(),
            )
        })
        .collect();
    let total: f32 = moves.iter().map(|(_, _, odds)| odds).sum();
    let mut loss = 0.0;
    for (cell, features, odds) in moves {
        for feature in features {
            gradients[feature] += odds / total - f32::from(cell == played);
        }
        if cell == played {
            loss = -(odds / total).ln();
        }
    }
    loss
}
