//! What the proof-number search remembers of one position.

use super::costs::{Cost, PROVEN, REFUTED};
use crate::engine::board::Cell;

/// The most bytes that one entry of a hash table takes. A table that has just doubled is 7/16
/// full, and for a moment the old one is there too.
pub(super) const fn entry_bytes<Value>() -> u64 {
    (size_of::<(u64, Value)>() as u64 + 1) * 24 / 7
}

/// A move out of a position.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub cell: Cell,
    /// Its cost until it has been tried.
    pub first_guess: u32,
}

#[derive(Default)]
pub(super) struct ProofNode {
    pub cost: Cost,
    /// Once the attacker has won, the move that wins.
    pub win: Option<Cell>,
    pub edges: Box<[Edge]>,
    /// Whether there are moves that `edges` lacks.
    pub is_partial: bool,
    /// At the defender's turn: how many searches for a threat have ended without an answer.
    pub retries: u8,
}

impl ProofNode {
    pub fn settled(cost: Cost, win: Option<Cell>) -> Self {
        Self {
            cost,
            win,
            ..Self::default()
        }
    }

    pub fn open(edges: Box<[Edge]>, is_partial: bool) -> Self {
        Self {
            cost: 1,
            edges,
            is_partial,
            ..Self::default()
        }
    }

    /// The memory that it takes, with its place in the table.
    pub fn bytes(&self) -> u64 {
        entry_bytes::<Self>() + size_of_val(&*self.edges) as u64
    }

    pub fn is_open(&self) -> bool {
        self.cost != PROVEN && self.cost != REFUTED
    }
}
