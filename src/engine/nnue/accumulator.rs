//! The accumulator: each empty cell's vectors, and their sum, the pool. It is updated lazily, when
//! a position is evaluated, so a node that needs no evaluation costs it nothing.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Weights;
use super::features::{BLANK_ROW, CellRows, FeatureIndexer};
use super::kernels::{Aligned, Bytes, InstructionSet, Kernel, with_kernel};
use super::lines::{Grid, Lines};
use super::network::{CELL_CEILING, HIDDEN};
use super::pool::{Features, Pool, add_difference, cell_features};
use super::rows::{CellVector, Rows, cell_vector, line_vectors};
use crate::engine::board::{Cell, MAX_PLY, Position};

/// The changes of this many cell vectors can be summed in 16 bits.
const CELLS_AT_A_TIME: usize = (i16::MAX / CELL_CEILING) as usize;

/// A position on the current path that was evaluated.
pub(super) struct Frame {
    ply: usize,
    hash: u64,
    /// The index of its first update in the stack.
    first_update: usize,
    pub pool: Pool,
    /// Kept for the policy, which is asked for after the value.
    pub hidden: Option<[i16; HIDDEN]>,
}

/// What a frame did to one cell.
#[derive(Clone)]
#[repr(C, align(64))]
struct Update {
    vector: CellVector,
    old_lines: Aligned<Lines>,
}

/// A cell whose rows a frame changed.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct DirtyCell {
    cell: Cell,
    /// The index of the cell's previous update.
    previous: u16,
    rows: CellRows,
}

/// An update pushes a new vector and leaves the old one on the stack, so undoing a move copies none.
pub(super) struct Accumulator<'a> {
    table: &'a Rows,
    indexer: FeatureIndexer,
    frames: Vec<Frame>,
    /// Two parallel stacks, each with `used` entries in use. The first update is all zeros,
    /// and every cell starts from it.
    updates: Vec<Update>,
    dirty_cells: Vec<DirtyCell>,
    used: usize,
    /// By empty cell: the index of its last update.
    last_updates: Box<[u16; Cell::COUNT]>,
    lines: Grid<Bytes>,
}

impl<'a> Accumulator<'a> {
    /// For `position` and whatever is played from there.
    pub fn new(instructions: InstructionSet, weights: &'a Weights, position: &Position) -> Self {
        let mut accumulator = Self {
            table: weights.rows(),
            indexer: FeatureIndexer::new(position.rule()),
            frames: Vec::with_capacity(MAX_PLY / 4),
            updates: Vec::new(),
            dirty_cells: Vec::new(),
            used: 1,
            last_updates: bytemuck::zeroed_box(),
            lines: Grid::zero(position.size()),
        };
        accumulator.make_room(position.empty_count());
        for cell in position.empty_cells().iter() {
            accumulator.mark_dirty(cell, accumulator.indexer.rows(position, cell));
        }
        with_kernel!(instructions, |kernel| {
            accumulator.push(kernel, position, 1, Pool::default());
        });
        accumulator
    }

    #[inline(always)]
    pub fn catch_up(&mut self, kernel: impl Kernel, position: &Position) {
        let is_stale = |frame: &mut Frame| {
            frame.ply > position.ply() || frame.hash != position.hash_at(frame.ply)
        };
        while is_stale(self.newest()) {
            self.pop();
        }
        let &mut Frame { ply, pool, .. } = self.newest();
        if ply < position.ply() {
            let first_update = self.used;
            self.collect_dirty_cells(kernel, position, ply..position.ply());
            self.push(kernel, position, first_update, pool);
        }
    }

