//! Each empty cell's vectors, and the pool. It catches up with the position only when asked.

use super::Weights;
use super::features::{CellRows, FeatureIndexer, disturbed_since};
use super::kernels::{Bytes, Kernel, Processor, with_kernel};
use super::lines::{Grid, Lines};
use super::network::{CEILING, HIDDEN};
use super::pool::{Features, Pool, cell_features, exchange};
use super::rows::{CellVector, Rows, cell_vector, line_vectors};
use crate::engine::board::{Cell, CellSet, MAX_PLY, Position};

/// The changes of this many cell vectors can be summed in 16 bits, with those of the cells played.
const CELLS_AT_A_TIME: usize = (i16::MAX / CEILING) as usize - MAX_PLY;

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
#[repr(C, align(64))]
struct Update {
    vector: CellVector,
    old_lines: Lines,
}

/// A cell vector is never overwritten while its frame lasts, so going back copies none.
pub(super) struct Accumulator<'a> {
    table: &'a Rows,
    indexer: FeatureIndexer,
    frames: Vec<Frame>,
    updates: Vec<Update>,
    /// By update: its cell, and the place of the update that the cell had before.
    replaced: Vec<(Cell, u16)>,
    /// By empty cell: the place of its last update.
    places: Box<[u16; Cell::COUNT]>,
    /// Whether the weights have any use for line vectors.
    has_lines: bool,
    lines: Grid<Bytes>,
    /// The cells of the frame that is being made.
    pending: Vec<(Cell, CellRows)>,
}

impl<'a> Accumulator<'a> {
    /// For `position` and whatever is played from there.
    pub fn new(processor: Processor, weights: &'a Weights, position: &Position) -> Self {
        let mut accumulator = Self {
            table: weights.rows(),
            indexer: FeatureIndexer::new(position.rule()),
            frames: Vec::with_capacity(MAX_PLY / 4),
            updates: Vec::with_capacity(Cell::COUNT),
            replaced: Vec::with_capacity(Cell::COUNT),
            places: bytemuck::zeroed_box(),
            has_lines: weights.has_lines(),
            lines: Grid::zero(position.size()),
            pending: Vec::with_capacity(Cell::COUNT),
        };
        // Every cell starts from a vector of zeros.
        accumulator.updates.push(Update {
            vector: [0; _],
            old_lines: [[0; _]; _],
        });
        accumulator.replaced.push(Default::default());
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
            false => [[0; _]; _],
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
        for (&(cell, place), update) in self.replaced[first..].iter().zip(&self.updates[first..]) {
            self.places[cell.index()] = place;
            self.lines[cell] = update.old_lines;
        }
        self.replaced.truncate(first);
        self.updates.truncate(first);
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
        let (first_update, table) = (self.updates.len(), self.table);
        // New windows are seldom in the cache, so all are asked for before any is used.
        let mut pending = std::mem::take(&mut self.pending);
        for cell in changed.iter() {
            let rows = self.indexer.rows(position, cell);
            for [black, white] in [rows[0], rows[1], rows[2], rows[3]] {
                kernel.prefetch(&table[usize::from(black)]);
                kernel.prefetch(&table[usize::from(white)]);
            }
            pending.push((cell, rows));
        }
        let mut change = [0; _];
        for ply in earlier_ply..position.ply() {
            let nothing = ([0; _], [[0; _]; _]);
            self.update(
                kernel,
                position.played(ply),
                nothing,
                (&mut change, &mut pool),
            );
        }
        let mut cells = pending.chunks(CELLS_AT_A_TIME);
        loop {
            for (cell, rows) in cells.next().unwrap_or_default() {
                let vectors = (
                    cell_vector(kernel, table, rows),
                    line_vectors(kernel, table, rows),
                );
                self.update(kernel, *cell, vectors, (&mut change, &mut pool));
            }
            pool.add_cells(kernel, &std::mem::replace(&mut change, [0; _]));
            if cells.len() == 0 {
                break;
            }
        }
        pending.clear();
        self.pending = pending;
        self.frames.push(Frame {
            ply: position.ply(),
            hash: position.hash(),
            first_update,
            pool,
            hidden: None,
        });
    }

    /// The cell vector's change goes to `change`, and that of the pair products into the pool.
    #[inline(always)]
    fn update(
        &mut self,
        kernel: impl Kernel,
        cell: Cell,
        (vector, lines): (CellVector, Lines),
        (change, pool): (&mut CellVector, &mut Pool),
    ) {
        exchange(kernel, change, self.vector(cell), &vector);
        let place = std::mem::replace(&mut self.places[cell.index()], self.updates.len() as u16);
        let old_lines = self.lines[cell];
        if self.has_lines {
            pool.add_pairs(kernel, self.lines.replace(kernel, cell, lines));
        }
        self.updates.push(Update { vector, old_lines });
        self.replaced.push((cell, place));
    }
}
