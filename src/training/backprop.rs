//! Backpropagation: goes through games, and adds up the network's loss and its gradient.

use super::cells::{Cells, Vector};
use super::network::Network;
use super::samples::{Sample, SampleGame};
use super::vectors::Floats;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::features::{Context, FeatureIndexer, distance, disturbed_since};
use crate::engine::nnue::kernels::{Processor, with_kernel};
use crate::engine::nnue::network::{HEAD_UNIT, HIDDEN, Head, LANES, NARROW, ROW_UNIT};
use crate::engine::search::candidates;
use crate::engine::tactics::Danger;
use crate::rules::{Game, Rule, Side};

/// What one cell's 1.0 is to the head.
const POOL_SCALE: f32 = ROW_UNIT as f32 / HEAD_UNIT as f32;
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
    processor: Processor,
    cells: Cells,
    /// Each candidate move and its score, or later its odds.
    moves: Vec<(Cell, f32)>,
    pub gradient: Network,
    pub loss: Loss,
}

type Hidden = [f32; HIDDEN];

impl Backprop {
    pub fn new(rule: Rule) -> Self {
        Self {
            processor: Processor::detect(),
            cells: Cells::new(FeatureIndexer::new(rule)),
            moves: Vec::new(),
            gradient: Network::zero(rule),
            loss: Loss::default(),
        }
    }

    pub fn add_game(&mut self, network: &Network, game: &SampleGame) {
        let mut position = Position::new(&Game::new(game.size, game.rule));
        let mut changed = *position.empty_cells();
        with_kernel!(self.processor, |floats| {
            for sample in &game.plies {
                if sample.chance.is_some() || sample.has_policy_target {
                    changed &= position.empty_cells();
                    for cell in std::mem::take(&mut changed).iter() {
                        self.cells
                            .renew(floats, &position, cell, network, &mut self.gradient);
                    }
                    self.add_position(floats, network, &position, sample);
                }
                self.cells.retire(floats, sample.played, &mut self.gradient);
                position.make(sample.played);
                changed |= &disturbed_since(&position, 0);
                position.settle();
            }
            self.cells.retire_all(floats, &mut self.gradient);
        });
    }

    #[inline(always)]
    fn add_position(
        &mut self,
        floats: impl Floats,
        network: &Network,
        position: &Position,
        sample: &Sample,
    ) {
        let danger = Danger::of(position);
        let context = Context::of(position, danger, network.rule);
        let head = &network.heads[context.colour];
        let (mut pool, mut bias) = ([0.0; _], [0.0; _]);
        floats.add_scaled(
            &mut pool,
            POOL_SCALE,
            &turned(&self.cells.pool, position.to_move()),
        );
        for row in context.biases {
            floats.add(&mut bias, &head.hidden_biases[row]);
        }
        let hidden = floats.rectified(floats.forward(&pool, &head.hidden, bias));

        let mut by_hidden = [0.0; _];
        if let Some(chance) = sample.chance {
            self.add_value(floats, head, context, (&hidden, &mut by_hidden), chance);
        }
        if sample.has_policy_target {
            self.list_moves(position, danger, sample.played);
            self.add_policy(floats, head, context, (&hidden, &mut by_hidden), position);
        }

        let by_head = &mut self.gradient.heads[context.colour];
        for row in context.biases {
            floats.add(&mut by_head.hidden_biases[row], &by_hidden);
        }
        let mut by_pool = [0.0; _];
        floats.backward(
            (&pool, &mut by_pool),
            (&head.hidden, &mut by_head.hidden),
            by_hidden,
        );
        floats.add_scaled(
            &mut self.cells.pool_gradient,
            POOL_SCALE,
            &turned(&by_pool, position.to_move()),
        );
    }

    #[inline(always)]
    fn add_value(
        &mut self,
        floats: impl Floats,
        head: &Head<f32>,
        context: Context,
        hidden: (&Hidden, &mut Hidden),
        target: f32,
    ) {
        let narrow = floats.rectified(floats.forward(hidden.0, &head.narrow, head.narrow_bias));
        let odds = floats.dot(&narrow, &head.value);
        let softplus = odds.max(0.0) + (-odds.abs()).exp().ln_1p();
        self.loss.value.add(softplus - target * odds);

        let by_odds = (odds - softplus).exp() - target;
        let by_head = &mut self.gradient.heads[context.colour];
        floats.add_scaled(&mut by_head.value, by_odds, &narrow);
        let mut by_narrow = [0.0; NARROW];
        floats.add_scaled(&mut by_narrow, by_odds, &head.value);
        let by_narrow = floats.gated(by_narrow, &narrow, f32::INFINITY);
        floats.add(&mut by_head.narrow_bias, &by_narrow);
        floats.backward(hidden, (&head.narrow, &mut by_head.narrow), by_narrow);
    }

    /// The move played comes first.
    #[inline(always)]
    fn list_moves(&mut self, position: &Position, danger: Danger, played: Cell) {
        let cells = candidates(position, danger).iter();
        let others = cells.filter(|&cell| cell != played && position.is_legal(cell));
        self.moves.clear();
        self.moves
            .extend([played].into_iter().chain(others).map(|cell| (cell, 0.0)));
    }

    #[inline(always)]
    fn add_policy(
        &mut self,
        floats: impl Floats,
        head: &Head<f32>,
        context: Context,
        hidden: (&Hidden, &mut Hidden),
        position: &Position,
    ) {
        let (us, phase) = (position.to_move(), context.phase);
        let query = turned(
            &floats.forward(hidden.0, &head.query, head.query_biases[phase]),
            us,
        );
        let recent = [position.recent(0), position.recent(1)];
        let mut highest = f32::MIN;
        for (cell, score) in &mut self.moves {
            let from = |age: usize| head.distances[phase][age][distance(recent[age], *cell)];
            *score = floats.dot(&query, &self.cells.spots[cell.index()].vector) + from(0) + from(1);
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

        let by_head = &mut self.gradient.heads[context.colour];
        let mut by_query = [0.0; _];
        for (place, &(cell, odds)) in self.moves.iter().enumerate() {
            let by_score = POLICY_WEIGHT * (odds / total - f32::from(place == 0));
            let spot = &mut self.cells.spots[cell.index()];
            floats.add_scaled(&mut by_query, by_score, &spot.vector);
            floats.add_scaled(&mut spot.gradient, by_score, &query);
            for (table, earlier) in by_head.distances[phase].iter_mut().zip(recent) {
                table[distance(earlier, cell)] += by_score;
            }
        }
        let by_query = turned(&by_query, us);
        floats.add(&mut by_head.query_biases[phase], &by_query);
        floats.backward(hidden, (&head.query, &mut by_head.query), by_query);
    }
}

/// Between Black's view first and `side`'s view first, either way.
#[inline(always)]
fn turned(vector: &Vector, side: Side) -> Vector {
    let views = vector.as_chunks::<LANES>().0;
    bytemuck::cast([views[side.index()], views[(!side).index()]])
}
