//! Backpropagation: goes through games, and adds up the network's loss and its gradient.
//!
//! `grad_x` is the gradient of the loss with respect to `x`.

use super::cells::CellGradients;
use super::heads::TrainingHead;
use super::model::Model;
use super::samples::{PolicyTarget, SampleGame, ValueTarget};
use super::vectors::{Floats, floats, nearest};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::nnue::features::{Context, FeatureIndexer, Variant, dirty_since, distance};
use crate::engine::nnue::kernels::{InstructionSet, Kernel, with_kernel};
use crate::engine::nnue::network::{
    FEATURES, HEAD_UNIT, HIDDEN, MAX_QUERY, ROW_UNIT, SECOND_LAYER, viewed_by,
};
use crate::engine::search::candidates;
use crate::engine::tactics::Danger;
use crate::rules::Game;

/// How much these losses count beside that of the expected score. The draw's target is mostly
/// the game's result, whose noise would drown the rest at full weight.
pub(super) const DRAW_WEIGHT: f32 = 0.04;
pub(super) const POLICY_WEIGHT: f32 = 0.1;

/// A sum of cross-entropies, in nats.
#[derive(Clone, Copy, Default)]
pub(crate) struct MeanLoss {
    pub sum: f64,
    pub count: usize,
}

impl MeanLoss {
    fn add(&mut self, loss: f32) {
        self.sum += f64::from(loss);
        self.count += 1;
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Loss {
    pub value: MeanLoss,
    pub draw: MeanLoss,
    pub policy: MeanLoss,
}

impl Loss {
    pub fn merge(&mut self, other: Self) {
        let own = [&mut self.value, &mut self.draw, &mut self.policy];
        for (own, other) in own.into_iter().zip([other.value, other.draw, other.policy]) {
            own.sum += other.sum;
            own.count += other.count;
        }
    }
}

pub(super) struct Backprop {
    cells: CellGradients,
    /// Each candidate move and its score, or later its odds.
    moves: Vec<(Cell, f32)>,
    /// Moves less likely than this are sampled, to save time: a few of them enter the gradient
    /// with this chance, and the others not at all (systematic sampling).
    pub min_chance: f32,
    /// The chances that have been passed over so far.
    unsampled: f32,
    pub loss: Loss,
}

type Hidden = [f32; HIDDEN];

impl Backprop {
    pub fn new() -> Self {
        Self {
            cells: CellGradients::new(),
            moves: Vec::new(),
            min_chance: 0.02,
            unsampled: 0.0,
            loss: Loss::default(),
        }
    }

    /// Adds to the model's gradient.
    pub fn add_game(&mut self, model: &mut Model, game: &SampleGame) {
        let rule = model.trained_rule(game.rule);
        let indexer = FeatureIndexer::new(rule);
        let mut position = Position::new(&Game::new(game.size, game.rule));
        // The rows of a cell that no stone has disturbed are zero.
        let mut changed = CellSet::default();
        self.unsampled = self.min_chance / 2.0;
        with_kernel!(InstructionSet::detect(), |kernel| {
            for sample in &game.plies {
                let (value, policy) = sample.targets(&mut position);
                if value.is_some() || policy.is_some() {
                    changed &= position.empty_cells();
                    for cell in std::mem::take(&mut changed).iter() {
                        let rows = indexer.rows(&position, cell);
                        self.cells.change(kernel, cell, Some(rows), &mut model.rows);
                    }
                    let head = model.heads.of(Variant::of(rule, position.to_move()));
                    self.add_position(kernel, head, &position, value, policy);
                }
                self.cells
                    .change(kernel, sample.played, None, &mut model.rows);
                position.make(sample.played);
                changed |= &dirty_since(&position, 0);
                position.settle();
            }
            self.cells.finish(kernel, &mut model.rows);
        });
    }

    #[inline(always)]
    fn add_position(
        &mut self,
        kernel: impl Kernel + Floats,
        head: &mut TrainingHead,
        position: &Position,
        value: Option<ValueTarget>,
        policy: Option<&PolicyTarget>,
    ) {
        let (danger, us) = (Danger::of(position), position.to_move());
        let context = Context::of(position, danger);
        let (mut pool, mut bias) = ([0.0; _], [0.0; _]);
        let inputs = floats(&viewed_by(&self.cells.pool.inputs(), us));
        kernel.add_scaled(&mut pool, 1.0 / HEAD_UNIT as f32, &inputs);
        for row in context.biases {
            kernel.add_all(&mut bias, &head.weights.hidden_biases[row]);
        }
        let hidden = kernel.relu(kernel.forward(&pool, &head.weights.hidden, bias));

        let mut grad_hidden = [0.0; _];
        if let Some(target) = value {
            self.add_value(kernel, head, (&hidden, &mut grad_hidden), target);
        }
        if let Some(policy) = policy {
            self.list_moves(position, danger, &policy.moves);
            self.add_policy(
                kernel,
                head,
                context.phase,
                (&hidden, &mut grad_hidden),
                position,
                policy,
            );
        }

        for row in context.biases {
            kernel.add_all(&mut head.gradient.hidden_biases[row], &grad_hidden);
        }
        let mut grad_pool = [0.0; _];
        let matrix = (&head.weights.hidden, &mut head.gradient.hidden);
        kernel.backward((&pool, &mut grad_pool), matrix, grad_hidden);
        self.cells
            .add_pool_gradient(kernel, viewed_by(&grad_pool, us));
    }

    #[inline(always)]
    fn add_value(
        &mut self,
        kernel: impl Floats,
        TrainingHead {
            weights, gradient, ..
        }: &mut TrainingHead,
        hidden: (&Hidden, &mut Hidden),
        target: ValueTarget,
    ) {
        let second = kernel.forward(hidden.0, &weights.second, weights.second_bias);
        let second = kernel.relu(second);
        let mut logits = weights
            .value
            .each_ref()
            .map(|row| kernel.dot_floats(&second, row));
        if !weights.has_draw_output() {
            logits[1] = f32::MIN;
        }
        let grad_logits = self.add_outcomes(logits, target);
        let mut grad_second = [0.0; SECOND_LAYER];
        for (outcome, grad_logit) in grad_logits.into_iter().enumerate() {
            kernel.add_scaled(&mut gradient.value[outcome], grad_logit, &second);
            kernel.add_scaled(&mut grad_second, grad_logit, &weights.value[outcome]);
        }
        let grad_second = kernel.gated(grad_second, &second, f32::INFINITY);
        kernel.add_all(&mut gradient.second_bias, &grad_second);
        kernel.backward(hidden, (&weights.second, &mut gradient.second), grad_second);
    }

    /// The cross-entropies of the expected score and of a draw. Returns the logits' gradient.
    #[inline(always)]
    fn add_outcomes(&mut self, logits: [f32; 3], target: ValueTarget) -> [f32; 3] {
        let highest = logits.into_iter().fold(f32::MIN, f32::max);
        let [win, draw, loss] = logits.map(|logit| odds(logit - highest));
        let (total, ours, theirs) = (win + draw + loss, win + draw / 2.0, loss + draw / 2.0);
        let entropy = |target: f32, yes: f32, no: f32| {
            total.ln() - target * yes.ln() - (1.0 - target) * no.ln()
        };
        self.loss.value.add(entropy(target.score, ours, theirs));
        self.loss.draw.add(entropy(target.draw, draw, win + loss));

        // First by the log odds of the score and of the draw.
        let grad_score = ours / total - target.score;
        let grad_draw = DRAW_WEIGHT * (draw / total - target.draw);
        [
            grad_score * win / ours - grad_draw * win / (win + loss),
            grad_score * (draw / ours - draw / theirs) / 2.0 + grad_draw,
            -grad_score * loss / theirs - grad_draw * loss / (win + loss),
        ]
    }

    /// The target's moves come first.
    #[inline(always)]
    fn list_moves(&mut self, position: &Position, danger: Danger, target: &[(Cell, f32)]) {
        let listed = target.iter().map(|&(cell, _)| cell);
        let others = candidates(position, danger).without(&listed.clone().collect());
        let others = others.iter().filter(|&cell| position.is_legal(cell));
        self.moves.clear();
        self.moves
            .extend(listed.chain(others).map(|cell| (cell, 0.0)));
    }

    #[inline(always)]
    fn add_policy(
        &mut self,
        kernel: impl Kernel + Floats,
        TrainingHead {
            weights, gradient, ..
        }: &mut TrainingHead,
        phase: usize,
        hidden: (&Hidden, &mut Hidden),
        position: &Position,
        target: &PolicyTarget,
    ) {
        let (us, recent) = (position.to_move(), [position.recent(0), position.recent(1)]);
        let query = kernel.forward(hidden.0, &weights.query, weights.query_biases[phase]);
        let query = viewed_by(&query, us);
        let mut rounded = [0; FEATURES];
        for (rounded, lane) in rounded.iter_mut().zip(query) {
            *rounded = nearest(lane * HEAD_UNIT as f32, MAX_QUERY.into()) as i16;
        }
        let mut highest = f32::MIN;
        for (cell, score) in &mut self.moves {
            let from = |age: usize| weights.distances[phase][age][distance(recent[age], *cell)];
            let shape_score = kernel.dot(&rounded, &self.cells.features(kernel, *cell));
            *score = shape_score as f32 / (HEAD_UNIT * ROW_UNIT) as f32 + from(0) + from(1);
            *score *= target.scale;
            highest = highest.max(*score);
        }
        let aimed = target.moves.iter().zip(&self.moves);
        let shortfall: f32 = aimed
            .map(|((_, chance), (_, score))| chance * (highest - score))
            .sum();
        let mut total = 0.0;
        for (_, score) in &mut self.moves {
            *score = odds(*score - highest);
            total += *score;
        }
        self.loss.policy.add(total.ln() + shortfall);

        let mut grad_query = [0.0; _];
        for (index, &(cell, odds)) in self.moves.iter().enumerate() {
            let mut chance = odds / total;
            if index >= target.moves.len() && chance < self.min_chance {
                self.unsampled += chance;
                if self.unsampled < self.min_chance {
                    continue;
                }
                chance = self.min_chance;
                self.unsampled -= chance;
            }
            let aim = target.moves.get(index).map_or(0.0, |&(_, chance)| chance);
            let grad_score = POLICY_WEIGHT * target.weight * target.scale * (chance - aim);
            let features = floats(&self.cells.features(kernel, cell));
            kernel.add_scaled(&mut grad_query, grad_score / ROW_UNIT as f32, &features);
            self.cells
                .add_cell_gradient(kernel, cell, grad_score, &query);
            for (table, earlier) in gradient.distances[phase].iter_mut().zip(recent) {
                table[distance(earlier, cell)] += grad_score;
            }
        }
        let grad_query = viewed_by(&grad_query, us);
        kernel.add_all(&mut gradient.query_biases[phase], &grad_query);
        kernel.backward(hidden, (&weights.query, &mut gradient.query), grad_query);
    }
}

/// Of a logit that is at most zero. The limit keeps clear of the slow, denormal range.
#[inline(always)]
fn odds(logit: f32) -> f32 {
    logit.max(-30.0).exp()
}
