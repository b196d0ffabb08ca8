//! The cells' vectors along one game, and the way back from them to the rows.
//!
//! The way forward is the engine's own, in integers. A cell's vectors are unchanged for many
//! plies, so their gradient is summed and applied once, when they change: it is the growth of some
//! running totals over their life. A ply then costs only as much as the cells that it changes.

use super::rows::{COMBO_LANES, FactoredRows, FloatRow};
use super::vectors::{Floats, floats};
use crate::engine::board::{Cell, CellSet};
use crate::engine::nnue::features::CellRows;
use crate::engine::nnue::kernels::{Bytes, Kernel};
use crate::engine::nnue::lines::{Grid, Lines};
use crate::engine::nnue::network::{
    CEILING, FEATURES, HEAD_UNIT, LANES, LINE_CEILING, LINE_LANES, LINE_UNIT, PAIR_BITS, POOLED,
    POOLED_PAIR_BITS, ROW_UNIT, WIDTH,
};
use crate::engine::nnue::pool::{Features, LARGEST_INPUT, Pool, cell_features, exchange};
use crate::engine::nnue::rows::{CellVector, cell_vector, line_vectors};
use crate::rules::Size;

/// The gradient of both views of a line vector, or of the pair products.
type ByLine = [f32; 2 * LINE_LANES];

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
struct Spot {
    vector: CellVector,
    by_vector: [f32; WIDTH],
    by_lines: [ByLine; 4],
    /// `None` while the cell is not in the pool.
    rows: Option<CellRows>,
}

pub(super) struct Cells {
    pub pool: Pool,
    spots: Vec<Spot>,
    lines: Grid<Bytes>,
    /// The cells that have been in the pool.
    used: CellSet,
    // The running totals.
    by_pooled_vectors: [f32; WIDTH],
    by_pooled_pairs: ByLine,
    /// What each line vector passes to every one of its partners.
    by_partners: Grid<ByLine>,
}

impl Cells {
    pub fn new() -> Self {
        let spot = Spot {
            vector: [0; _],
            by_vector: [0.0; _],
            by_lines: [[0.0; _]; _],
            rows: None,
        };
        Self {
            pool: Pool::default(),
            spots: vec![spot; Cell::COUNT],
            lines: Grid::zero(Size::LARGEST),
            used: CellSet::default(),
            by_pooled_vectors: [0.0; _],
            by_pooled_pairs: [0.0; _],
            by_partners: Grid::zero(Size::LARGEST),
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
                rows.meet(kernel, row.into());
            }
            vector = cell_vector(kernel, &rows.table, new);
            lines = line_vectors(kernel, &rows.table, new);
            self.used.insert(cell);
        }
        let spot = &mut self.spots[cell.index()];
        let (old_lines, partners) = (self.lines[cell], self.lines.partners(kernel, cell));
        let mut totals = self.by_partners.around(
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
            kernel.add_products(total, &self.by_pooled_pairs, &unsigned(partners[direction]));
            kernel.add_all(&mut spot.by_lines[direction], total);
            let fall = kernel.subtract_bytes(old_lines[direction], lines[direction]);
            let by_partners = &mut self.by_partners[cell][direction];
            kernel.add_products(by_partners, &self.by_pooled_pairs, &floats(&fall));
        }
        kernel.add_all(&mut spot.by_vector, &self.by_pooled_vectors);
        pay(kernel, spot, &old_lines, rows);

