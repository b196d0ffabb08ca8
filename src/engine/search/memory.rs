//! What `master` keeps from one move to the next, and shares among its threads.

use super::draws::DrawTerms;
use super::eval_cache::EvalCache;
use super::history::History;
use super::table::Table;
use super::value::{INFINITY, UNPROVEN_WIN};
use crate::engine::board::{Cell, Position};

/// The table gets two bytes for each that the cache gets.
pub(crate) struct SearchMemory {
    pub(super) table: Table,
    pub(super) cache: EvalCache,
    /// As the main thread left it. Each thread of the next search starts with a copy.
    pub(super) history: History,
    /// The stored values hold under these alone.
    pub(super) draws: DrawTerms,
}

impl SearchMemory {
    pub fn new(bytes: usize) -> Self {
        Self {
            table: Table::new(bytes / 3 * 2),
            cache: EvalCache::new(bytes / 3),
            history: History::new(),
            draws: DrawTerms::default(),
        }
    }

    /// Prepares for a search that can fill this much of the table.
    pub(super) fn begin_search(&mut self, table_bytes: usize, draws: DrawTerms) {
        if std::mem::replace(&mut self.draws, draws) != draws {
            self.clear();
        }
        self.table.grow_to(table_bytes);
        self.cache.buckets.grow_to(table_bytes / 2);
        self.table.begin_search();
    }

    /// Afterwards it behaves just as a new one.
    pub fn clear(&mut self) {
        self.table.clear();
        self.history = History::new();
        self.clear_evals();
    }

    /// For when the network is replaced.
    pub fn clear_evals(&mut self) {
        self.cache.buckets.clear();
    }

    /// The move that earlier searches found to win in `position`, with or without a proof.
    pub fn winning_move(&self, position: &Position) -> Option<Cell> {
        let entry = self.table.probe(position.hash(), 0)?;
        let wins = entry.value >= UNPROVEN_WIN && entry.allows_cutoff(-INFINITY, UNPROVEN_WIN);
        entry.cell.filter(|_| wins)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
        self.cache.buckets.prefetch(hash);
    }
}
