//! The table of rows, and the vectors that a cell's rows add up to.

use std::ops::{Deref, DerefMut};

use super::features::{CellRows, ROW_SPAN};
use super::kernels::{Bytes, Kernel};
use super::lines::Lines;
use super::network::{CELL_CEILING, LANES, LINE_CEILING, ROW, WIDTH};

pub(crate) type Row = [i8; ROW];
pub(crate) type Rows = [Row; ROW_SPAN];

/// Black's view, then White's.
pub(crate) type CellVector = [i16; WIDTH];

/// Each row is one cache line. It is aligned by hand, because the allocator would then write to
/// every page, also those of rules that are not loaded.
pub(crate) struct RowTable {
    bytes: Vec<i8>,
    padding: usize,
}

impl RowTable {
    pub fn zero() -> Self {
        let bytes = vec![0; size_of::<Rows>() + ROW];
        let padding = bytes.as_ptr().addr().wrapping_neg() % ROW;
        Self { bytes, padding }
    }
}

impl Deref for RowTable {
    type Target = Rows;

    #[inline(always)]
    fn deref(&self) -> &Rows {
        &bytemuck::cast_slice(&self.bytes[self.padding..][..size_of::<Rows>()])[0]
    }
}

impl DerefMut for RowTable {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Rows {
        &mut bytemuck::cast_slice_mut(&mut self.bytes[self.padding..][..size_of::<Rows>()])[0]
    }
}

#[inline(always)]
pub(crate) fn cell_vector(kernel: impl Kernel, table: &Rows, rows: &CellRows) -> CellVector {
    let mut vector = [[0; LANES]; 2];
    for (view, sum) in vector.iter_mut().enumerate() {
        for row in rows {
            let weights = table[usize::from(row[view])].as_chunks().0[0];
            *sum = kernel.add(*sum, kernel.widen(weights));
        }
        *sum = kernel.clamp(*sum, 0, CELL_CEILING);
    }
    bytemuck::cast(vector)
}

/// In each direction: what all six rows say of the cell, plus what that direction's window says.
#[inline(always)]
pub(crate) fn line_vectors(kernel: impl Kernel, table: &Rows, rows: &CellRows) -> Lines {
    let part = |view: usize, index: usize| -> Bytes {
        table[usize::from(rows[index][view])].as_chunks().0[1]
    };
    let mut sums = [part(0, 0), part(1, 0)];
    for index in 1..6 {
        for (view, sum) in sums.iter_mut().enumerate() {
            *sum = kernel.add_bytes_saturating(*sum, part(view, index));
        }
    }
    let [common, _] = kernel.transpose(sums);
    let mut lines = [[0; _]; 4];
    for (direction, line) in lines.iter_mut().enumerate() {
        let [_, own] = kernel.transpose([part(0, direction), part(1, direction)]);
        *line = kernel.clip_bytes(kernel.add_bytes_saturating(common, own), LINE_CEILING);
    }
    lines
}
