//! Each empty cell's vectors, and the pool. It catches up with the position only when asked.

use std::ops::Range;

use super::Weights;
use super::features::{BLANK_ROW, CellRows, FeatureIndexer, disturbed_since};
use super::kernels::{Bytes, Kernel, Processor, with_kernel};
use super::lines::{Grid, Lines};
use super::network::{CEILING, HIDDEN};
use super::pool::{Features, Pool, cell_features, exchange};
use super::rows::{CellVector, Rows, cell_vector, line_vectors};
use crate::engine::board::{Cell, CellSet, MAX_PLY, Position};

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
    old_lines: Lines,
}

/// The cell of an update.
#[derive(Clone, Copy, Default)]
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
        let (ply, cells) = (position.ply(), position.empty_cells());
        with_kernel!(processor, |kernel| {
            accumulator.push(kernel, position, (ply, Pool::default()), cells);
        });
        accumulator
    }

    #[inline(always)]
    pub fn catch_up(&mut self, kernel: impl Kernel, position: &Position) -> &mut Frame {
        let is_stale = |frame: &mut Frame| {
            frame.ply > position.ply() || frame.hash != position.hash_at(frame.ply)
        };
        while is_stale(self.newest()) {
            self.pop();
        }
        let &mut Frame { ply, pool, .. } = self.newest();
        if ply < position.ply() {
            self.push(
                kernel,
                position,
                (ply, pool),
                &disturbed_since(position, ply),
            );
        }
        self.newest()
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

    #[inline(always)]
    fn newest(&mut self) -> &mut Frame {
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
            self.lines[subject.cell] = update.old_lines;
        }
    }

    /// Makes a frame from the pool as it was at an earlier ply.
    #[inline(always)]
    fn push(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        (earlier_ply, mut pool): (usize, Pool),
        changed: &CellSet,
    ) {
        let first_update = self.used;
        let played = (earlier_ply..position.ply()).map(|ply| position.played(ply));
        self.make_room(played.len() + position.empty_count());
        self.list(kernel, position, played, changed);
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
                old_lines: [[0; _]; _],
            };
            self.updates.resize(self.used + updates, zero);
            self.subjects
                .resize(self.used + updates, Subject::default());
        }
    }

    /// Puts the subjects of a new frame on their stack. New windows are seldom in the cache, so all
    /// are asked for before any is used.
    #[inline(always)]
    fn list(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        played: impl Iterator<Item = Cell>,
        changed: &CellSet,
    ) {
        let (table, indexer, mut used) = (self.table, self.indexer, self.used);
        let (subjects, places) = (&mut self.subjects[..], &mut *self.places);
        let mut add = |cell: Cell, rows| {
            let earlier = std::mem::replace(&mut places[cell.index()], used as u16);
            subjects[used] = Subject {
                cell,
                earlier,
                rows,
            };
            used += 1;
        };
        played.for_each(|cell| add(cell, [[BLANK_ROW; 2]; 6]));
        for cell in changed.iter() {
            let rows = indexer.rows(position, cell);
            for [black, white] in [rows[0], rows[1], rows[2], rows[3]] {
                kernel.prefetch(&table[usize::from(black)]);
                kernel.prefetch(&table[usize::from(white)]);
            }
            add(cell, rows);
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
                update.old_lines = self.lines[subject.cell];
                sums.add_pairs(kernel, self.lines.replace(kernel, subject.cell, lines));
            }
        }
        sums.add_cells(&change);
        *pool = sums;
    }
}
