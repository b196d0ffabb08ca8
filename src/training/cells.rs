//! The cells' vectors along one game, and backpropagation from them to the rows.
//!
//! The forward pass is the engine's own, in integers. A cell's vectors are unchanged for many
//! plies, so their gradient is applied only when they change. It is then the amount by which some
//! running totals have grown since the last change. A ply so costs only the cells that it changes.

use super::rows::{COMBO_LANES, FactoredRows, FloatRow};
use super::vectors::{Floats, floats};
use crate::engine::board::{Cell, CellSet};
use crate::engine::nnue::features::CellRows;
use crate::engine::nnue::kernels::{Bytes, Kernel};
use crate::engine::nnue::lines::{Grid, Lines};
use crate::engine::nnue::network::{
    CELL_CEILING, FEATURES, HEAD_UNIT, LANES, LINE_CEILING, LINE_LANES, LINE_UNIT, PAIR_BITS,
    POOLED, POOLED_PAIR_BITS, ROW_UNIT, WIDTH,
};
use crate::engine::nnue::pool::{Features, MAX_INPUT, Pool, add_difference, cell_features};
use crate::engine::nnue::rows::{CellVector, cell_vector, line_vectors};
use crate::rules::Size;

/// The gradient of both views of a line vector, or of the pair products.
type LineGradient = [f32; 2 * LINE_LANES];

/// What a cell vector of 1.0 is to the head.
const POOL_SCALE: f32 = ROW_UNIT as f32 / HEAD_UNIT as f32;
/// What a line vector of 1.0, with a partner of one unit, is to the head and to a move score.
const POOLED_PAIR_SCALE: f32 = LINE_UNIT as f32 / (HEAD_UNIT << POOLED_PAIR_BITS) as f32;
const PAIR_SCALE: f32 = LINE_UNIT as f32 / (ROW_UNIT << PAIR_BITS) as f32;

/// How hard a lane of the pooled pair products is pushed up while it is below 1.0. From zero it
/// would never come back, and most would get there before the head has learnt their use.
const BARRIER: f32 = 2e-5;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CellGradient {
    vector: CellVector,
    grad_vector: [f32; WIDTH],
    grad_lines: [LineGradient; 4],
    /// `None` while the cell is not in the pool.
    rows: Option<CellRows>,
}

pub(super) struct CellGradients {
    pub pool: Pool,
    states: Vec<CellGradient>,
    lines: Grid<Bytes>,
    /// The cells that have been in the pool.
    used: CellSet,
    // The running totals.
    grad_pooled_vectors: [f32; WIDTH],
    grad_pooled_pairs: LineGradient,
    /// What each line vector passes to every one of its partners.
    grad_partners: Grid<LineGradient>,
}

impl CellGradients {
    pub fn new() -> Self {
        let state = CellGradient {
            vector: [0; _],
            grad_vector: [0.0; _],
            grad_lines: [[0.0; _]; _],
            rows: None,
        };
        Self {
            pool: Pool::default(),
            states: vec![state; Cell::COUNT],
            lines: Grid::zero(Size::LARGEST),
            used: CellSet::default(),
            grad_pooled_vectors: [0.0; _],
            grad_pooled_pairs: [0.0; _],
            grad_partners: Grid::zero(Size::LARGEST),
        }
    }

    /// Passes a cell's gradient to its old rows, and gives it `new` ones, or takes it out.
    #[inline(always)]
    pub fn change(
        &mut self,
        kernel: impl Kernel + Floats,
        cell: Cell,
        new: Option<CellRows>,
        rows: &mut FactoredRows,
    ) {
        let (mut vector, mut lines) = ([0; _], [[0; _]; _]);
        if let Some(new) = &new {
            for &row in new.as_flattened() {
                rows.touch(kernel, row.into());
            }
            vector = cell_vector(kernel, &rows.table, new);
            lines = line_vectors(kernel, &rows.table, new);
            self.used.insert(cell);
        }
        let state = &mut self.states[cell.index()];
        let (old_lines, partners) = (self.lines[cell], self.lines.partners(kernel, cell));
        let mut totals = self.grad_partners.around(
            cell,
            #[inline(always)]
            |mut sum, part| {
                kernel.add_all(&mut sum, &part);
                sum
            },
        );
        for direction in 0..4 {
            let total = &mut totals[direction];
            for [even, odd] in total.as_chunks_mut().0 {
                std::mem::swap(even, odd);
            }
            kernel.add_products(
                total,
                &self.grad_pooled_pairs,
                &unsigned(partners[direction]),
            );
            kernel.add_all(&mut state.grad_lines[direction], total);
            let decrease = kernel.subtract_bytes(old_lines[direction], lines[direction]);
            let grad_partners = &mut self.grad_partners[cell][direction];
            kernel.add_products(grad_partners, &self.grad_pooled_pairs, &floats(&decrease));
        }
        kernel.add_all(&mut state.grad_vector, &self.grad_pooled_vectors);
        backprop_to_rows(kernel, state, &old_lines, rows);

        let mut change = [0; _];
        add_difference(kernel, &mut change, &state.vector, &vector);
        self.pool.add_cells(&change);
        self.pool
            .add_pairs(kernel, self.lines.replace(kernel, cell, lines));
        (state.vector, state.rows) = (vector, new);
        state.grad_vector = negated(self.grad_pooled_vectors);
        for (grad_line, total) in state.grad_lines.iter_mut().zip(totals) {
            *grad_line = negated(total);
        }
    }