        let mut change = [0; _];
        exchange(kernel, &mut change, &spot.vector, &vector);
        self.pool.add_cells(&change);
        self.pool
            .add_pairs(kernel, self.lines.replace(kernel, cell, lines));
        (spot.vector, spot.rows) = (vector, new);
        spot.by_vector = negated(self.by_pooled_vectors);
        for (by_line, total) in spot.by_lines.iter_mut().zip(totals) {
            *by_line = negated(total);
        }
    }

    /// Takes every cell out, ready for another game.
    #[inline(always)]
    pub fn finish(&mut self, kernel: impl Kernel + Floats, rows: &mut FactoredRows) {
        for cell in self.used.iter() {
            self.change(kernel, cell, None, rows);
        }
        for cell in std::mem::take(&mut self.used).iter() {
            self.by_partners[cell] = [[0.0; _]; _];
        }
        self.pool = Pool::default();
        (self.by_pooled_vectors, self.by_pooled_pairs) = ([0.0; _], [0.0; _]);
    }

    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, cell: Cell) -> Features {
        let products = self.lines.products(kernel, cell);
        cell_features(kernel, &self.spots[cell.index()].vector, products)
    }

    /// Given that of the head's inputs.
    #[inline(always)]
    pub fn add_pool_gradient(&mut self, kernel: impl Floats, mut by_pool: [f32; POOLED]) {
        let lanes = self.pool.lanes();
        if lanes.iter().any(|&lane| lane > LARGEST_INPUT) {
            through_shrinking(&lanes, &mut by_pool);
        }
        for (by_lane, lane) in by_pool.iter_mut().zip(lanes).skip(WIDTH) {
            let nearness = (lane as f32 / HEAD_UNIT as f32 + 0.05).recip() - 1.0;
            *by_lane -= BARRIER * nearness.max(0.0);
        }
        let by_vectors = std::array::from_fn(|lane| by_pool[lane]);
        kernel.add_scaled(&mut self.by_pooled_vectors, POOL_SCALE, &by_vectors);
        let by_pairs = std::array::from_fn(|lane| by_pool[WIDTH + lane / 2]);
        kernel.add_scaled(&mut self.by_pooled_pairs, POOLED_PAIR_SCALE, &by_pairs);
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
        let [black, white, for_pairs]: [ByLine; 3] = bytemuck::cast(*query);
        let spot = &mut self.spots[cell.index()];
        kernel.add_scaled(&mut spot.by_vector, scale, &bytemuck::cast([black, white]));
        let mut by_pairs = [0.0; _];
        kernel.add_scaled(&mut by_pairs, scale * PAIR_SCALE, &for_pairs);
        let partners = self.lines.partners(kernel, cell);
        for (direction, others) in partners.into_iter().enumerate() {
            let own = self.lines[cell][direction];
            kernel.add_products(&mut spot.by_lines[direction], &by_pairs, &unsigned(others));
            kernel.add_products(
                &mut self.by_partners[cell][direction],
                &by_pairs,
                &floats(&own),
            );
        }
    }
}

/// A pool that is shrunk to fit does not grow with its lanes. Without this they grow for ever.
#[cold]
fn through_shrinking(lanes: &[i32; POOLED], by_pool: &mut [f32; POOLED]) {
    let largest = (0..POOLED).max_by_key(|&place| lanes[place]).unwrap_or(0);
    let share = |lane: i32| lane as f32 / lanes[largest] as f32;
    let by_all: f32 = by_pool
        .iter()
        .zip(lanes)
        .map(|(by_lane, &lane)| by_lane * share(lane))
        .sum();
    by_pool[largest] -= by_all;
    *by_pool = by_pool.map(|by_lane| by_lane * share(LARGEST_INPUT));
}

/// Passes the gradient of a cell's vectors to their rows, in the lanes that were not clipped.
#[inline(always)]
fn pay(kernel: impl Floats, spot: &Spot, lines: &Lines, rows: &mut FactoredRows) {
    let Some(cell_rows) = spot.rows else { return };
    let by_vector = kernel.gated(spot.by_vector, &floats(&spot.vector), CEILING.into());
    let (mut by_lines, mut by_common) = (spot.by_lines, [0.0; _]);
    for (by_line, line) in by_lines.iter_mut().zip(lines) {
        *by_line = kernel.gated(*by_line, &floats(line), LINE_CEILING.into());
        kernel.add_all(&mut by_common, by_line);
    }
    for view in 0..2 {
        let half = |by_line: &ByLine| by_line.as_chunks::<LINE_LANES>().0[view];
        let mut by_row: FloatRow = [0.0; _];
        by_row[..LANES].copy_from_slice(&by_vector.as_chunks::<LANES>().0[view]);
        by_row[LANES..COMBO_LANES].copy_from_slice(&half(&by_common));
        for combo in &cell_rows[4..] {
            kernel.add_all(rows.gradient.of(combo[view].into()), &by_row);
        }
        for (window, by_line) in cell_rows.iter().zip(&by_lines) {
            by_row[COMBO_LANES..].copy_from_slice(&half(by_line));
            kernel.add_all(rows.gradient.of(window[view].into()), &by_row);
        }
    }
}

#[inline(always)]
fn unsigned(bytes: Bytes) -> ByLine {
    floats(&bytemuck::cast::<_, [u8; 32]>(bytes))
}

#[inline(always)]
fn negated<const LENGTH: usize>(mut numbers: [f32; LENGTH]) -> [f32; LENGTH] {
    for number in &mut numbers {
        *number = -*number;
    }
    numbers
}
