//! Backpropagation: goes through games, and adds up the network's loss and its gradient.

use super::cells::Cells;
use super::heads::FittedHead;
use super::model::Model;
use super::samples::{Sample, SampleGame};
use super::vectors::{Floats, floats, nearest};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::nnue::features::{Context, FeatureIndexer, Variant, distance, disturbed_since};
use crate::engine::nnue::kernels::{Kernel, Processor, with_kernel};
use crate::engine::nnue::network::{
    FEATURES, HEAD_UNIT, HIDDEN, LARGEST_QUERY, NARROW, ROW_UNIT, turned,
};
use crate::engine::search::candidates;
use crate::engine::tactics::Danger;
use crate::rules::Game;

/// How much the policy's loss counts beside the value's.
pub(super) const POLICY_WEIGHT: f32 = 0.15;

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
    pub policy: MeanLoss,
}

pub(super) struct Backprop {
    cells: Cells,
    /// Each candidate move and its score, or later its odds.
    moves: Vec<(Cell, f32)>,
    /// Systematic sampling: a less likely move has this chance, or else none, in the gradient.
    pub least_chance: f32,
    /// The chances that have been passed over so far.
    unsampled: f32,
    pub loss: Loss,
}

type Hidden = [f32; HIDDEN];

impl Backprop {
    pub fn new() -> Self {
        Self {
            cells: Cells::new(),
            moves: Vec::new(),
            least_chance: 0.02,
            unsampled: 0.0,
            loss: Loss::default(),
        }
    }

    /// Adds to the model's gradient, and returns how many positions had something to teach.
    pub fn add_game(&mut self, model: &mut Model, game: &SampleGame) -> usize {
        let rule = model.learner_of(game.rule);
        let indexer = FeatureIndexer::new(rule);
        let mut position = Position::new(&Game::new(game.size, game.rule));
        // The rows of a cell that no stone has disturbed are zero.
        let (mut changed, mut taught) = (CellSet::default(), 0);
        self.unsampled = self.least_chance / 2.0;
        with_kernel!(Processor::detect(), |kernel| {
            for sample in &game.plies {
                let sample = sample.in_position(&mut position);
                if sample.chance.is_some() || sample.has_policy_target {
                    changed &= position.empty_cells();
                    for cell in std::mem::take(&mut changed).iter() {
                        let rows = indexer.rows(&position, cell);
                        self.cells.change(kernel, cell, Some(rows), &mut model.rows);
                    }
                    let head = model.heads.of(Variant::of(rule, position.to_move()));
                    self.add_position(kernel, head, &position, sample);
                    taught += 1;
                }
                self.cells
                    .change(kernel, sample.played, None, &mut model.rows);
                position.make(sample.played);
                changed |= &disturbed_since(&position, 0);
                position.settle();
            }
            self.cells.finish(kernel, &mut model.rows);
        });
        taught
    }

    #[inline(always)]
    fn add_position(
        &mut self,
        kernel: impl Kernel + Floats,
        head: &mut FittedHead,
        position: &Position,
        sample: Sample,
    ) {
        let (danger, us) = (Danger::of(position), position.to_move());
        let context = Context::of(position, danger);
        let (mut pool, mut bias) = ([0.0; _], [0.0; _]);
        let inputs = floats(&turned(&self.cells.pool.inputs(), us));
        kernel.add_scaled(&mut pool, 1.0 / HEAD_UNIT as f32, &inputs);
        for row in context.biases {
            kernel.add_all(&mut bias, &head.weights.hidden_biases[row]);
        }
        let hidden = kernel.rectified(kernel.forward(&pool, &head.weights.hidden, bias));

        let mut by_hidden = [0.0; _];
        if let Some(chance) = sample.chance {
            self.add_value(kernel, head, (&hidden, &mut by_hidden), chance);
        }
        if sample.has_policy_target {
            self.list_moves(position, danger, sample.played);
            self.add_policy(
                kernel,
                head,
                context.phase,
                (&hidden, &mut by_hidden),
                position,
            );
        }

        for row in context.biases {
            kernel.add_all(&mut head.gradient.hidden_biases[row], &by_hidden);
        }
        let mut by_pool = [0.0; _];
        let matrix = (&head.weights.hidden, &mut head.gradient.hidden);
        kernel.backward((&pool, &mut by_pool), matrix, by_hidden);
        self.cells.add_pool_gradient(kernel, turned(&by_pool, us));
    }

