//! Each empty cell's vectors, and the pool. It catches up with the position only when asked.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Weights;
use super::features::{BLANK_ROW, CellRows, FeatureIndexer};
use super::kernels::{Aligned, Bytes, Kernel, Processor, with_kernel};
use super::lines::{Grid, Lines};
use super::network::{CEILING, HIDDEN};
use super::pool::{Features, Pool, cell_features, exchange};
use super::rows::{CellVector, Rows, cell_vector, line_vectors};
use crate::engine::board::{Cell, MAX_PLY, Position};

/// The changes of this many cell vectors can be summed in 16 bits.
const CELLS_AT_A_TIME: usize = (i16::MAX / CEILING) as usize;

/// A position on the current path that was evaluated.
pub(super) struct Frame {
    ply: usize,
    hash: u64,
    /// Where its updates begin.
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

/// The cell of an update.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Subject {
    cell: Cell,
    /// The place of the update that the cell had before.
    earlier: u16,
    rows: CellRows,
}

/// A cell vector is never overwritten while its frame lasts, so going back copies none.
pub(super) struct Accumulator<'a> {
    table: &'a Rows,
    indexer: FeatureIndexer,
    frames: Vec<Frame>,
    /// Two stacks of the same length, of which `used` places are. The first update is all zeros,
    /// and every cell starts from it.
    updates: Vec<Update>,
    subjects: Vec<Subject>,
    used: usize,
    /// By empty cell: the place of its last update.
    places: Box<[u16; Cell::COUNT]>,
    /// Whether the weights have any use for line vectors.
    has_lines: bool,
    lines: Grid<Bytes>,
}

impl<'a> Accumulator<'a> {
    /// For `position` and whatever is played from there.
    pub fn new(processor: Processor, weights: &'a Weights, position: &Position) -> Self {
        let mut accumulator = Self {
            table: weights.rows(),
            indexer: FeatureIndexer::new(position.rule()),
            frames: Vec::with_capacity(MAX_PLY / 4),
            updates: Vec::new(),
            subjects: Vec::new(),
            used: 1,
            places: bytemuck::zeroed_box(),
            has_lines: weights.has_lines(),
            lines: Grid::zero(position.size()),
        };
        accumulator.make_room(position.empty_count());
        for cell in position.empty_cells().iter() {
            accumulator.add(cell, accumulator.indexer.rows(position, cell));
        }
        with_kernel!(processor, |kernel| {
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
            self.list(kernel, position, ply..position.ply());
            self.push(kernel, position, first_update, pool);
        }
    }

    /// Of a cell that is empty in the position last caught up with.
    #[inline(always)]
    pub fn features(&self, kernel: impl Kernel, cell: Cell) -> Features {
        let products = match self.has_lines {
            true => self.lines.products(kernel, cell),
            false => [0; _],
        };
        cell_features(kernel, self.vector(cell), products)
    }

    #[inline(always)]
    fn vector(&self, cell: Cell) -> &CellVector {
        &self.updates[usize::from(self.places[cell.index()])].vector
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
        for (subject, update) in self.subjects[undone.clone()]
            .iter()
            .zip(&self.updates[undone])
        {
            self.places[subject.cell.index()] = subject.earlier;
            *self.lines.aligned(subject.cell) = update.old_lines;
        }
    }

    /// Makes a frame of the subjects from `first_update` on, and the pool as it was before them.
    #[inline(always)]
    fn push(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        first_update: usize,
        mut pool: Pool,
    ) {
        for first in (first_update..self.used).step_by(CELLS_AT_A_TIME) {
            let places = first..self.used.min(first + CELLS_AT_A_TIME);
            match self.has_lines {
                true => self.update::<true>(kernel, places, &mut pool),
                false => self.update::<false>(kernel, places, &mut pool),
            }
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
            self.subjects
                .resize(self.used + updates, Subject::default());
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, rows: CellRows) {
        let earlier = std::mem::replace(&mut self.places[cell.index()], self.used as u16);
        self.subjects[self.used] = Subject {
            cell,
            earlier,
            rows,
        };
        self.used += 1;
    }

    /// Puts the cells that these moves changed on the stack of subjects. New windows are seldom in
    /// the cache, so all are asked for before any is used.
    #[inline(always)]
    fn list(&mut self, kernel: impl Kernel, position: &Position, plies: Range<usize>) {
        let first = self.used;
        self.make_room(plies.len() + position.empty_count() + 1);
        for ply in plies.clone() {
            self.add(position.played(ply), [[BLANK_ROW; 2]; 6]);
        }
        let (table, indexer, mut used) = (self.table, self.indexer, self.used);
        let (subjects, places) = (&mut self.subjects[..], &mut *self.places);
        for ply in plies {
            for (cell, direction) in position.neighbours(ply) {
                let window = indexer.window_rows(position, cell, direction);
                let [own, opposing] = indexer.combo_rows(position, cell);
                kernel.prefetch(&table[usize::from(window[0])]);
                kernel.prefetch(&table[usize::from(window[1])]);
                let renew = |rows: &mut CellRows| {
                    (rows[direction], rows[4], rows[5]) = (window, own, opposing);
                };
                let earlier = places[cell.index()];
                let old = &mut subjects[usize::from(earlier)].rows;
                if usize::from(earlier) >= first {
                    if position.is_empty(cell) {
                        renew(old);
                    }
                    continue;
                }
                // Each is written and then kept or overwritten, without a branch.
                let (is_changed, rows) = ((old[direction] != window) | (old[4] != own), *old);
                subjects[used] = Subject {
                    cell,
                    earlier,
                    rows,
                };
                renew(&mut subjects[used].rows);
                places[cell.index()] = select_unpredictable(is_changed, used as u16, earlier);
                used += usize::from(is_changed);
            }
        }
        self.used = used;
    }

    /// Works out the updates in these places, and brings the pool and the line vectors into step.
    #[inline(always)]
    fn update<const HAS_LINES: bool>(
        &mut self,
        kernel: impl Kernel,
        places: Range<usize>,
        pool: &mut Pool,
    ) {
        let (table, mut change, mut sums) = (self.table, [0; _], *pool);
        let (earlier, updates) = self.updates.split_at_mut(places.start);
        for (subject, update) in self.subjects[places].iter().zip(updates) {
            let vector = cell_vector(kernel, table, &subject.rows);
            let old = &earlier[usize::from(subject.earlier)].vector;
            exchange(kernel, &mut change, old, &vector);
            update.vector = vector;
            if HAS_LINES {
                let lines = line_vectors(kernel, table, &subject.rows);
                update.old_lines = *self.lines.aligned(subject.cell);
                sums.add_pairs(kernel, self.lines.replace(kernel, subject.cell, lines));
            }
        }
        sums.add_cells(&change);
        *pool = sums;
    }
}
