//! Each empty cell's vector, and their sum. It catches up with the position only when asked.

use super::Weights;
use super::features::{FeatureIndexer, ROW_SPAN, disturbed_since};
use super::kernels::{Aligned, Kernel, Processor, with_kernel};
use super::network::{CEILING, HIDDEN, LANES, WIDTH};
use crate::engine::board::{Cell, CellSet, MAX_PLY, Position};

/// Black's view, then White's.
pub(super) type Vector = [i16; WIDTH];

/// A position on the current path that was evaluated.
pub(super) struct Frame {
    ply: usize,
    hash: u64,
    /// Where the vectors that it brought begin.
    first_vector: usize,
    /// It wraps, but only with hundreds of cells at the ceiling in one lane.
    pub pool: Vector,
    /// Kept for the policy, which is asked for after the value.
    pub hidden: Option<[i16; HIDDEN]>,
}

/// A vector is never overwritten while its frame lasts, so going back copies nothing.
pub(super) struct Accumulator<'a> {
    weights: &'a Weights,
    indexer: FeatureIndexer,
    frames: Vec<Frame>,
    vectors: Vec<Aligned<Vector>>,
    /// By vector: its cell, and the place of the vector that the cell had before.
    replaced: Vec<(Cell, u16)>,
    /// By empty cell: the place of its vector.
    places: Box<[u16; Cell::COUNT]>,
}

impl<'a> Accumulator<'a> {
    /// For `position` and whatever is played from there.
    pub fn new(processor: Processor, weights: &'a Weights, position: &Position) -> Self {
        let mut accumulator = Self {
            weights,
            indexer: FeatureIndexer::new(weights.rule()),
            frames: Vec::with_capacity(MAX_PLY / 4),
            vectors: Vec::with_capacity(Cell::COUNT),
            replaced: Vec::with_capacity(Cell::COUNT),
            places: bytemuck::zeroed_box(),
        };
        // Every cell starts from a vector of zeros.
        accumulator.vectors.push(Aligned([0; _]));
        accumulator.replaced.push(Default::default());
        with_kernel!(processor, |kernel| accumulator.push(
            kernel,
            position,
            [0; _],
            position.empty_cells()
        ));
        accumulator
    }

    #[inline(always)]
    pub fn catch_up(&mut self, kernel: impl Kernel, position: &Position) -> &mut Frame {
        let is_stale = |frame: &mut Frame| {
            frame.ply > position.ply() || frame.hash != position.hash_at(frame.ply)
        };
        while let Some(frame) = self.frames.pop_if(is_stale) {
            for &(cell, place) in &self.replaced[frame.first_vector..] {
                self.places[cell.index()] = place;
            }
            self.replaced.truncate(frame.first_vector);
            self.vectors.truncate(frame.first_vector);
        }
        let &mut Frame { ply, mut pool, .. } = self.newest();
        if ply < position.ply() {
            for ply in ply..position.ply() {
                exchange(
                    kernel,
                    &mut pool,
                    self.vector(position.played(ply)),
                    &[0; _],
                );
            }
            self.push(kernel, position, pool, &disturbed_since(position, ply));
        }
        self.newest()
    }

    /// Of a cell that is empty in the position last caught up with.
    #[inline(always)]
    pub fn vector(&self, cell: Cell) -> &Vector {
        &self.vectors[usize::from(self.places[cell.index()])].0
    }

    #[inline(always)]
    fn newest(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the first position stays")
    }

    #[inline(always)]
    fn push(
        &mut self,
        kernel: impl Kernel,
        position: &Position,
        mut pool: Vector,
        changed: &CellSet,
    ) {
        let first_vector = self.vectors.len();
        for cell in changed.iter() {
            let vector = self.look_at(kernel, position, cell);
            exchange(kernel, &mut pool, self.vector(cell), &vector);
            let place = &mut self.places[cell.index()];
            self.replaced.push((cell, *place));
            *place = self.vectors.len() as u16;
            self.vectors.push(Aligned(vector));
        }
        self.frames.push(Frame {
            ply: position.ply(),
            hash: position.hash(),
            first_vector,
            pool,
            hidden: None,
        });
    }

    #[inline(always)]
    fn look_at(&self, kernel: impl Kernel, position: &Position, cell: Cell) -> Vector {
        let rows = self.indexer.rows(position, cell);
        let mut vector = [[[0; 16]; LANES / 16]; 2];
        for view in 0..2 {
            for part in 0..LANES / 16 {
                let mut sum = [0; _];
                for &row in &rows[view] {
                    let weights = self.weights.rows[row % ROW_SPAN].as_chunks().0;
                    sum = kernel.add(sum, kernel.widen(weights[part]));
                }
                vector[view][part] = kernel.clamp(sum, 0, CEILING);
            }
        }
        bytemuck::cast(vector)
    }
}

#[inline(always)]
fn exchange(kernel: impl Kernel, pool: &mut Vector, old: &Vector, new: &Vector) {
    let (pool, old, new) = (pool.as_chunks_mut().0, old.as_chunks().0, new.as_chunks().0);
    for part in 0..WIDTH / 16 {
        pool[part] = kernel.add(pool[part], kernel.subtract(new[part], old[part]));
    }
}