    #[inline(always)]
    fn add_value(
        &mut self,
        kernel: impl Floats,
        FittedHead {
            weights, gradient, ..
        }: &mut FittedHead,
        hidden: (&Hidden, &mut Hidden),
        target: f32,
    ) {
        let narrow = kernel.forward(hidden.0, &weights.narrow, weights.narrow_bias);
        let narrow = kernel.rectified(narrow);
        let odds = kernel.inner(&narrow, &weights.value);
        let softplus = odds.max(0.0) + (-odds.abs()).exp().ln_1p();
        self.loss.value.add(softplus - target * odds);

        let by_odds = (odds - softplus).exp() - target;
        kernel.add_scaled(&mut gradient.value, by_odds, &narrow);
        let mut by_narrow = [0.0; NARROW];
        kernel.add_scaled(&mut by_narrow, by_odds, &weights.value);
        let by_narrow = kernel.gated(by_narrow, &narrow, f32::INFINITY);
        kernel.add_all(&mut gradient.narrow_bias, &by_narrow);
        kernel.backward(hidden, (&weights.narrow, &mut gradient.narrow), by_narrow);
    }

    /// The move played comes first.
    #[inline(always)]
    fn list_moves(&mut self, position: &Position, danger: Danger, played: Cell) {
        self.moves.clear();
        self.moves.push((played, 0.0));
        for cell in candidates(position, danger).iter() {
            if cell != played && position.is_legal(cell) {
                self.moves.push((cell, 0.0));
            }
        }
    }

    #[inline(always)]
    fn add_policy(
        &mut self,
        kernel: impl Kernel + Floats,
        FittedHead {
            weights, gradient, ..
        }: &mut FittedHead,
        phase: usize,
        hidden: (&Hidden, &mut Hidden),
        position: &Position,
    ) {
        let (us, recent) = (position.to_move(), [position.recent(0), position.recent(1)]);
        let query = kernel.forward(hidden.0, &weights.query, weights.query_biases[phase]);
        let query = turned(&query, us);
        let mut rounded = [0; FEATURES];
        for (rounded, lane) in rounded.iter_mut().zip(query) {
            *rounded = nearest(lane * HEAD_UNIT as f32, LARGEST_QUERY.into()) as i16;
        }
        let mut highest = f32::MIN;
        for (cell, score) in &mut self.moves {
            let from = |age: usize| weights.distances[phase][age][distance(recent[age], *cell)];
            let by_shape = kernel.dot(&rounded, &self.cells.features(kernel, *cell));
            *score = by_shape as f32 / (HEAD_UNIT * ROW_UNIT) as f32 + from(0) + from(1);
            highest = highest.max(*score);
        }
        let shortfall = highest - self.moves[0].1;
        let mut total = 0.0;
        for (_, score) in &mut self.moves {
            // The limit keeps clear of the slow, denormal range.
            *score = (*score - highest).max(-30.0).exp();
            total += *score;
        }
        self.loss.policy.add(total.ln() + shortfall);

        let mut by_query = [0.0; _];
        for (place, &(cell, odds)) in self.moves.iter().enumerate() {
            let mut chance = odds / total;
            if place > 0 && chance < self.least_chance {
                self.unsampled += chance;
                if self.unsampled < self.least_chance {
                    continue;
                }
                chance = self.least_chance;
                self.unsampled -= chance;
            }
            let by_score = POLICY_WEIGHT * (chance - f32::from(place == 0));
            let features = floats(&self.cells.features(kernel, cell));
            kernel.add_scaled(&mut by_query, by_score / ROW_UNIT as f32, &features);
            self.cells.add_cell_gradient(kernel, cell, by_score, &query);
            for (table, earlier) in gradient.distances[phase].iter_mut().zip(recent) {
                table[distance(earlier, cell)] += by_score;
            }
        }
        let by_query = turned(&by_query, us);
        kernel.add_all(&mut gradient.query_biases[phase], &by_query);
        kernel.backward(hidden, (&weights.query, &mut gradient.query), by_query);
    }
}