    /// Of a cell that is empty in the position last caught up with.
    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, cell: Cell) -> Features {
        let products = self.lines.products(kernel, cell);
        cell_features(kernel, self.vector(cell), products)
    }

    #[inline(always)]
    fn vector(&self, cell: Cell) -> &CellVector {
        &self.updates[usize::from(self.last_updates[cell.index()])].vector
    }

    /// Of the position last caught up with.
    #[inline(always)]
    pub fn newest(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the first position stays")
    }

    #[inline(always)]
    fn pop(&mut self) {
        let first = self.newest().first_update;
        self.frames.truncate(self.frames.len() - 1);
        let undone = first..std::mem::replace(&mut self.used, first);
        for (dirty, update) in self.dirty_cells[undone.clone()]
            .iter()
            .zip(&self.updates[undone])
        {
            self.last_updates[dirty.cell.index()] = dirty.previous;
            *self.lines.aligned(dirty.cell) = update.old_lines;
        }
    }

    /// Makes a frame of the dirty cells from `first_update` on. `pool` is as it was before them.
    #[inline(always)]
    fn push(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        first_update: usize,
        mut pool: Pool,
    ) {
        for first in (first_update..self.used).step_by(CELLS_AT_A_TIME) {
            let range = first..self.used.min(first + CELLS_AT_A_TIME);
            self.update(kernel, range, &mut pool);
        }
        self.frames.push(Frame {
            ply: position.ply(),
            hash: position.hash(),
            first_update,
            pool,
            hidden: None,
        });
    }

    #[inline(always)]
    fn make_room(&mut self, updates: usize) {
        if self.updates.len() < self.used + updates {
            let zero = Update {
                vector: [0; _],
                old_lines: Aligned([[0; _]; _]),
            };
            self.updates.resize(self.used + updates, zero);
            self.dirty_cells
                .resize(self.used + updates, DirtyCell::default());
        }
    }

    #[inline(always)]
    fn mark_dirty(&mut self, cell: Cell, rows: CellRows) {
        let previous = std::mem::replace(&mut self.last_updates[cell.index()], self.used as u16);
        self.dirty_cells[self.used] = DirtyCell {
            cell,
            previous,
            rows,
        };
        self.used += 1;
    }

    /// Pushes the cells that these moves changed. Their new rows are seldom in the processor's
    /// cache, so all are prefetched before any is used.
    #[inline(always)]
    fn collect_dirty_cells(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        plies: Range<usize>,
    ) {
        let first = self.used;
        self.make_room(plies.len() + position.empty_count() + 1);
        for ply in plies.clone() {
            self.mark_dirty(position.played(ply), [[BLANK_ROW; 2]; 6]);
        }
        let (table, indexer, mut used) = (self.table, self.indexer, self.used);
        let (dirty_cells, last_updates) = (&mut self.dirty_cells[..], &mut *self.last_updates);
        for ply in plies {
            for (cell, direction) in position.neighbours(ply) {
                let window = indexer.window_rows(position, cell, direction);
                let [own, opposing] = indexer.combo_rows(position, cell);
                kernel.prefetch(&table[usize::from(window[0])]);
                kernel.prefetch(&table[usize::from(window[1])]);
                let set_rows = |rows: &mut CellRows| {
                    (rows[direction], rows[4], rows[5]) = (window, own, opposing);
                };
                let previous = last_updates[cell.index()];
                let old = &mut dirty_cells[usize::from(previous)].rows;
                if usize::from(previous) >= first {
                    if position.is_empty(cell) {
                        set_rows(old);
                    }
                    continue;
                }
                // Each is written and then kept or overwritten, without a branch.
                let (is_changed, rows) = ((old[direction] != window) | (old[4] != own), *old);
                dirty_cells[used] = DirtyCell {
                    cell,
                    previous,
                    rows,
                };
                set_rows(&mut dirty_cells[used].rows);
                last_updates[cell.index()] =
                    select_unpredictable(is_changed, used as u16, previous);
                used += usize::from(is_changed);
            }
        }
        self.used = used;
    }

    /// Computes these updates, and applies them to the pool and the line vectors.
    #[inline(always)]
    fn update(&mut self, kernel: impl Kernel, range: Range<usize>, pool: &mut Pool) {
        let (table, mut change, mut sums) = (self.table, [0; _], *pool);
        let (previous, updates) = self.updates.split_at_mut(range.start);
        for (dirty, update) in self.dirty_cells[range].iter().zip(updates) {
            let vector = cell_vector(kernel, table, &dirty.rows);
            let old = &previous[usize::from(dirty.previous)].vector;
            add_difference(kernel, &mut change, old, &vector);
            update.vector = vector;
            let lines = line_vectors(kernel, table, &dirty.rows);
            update.old_lines = *self.lines.aligned(dirty.cell);
            sums.add_pairs(kernel, self.lines.replace(kernel, dirty.cell, lines));
        }
        sums.add_cells(&change);
        *pool = sums;
    }
}
