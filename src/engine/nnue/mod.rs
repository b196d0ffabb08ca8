//! The NNUE (efficiently updatable neural network), in integers. Its value head is the static eval,
//! and its policy head orders the moves.

mod accumulator;
pub(crate) mod features;
pub(crate) mod kernels;
mod layer;
pub(crate) mod lines;
pub(crate) mod network;
mod outcomes;
pub(crate) mod pool;
#[cfg(test)]
pub(crate) mod reference;
pub(crate) mod rows;
#[cfg(test)]
mod tests;
mod weights;

use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::tactics::Danger;
use crate::rules::Side;
use accumulator::Accumulator;
use features::{Context, Variant, distance};
use kernels::{InstructionSet, Kernel, with_kernel};
use network::{HEAD_UNIT, HIDDEN, MAX_QUERY, POLICY_UNIT, ROW_UNIT, WIDTH, viewed_by};
pub(crate) use outcomes::DrawWorth;
use outcomes::Outcomes;
use weights::Layers;
pub use weights::{Weights, WeightsError};

pub(crate) struct Evaluator<'a> {
    /// By the side to move.
    layers: [&'a Layers; 2],
    instructions: InstructionSet,
    accumulator: Accumulator<'a>,
}

impl<'a> Evaluator<'a> {
    /// For `position` and whatever is played from there. The weights must have its rule.
    pub fn new(weights: &'a Weights, position: &Position) -> Self {
        Self::on(InstructionSet::detect(), weights, position)
    }

    fn on(instructions: InstructionSet, weights: &'a Weights, position: &Position) -> Self {
        Self {
            layers: Side::BOTH.map(|side| weights.layers(Variant::of(position.rule(), side))),
            instructions,
            accumulator: Accumulator::new(instructions, weights, position),
        }
    }

    /// For the side to move, in [`crate::rules::VALUE_UNIT`].
    pub fn value(&mut self, position: &Position, danger: Danger) -> i32 {
        self.value_with(DrawWorth::HALF, position, danger)
    }

    /// `draw` is a draw's worth to the side to move.
    pub fn value_with(&mut self, draw: DrawWorth, position: &Position, danger: Danger) -> i32 {
        self.outcomes(position, danger).value(draw)
    }

    /// Zero with weights that have no draw output.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub fn draw_chance(&mut self, position: &Position) -> f64 {
        self.outcomes(position, Danger::of(position)).draw_chance()
    }

    #[inline(always)]
    fn outcomes(&mut self, position: &Position, danger: Danger) -> Outcomes {
        self.catch_up(position);
        with_kernel!(self.instructions, |kernel| {
            let context = Context::of(position, danger);
            let layers @ Layers { head, .. } = self.layers[position.to_move().index()];
            let hidden = self.hidden(kernel, position, context);
            let second = layers.second.apply(kernel, &hidden, &head.second_bias, 0);
            let [win, draw, loss] = &head.value;
            Outcomes([
                kernel.dot(&second, win) / HEAD_UNIT,
                kernel.dot(&second, draw) / HEAD_UNIT + layers.draw_offset,
                kernel.dot(&second, loss) / HEAD_UNIT,
            ])
        })
    }

    /// Updates the accumulator to `position`, so that its children need not each do that.
    #[inline(never)]
    pub fn catch_up(&mut self, position: &Position) {
        with_kernel!(self.instructions, |kernel| {
            self.accumulator.catch_up(kernel, position);
        });
    }

    /// Tells `take` the score of each of `cells` for the side to move, in [`POLICY_UNIT`].
    #[inline]
    pub fn score_moves(
        &mut self,
        position: &Position,
        danger: Danger,
        cells: &CellSet,
        mut take: impl FnMut(Cell, i32),
    ) {
        self.catch_up(position);
        with_kernel!(self.instructions, |kernel| {
            let context = Context::of(position, danger);
            let layers @ Layers { head, .. } = self.layers[position.to_move().index()];
            let hidden = self.hidden(kernel, position, context);
            let bias = &head.query_biases[context.phase];
            let query = layers.query.apply(kernel, &hidden, bias, i16::MIN);
            let mut query = viewed_by(&query, position.to_move());
            for lane in &mut query[WIDTH..] {
                *lane = (*lane).clamp(-MAX_QUERY, MAX_QUERY);
            }
            let recent = [position.recent(0), position.recent(1)];
            for cell in cells.iter() {
                let from = |age: usize| {
                    i32::from(head.distances[context.phase][age][distance(recent[age], cell)])
                };
                let shape_score = kernel.dot(&query, &self.accumulator.features(kernel, cell))
                    >> ROW_UNIT.ilog2();
                take(
                    cell,
                    (shape_score + from(0) + from(1)) >> (HEAD_UNIT / POLICY_UNIT).ilog2(),
                );
            }
        })
    }

    #[inline(always)]
    fn hidden(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        context: Context,
    ) -> [i16; HIDDEN] {
        let frame = self.accumulator.newest();
        if let Some(hidden) = frame.hidden {
            return hidden;
        }
        let layers @ Layers { head, .. } = self.layers[position.to_move().index()];
        let mut bias = [0_i16; HIDDEN];
        for row in context.biases {
            for (sum, &part) in bias.iter_mut().zip(&head.hidden_biases[row]) {
                *sum = sum.saturating_add(part);
            }
        }
        let pool = viewed_by(&frame.pool.inputs(), position.to_move());
        *frame
            .hidden
            .insert(layers.hidden.apply(kernel, &pool, &bias, 0))
    }
}
