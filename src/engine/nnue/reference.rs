//! The network in floats, slow and plain: what the engine and the trainer are tested against.

use super::features::{Context, FeatureIndexer, Variant, distance};
use super::lines::REACH;
use super::network::{
    CELL_CEILING, FEATURES, HEAD_UNIT, Head, LANES, LINE_CEILING, LINE_LANES, PAIR_BITS, POOLED,
    POOLED_PAIR_BITS, ROW_UNIT, WIDTH,
};
use super::pool::MAX_INPUT;
use super::{Danger, Position, Weights};
use crate::engine::board::Cell;
use crate::rules::DIRECTIONS;

/// One variant's weights.
pub(crate) struct Reference<'a> {
    weights: &'a Weights,
    pub head: Head<f64>,
    /// Each adds to one lane of one row, in its integer unit.
    pub nudges: Vec<(usize, usize, f64)>,
}

pub(crate) struct Answers {
    /// Of the expected score.
    pub log_odds: f64,
    pub draw_chance: f64,
    /// For each empty cell, in nats.
    pub move_scores: Vec<(Cell, f64)>,
}

impl<'a> Reference<'a> {
    pub fn new(weights: &'a Weights, variant: Variant) -> Self {
        let numbers = weights.head(variant).numbers().into_iter();
        Self {
            weights,
            head: Head::from_numbers(
                numbers.map(|number| f64::from(number) / f64::from(HEAD_UNIT)),
            ),
            nudges: Vec::new(),
        }
    }

    pub fn answers(&self, position: &Position) -> Answers {
        let (head, context) = (&self.head, Context::of(position, Danger::of(position)));
        let features = self.features(position);
        let (pool, excess) = pool(&features);
        let pool = pool.map(|lane| lane / excess / f64::from(HEAD_UNIT));
        let bias = std::array::from_fn(|lane| {
            context
                .biases
                .iter()
                .map(|&row| head.hidden_biases[row][lane])
                .sum()
        });
        let hidden = layer(&pool, &head.hidden, bias).map(|lane| lane.max(0.0));
        let second = layer(&hidden, &head.second, head.second_bias).map(|lane| lane.max(0.0));
        let query = layer(&hidden, &head.query, head.query_biases[context.phase]);
        let score = |(cell, features): &(Cell, [f64; FEATURES])| {
            let from =
                |age| head.distances[context.phase][age][distance(position.recent(age), *cell)];
            (
                *cell,
                dot(&query, features) / f64::from(ROW_UNIT) + from(0) + from(1),
            )
        };
        let [win, draw, loss] = head.value.map(|weights| dot(&second, &weights).exp());
        let draw = if head.has_draw_output() { draw } else { 0.0 };
        Answers {
            log_odds: ((win + draw / 2.0) / (loss + draw / 2.0)).ln(),
            draw_chance: draw / (win + draw + loss),
            move_scores: features.iter().map(score).collect(),
        }
    }

    pub fn shrinks(&self, position: &Position) -> bool {
        pool(&self.features(position)).1 > 1.0
    }

    /// In the engine's units, with the view of the side to move first.
    fn features(&self, position: &Position) -> Vec<(Cell, [f64; FEATURES])> {
        let views = [position.to_move(), !position.to_move()].map(|side| side.index());
        let mut vectors = vec![[[0.0; LANES]; 2]; Cell::COUNT];
        let mut lines = vec![[[[0.0; LINE_LANES]; 2]; 4]; Cell::COUNT];
        for cell in position.empty_cells().iter() {
            let rows = FeatureIndexer::new(position.rule()).rows(position, cell);
            for (index, view) in views.into_iter().enumerate() {
                let weights = |lane| rows.map(|row| self.weight(row[view].into(), lane));
                let vector = |lane| clip(weights(lane).iter().sum(), CELL_CEILING.into());
                vectors[cell.index()][index] = std::array::from_fn(vector);
                for lane in 0..LINE_LANES {
                    let add = |sum: f64, weight: f64| (sum + weight).clamp(-128.0, 127.0);
                    let common = weights(LANES + lane).into_iter().fold(0.0, add);
                    for (line, own) in lines[cell.index()]
                        .iter_mut()
                        .zip(weights(LANES + LINE_LANES + lane))
                    {
                        line[index][lane] = clip(common + own, LINE_CEILING.into());
                    }
                }
            }
        }
        let of_cell = |cell: Cell| {
            let mut features = [0.0; FEATURES];
            features[..WIDTH].copy_from_slice(vectors[cell.index()].as_flattened());
            for (direction, step) in DIRECTIONS.into_iter().enumerate() {
                let steps = (-(REACH as i8)..=REACH as i8).filter(|&steps| steps != 0);
                let points = steps.map(|steps| cell.point().step(step, steps));
                for point in points.filter(|&point| position.size().contains(point)) {
                    let [own, other] = [cell, point.into()]
                        .map(|cell| lines[cell.index()][direction].as_flattened());
                    for (lane, sum) in features[WIDTH..].iter_mut().enumerate() {
                        *sum += own[lane] * other[lane ^ 1] / f64::from(1 << PAIR_BITS);
                    }
                }
            }
            (cell, features)
        };
        position.empty_cells().iter().map(of_cell).collect()
    }

    fn weight(&self, row: usize, lane: usize) -> f64 {
        let nudges = self
            .nudges
            .iter()
            .filter(|nudge| (nudge.0, nudge.1) == (row, lane));
        f64::from(self.weights.rows()[row][lane]) + nudges.map(|nudge| nudge.2).sum::<f64>()
    }
}

/// And how many times too large it is for the head, or else 1.
fn pool(features: &[(Cell, [f64; FEATURES])]) -> ([f64; POOLED], f64) {
    let total = |lane: usize| {
        features
            .iter()
            .map(|(_, features)| features[lane])
            .sum::<f64>()
    };
    let pool: [f64; POOLED] = std::array::from_fn(|lane| match lane.checked_sub(WIDTH) {
        None => total(lane),
        Some(pair) => total(WIDTH + 2 * pair) * f64::from(1 << (PAIR_BITS - POOLED_PAIR_BITS)),
    });
    let excess = pool.iter().fold(1.0, |excess, lane| {
        (lane / f64::from(MAX_INPUT)).max(excess)
    });
    (pool, excess)
}

/// Flat round both ends, as the trainer takes it to be: whole sums often lie right on them.
fn clip(sum: f64, ceiling: f64) -> f64 {
    match sum {
        ..0.5 => 0.0,
        _ if sum > ceiling - 0.5 => ceiling,
        _ => sum,
    }
}

fn layer<const OUTPUTS: usize>(
    inputs: &[f64],
    matrix: &[[f64; OUTPUTS]],
    bias: [f64; OUTPUTS],
) -> [f64; OUTPUTS] {
    let limit = f64::from(i16::MAX) / f64::from(HEAD_UNIT);
    std::array::from_fn(|output| {
        let products = inputs
            .iter()
            .zip(matrix)
            .map(|(input, weights)| input * weights[output]);
        // The engine narrows a sum to 16 bits before it adds the bias.
        (bias[output] + products.sum::<f64>().clamp(-limit, limit)).clamp(-limit, limit)
    })
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}
