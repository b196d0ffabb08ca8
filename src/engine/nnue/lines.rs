//! Pair products: how the network sees that two cells work together.
//!
//! Each empty cell has a line vector for each direction. Two cells at most four steps apart on a
//! line are a pair. Its products are each lane of one's vector times the neighbouring lane of the
//! other's, so two lanes can stand for two things that go well together:
//!
//! ```text
//! . . . . X . . .
//! . . . . X . . .     a makes a three, and its stone also helps b,
//! . X X a b . . .     which makes one in another direction.
//! ```

use std::ops::{Index, IndexMut};

use super::kernels::{Aligned, Bytes, Kernel, Words};
use crate::engine::board::Cell;
use crate::rules::{DIRECTIONS, Size};

/// By direction: Black's view, then White's.
pub(crate) type Lines = [Bytes; 4];

/// The most steps between the cells of a pair.
pub(crate) const REACH: usize = 4;
/// Rows of the board are this far apart, with blanks between them.
const STRIDE: usize = Size::LONGEST_SIDE as usize + REACH;
/// The most places from a cell to its neighbours.
const MARGIN: usize = REACH * (STRIDE + 1);

/// Something for each direction of each cell, inside a blank border.
pub(crate) struct Grid<Content>(Vec<Aligned<[Content; 4]>>);

impl<Content: bytemuck::Pod> Grid<Content> {
    pub fn zero(size: Size) -> Self {
        let places = usize::from(size.height()) * STRIDE + 2 * MARGIN;
        Self(vec![Aligned([Content::zeroed(); 4]); places])
    }

    /// For copying a cell: WebAssembly moves whole vectors only if it knows that they are aligned.
    #[inline(always)]
    pub fn aligned(&mut self, cell: Cell) -> &mut Aligned<[Content; 4]> {
        &mut self.0[index(cell)]
    }

    /// In each direction, `add` over the eight cells that would make a pair with `cell`.
    #[inline(always)]
    pub fn around(&self, cell: Cell, add: impl Fn(Content, Content) -> Content) -> [Content; 4] {
        let near = &self.0[index(cell) - MARGIN..][..=2 * MARGIN];
        let mut sums = [Content::zeroed(); 4];
        for (direction, (x, y)) in DIRECTIONS.into_iter().enumerate() {
            let step = (isize::from(y) * STRIDE as isize + isize::from(x)).unsigned_abs();
            let mut sum = add(
                near[MARGIN - step].0[direction],
                near[MARGIN + step].0[direction],
            );
            for steps in 2..REACH + 1 {
                sum = add(sum, near[MARGIN - steps * step].0[direction]);
                sum = add(sum, near[MARGIN + steps * step].0[direction]);
            }
            sums[direction] = sum;
        }
        sums
    }
}

impl Grid<Bytes> {
    /// The sums of the line vectors that `cell` makes pairs with: unsigned bytes, each in the
    /// lane that it multiplies.
    #[inline(always)]
    pub fn partners(&self, kernel: impl Kernel, cell: Cell) -> Lines {
        let mut sums = self.around(
            cell,
            #[inline(always)]
            |sum, line| kernel.add_bytes(sum, line),
        );
        for sum in &mut sums {
            *sum = kernel.swap_bytes(*sum);
        }
        sums
    }

    /// Gives `cell` new vectors, and returns what that adds to the products of all pairs, in two
    /// halves, since their sum might not fit.
    #[inline(always)]
    pub fn replace(&mut self, kernel: impl Kernel, cell: Cell, lines: Lines) -> Words {
        // In the other order, WebAssembly loads all the partners' vectors before it adds any.
        let old = std::mem::replace(&mut self[cell], lines);
        let partners = self.partners(kernel, cell);
        let mut parts = [0; _];
        for first in [0, 2] {
            let changes = [
                kernel.subtract_bytes(lines[first], old[first]),
                kernel.subtract_bytes(lines[first + 1], old[first + 1]),
            ];
            let partners = [partners[first], partners[first + 1]];
            parts = kernel.add(parts, kernel.multiply_add_bytes(partners, changes));
        }
        parts
    }

    /// The products of the pairs that `cell` is in.
    #[inline(always)]
    pub fn products(&self, kernel: impl Kernel, cell: Cell) -> Words {
        kernel.multiply_bytes(self.partners(kernel, cell), self[cell])
    }
}

#[inline(always)]
fn index(cell: Cell) -> usize {
    cell.index() + usize::from(cell.point().y) * REACH + MARGIN
}

impl<Content> Index<Cell> for Grid<Content> {
    type Output = [Content; 4];

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Self::Output {
        &self.0[index(cell)].0
    }
}

impl<Content> IndexMut<Cell> for Grid<Content> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut Self::Output {
        &mut self.0[index(cell)].0
    }
}
