//! The cell vectors along one game, and the way back from them to the rows.
//!
//! A cell's vector is unchanged for many plies, so its gradient is summed and applied once, when it
//! changes. A ply then costs only as much as the cells that it changes.

use super::network::Network;
use super::vectors::Floats;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::features::FeatureIndexer;
use crate::engine::nnue::network::{CEILING, LANES, ROW_UNIT, WIDTH};

/// Black's view, then White's.
pub(super) type Vector = [f32; WIDTH];

const TOP: f32 = CEILING as f32 / ROW_UNIT as f32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Spot {
    pub vector: Vector,
    pub gradient: Vector,
    /// `None` while the cell is not in the pool.
    rows: Option<[[usize; 6]; 2]>,
}

pub(super) struct Cells {
    indexer: FeatureIndexer,
    pub spots: Vec<Spot>,
    pub pool: Vector,
    /// Summed over the plies so far.
    pub pool_gradient: Vector,
}

impl Cells {
    pub fn new(indexer: FeatureIndexer) -> Self {
        let spot = Spot {
            vector: [0.0; _],
            gradient: [0.0; _],
            rows: None,
        };
        Self {
            indexer,
            spots: vec![spot; Cell::COUNT],
            pool: [0.0; _],
            pool_gradient: [0.0; _],
        }
    }

    /// Puts an empty cell into the pool as it now is.
    #[inline(always)]
    pub fn renew(
        &mut self,
        floats: impl Floats,
        position: &Position,
        cell: Cell,
        network: &Network,
        gradient: &mut Network,
    ) {
        self.retire(floats, cell, gradient);
        let rows = self.indexer.rows(position, cell);
        let mut vector: Vector = [0.0; _];
        for (view, rows) in vector.as_chunks_mut::<LANES>().0.iter_mut().zip(rows) {
            let mut sum = [0.0; _];
            for row in rows {
                floats.add(&mut sum, &network.rows[row].0);
            }
            *view = sum;
        }
        for lane in &mut vector {
            *lane = lane.clamp(0.0, TOP);
        }
        floats.add(&mut self.pool, &vector);
        let spot = &mut self.spots[cell.index()];
        (spot.vector, spot.gradient, spot.rows) = (vector, [0.0; _], Some(rows));
        floats.add_scaled(&mut spot.gradient, -1.0, &self.pool_gradient);
    }

    /// Takes a cell out of the pool, if it is in it, and passes its gradient on to its rows.
    #[inline(always)]
    pub fn retire(&mut self, floats: impl Floats, cell: Cell, gradient: &mut Network) {
        let spot = &mut self.spots[cell.index()];
        let Some(rows) = spot.rows.take() else { return };
        floats.add_scaled(&mut self.pool, -1.0, &spot.vector);
        let mut owed = spot.gradient;
        floats.add(&mut owed, &self.pool_gradient);
        let owed = floats.gated(owed, &spot.vector, TOP);
        for (view, rows) in owed.as_chunks::<LANES>().0.iter().zip(rows) {
            for row in rows {
                floats.add(&mut gradient.rows[row].0, view);
            }
        }
    }

    /// At the end of a game.
    #[inline(always)]
    pub fn retire_all(&mut self, floats: impl Floats, gradient: &mut Network) {
        for index in 0..Cell::COUNT {
            self.retire(floats, Cell::from_index(index), gradient);
        }
        (self.pool, self.pool_gradient) = ([0.0; _], [0.0; _]);
    }
}