    /// Takes every cell out, ready for another game.
    #[inline(always)]
    pub fn finish(&mut self, kernel: impl Kernel + Floats, rows: &mut FactoredRows) {
        for cell in self.used.iter() {
            self.change(kernel, cell, None, rows);
        }
        for cell in std::mem::take(&mut self.used).iter() {
            self.grad_partners[cell] = [[0.0; _]; _];
        }
        self.pool = Pool::default();
        (self.grad_pooled_vectors, self.grad_pooled_pairs) = ([0.0; _], [0.0; _]);
    }

    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, cell: Cell) -> Features {
        let products = self.lines.products(kernel, cell);
        cell_features(kernel, &self.states[cell.index()].vector, products)
    }

    /// `grad_pool` is the gradient of the head's inputs.
    #[inline(always)]
    pub fn add_pool_gradient(&mut self, kernel: impl Floats, mut grad_pool: [f32; POOLED]) {
        let lanes = self.pool.lanes();
        if lanes.iter().any(|&lane| lane > MAX_INPUT) {
            backprop_through_scaling(&lanes, &mut grad_pool);
        }
        for (grad_lane, lane) in grad_pool.iter_mut().zip(lanes).skip(WIDTH) {
            let nearness = (lane as f32 / HEAD_UNIT as f32 + 0.05).recip() - 1.0;
            *grad_lane -= BARRIER * nearness.max(0.0);
        }
        let grad_vectors = std::array::from_fn(|lane| grad_pool[lane]);
        kernel.add_scaled(&mut self.grad_pooled_vectors, POOL_SCALE, &grad_vectors);
        let grad_pairs = std::array::from_fn(|lane| grad_pool[WIDTH + lane / 2]);
        kernel.add_scaled(&mut self.grad_pooled_pairs, POOLED_PAIR_SCALE, &grad_pairs);
    }

    /// The gradient of a cell's features is `scale` times `query`.
    #[inline(always)]
    pub fn add_cell_gradient(
        &mut self,
        kernel: impl Kernel + Floats,
        cell: Cell,
        scale: f32,
        query: &[f32; FEATURES],
    ) {
        let [black, white, for_pairs]: [LineGradient; 3] = bytemuck::cast(*query);
        let state = &mut self.states[cell.index()];
        kernel.add_scaled(
            &mut state.grad_vector,
            scale,
            &bytemuck::cast([black, white]),
        );
        let mut grad_pairs = [0.0; _];
        kernel.add_scaled(&mut grad_pairs, scale * PAIR_SCALE, &for_pairs);
        let partners = self.lines.partners(kernel, cell);
        for (direction, others) in partners.into_iter().enumerate() {
            let own = self.lines[cell][direction];
            kernel.add_products(
                &mut state.grad_lines[direction],
                &grad_pairs,
                &unsigned(others),
            );
            kernel.add_products(
                &mut self.grad_partners[cell][direction],
                &grad_pairs,
                &floats(&own),
            );
        }
    }
}

/// Backpropagates through the scaling in [`Pool::inputs`]. Without this the lanes grow for ever.
#[cold]
fn backprop_through_scaling(lanes: &[i32; POOLED], grad_pool: &mut [f32; POOLED]) {
    let largest = (0..POOLED).max_by_key(|&index| lanes[index]).unwrap_or(0);
    let share = |lane: i32| lane as f32 / lanes[largest] as f32;
    let grad_all: f32 = grad_pool
        .iter()
        .zip(lanes)
        .map(|(grad_lane, &lane)| grad_lane * share(lane))
        .sum();
    grad_pool[largest] -= grad_all;
    *grad_pool = grad_pool.map(|grad_lane| grad_lane * share(MAX_INPUT));
}

/// Passes the gradient of a cell's vectors to their rows, in the lanes that were not clipped.
#[inline(always)]
fn backprop_to_rows(
    kernel: impl Floats,
    state: &CellGradient,
    lines: &Lines,
    rows: &mut FactoredRows,
) {
    let Some(cell_rows) = state.rows else { return };
    let grad_vector = kernel.gated(
        state.grad_vector,
        &floats(&state.vector),
        CELL_CEILING.into(),
    );
    let (mut grad_lines, mut grad_common) = (state.grad_lines, [0.0; _]);
    for (grad_line, line) in grad_lines.iter_mut().zip(lines) {
        *grad_line = kernel.gated(*grad_line, &floats(line), LINE_CEILING.into());
        kernel.add_all(&mut grad_common, grad_line);
    }
    for view in 0..2 {
        let half = |grad_line: &LineGradient| grad_line.as_chunks::<LINE_LANES>().0[view];
        let mut grad_row: FloatRow = [0.0; _];
        grad_row[..LANES].copy_from_slice(&grad_vector.as_chunks::<LANES>().0[view]);
        grad_row[LANES..COMBO_LANES].copy_from_slice(&half(&grad_common));
        for combo in &cell_rows[4..] {
            kernel.add_all(rows.gradient.of(combo[view].into()), &grad_row);
        }
        for (window, grad_line) in cell_rows.iter().zip(&grad_lines) {
            grad_row[COMBO_LANES..].copy_from_slice(&half(grad_line));
            kernel.add_all(rows.gradient.of(window[view].into()), &grad_row);
        }
    }
}

#[inline(always)]
fn unsigned(bytes: Bytes) -> LineGradient {
    floats(&bytemuck::cast::<_, [u8; 32]>(bytes))
}

#[inline(always)]
fn negated<const LENGTH: usize>(mut numbers: [f32; LENGTH]) -> [f32; LENGTH] {
    for number in &mut numbers {
        *number = -*number;
    }
    numbers
}
