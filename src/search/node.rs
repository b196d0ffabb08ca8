//! Principal-variation search of one position.

use super::picker::{MoveStack, Picker};
use super::table::{Bound, Entry, Table};
use super::value::{self, DRAW, INFINITY, LARGEST_ESTIMATE, Value};
use super::watch::Watch;
use crate::eval::Evaluator;
use crate::position::{MAX_PLY, Position};
use crate::tactics::{self, Danger};

/// Depths count in eighths of a ply.
pub(super) const PLY: i32 = 8;
/// The most nodes that one search of fours may take.
const FOURS_BUDGET: u64 = 200;

/// One thread's search.
pub(super) struct Searcher<'a, 'observer> {
    pub position: Position,
    pub evaluator: Evaluator,
    pub table: &'a Table,
    pub watch: &'a mut Watch<'observer>,
    moves: MoveStack,
}

impl<'a, 'observer> Searcher<'a, 'observer> {
    pub fn new(position: Position, table: &'a Table, watch: &'a mut Watch<'observer>) -> Self {
        Self {
            evaluator: Evaluator::new(&position),
            position,
            table,
            watch,
            moves: MoveStack::default(),
        }
    }

    /// The value for the side to move, fail-soft. It means nothing once the watch has stopped.
    pub fn search<const PRINCIPAL: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Value {
        let (ply, hash) = (self.position.ply(), self.position.hash());
        if let Some(win) = tactics::static_win(&self.position) {
            return value::win_at(ply + win.plies);
        }
        if self.position.is_full() || ply >= MAX_PLY {
            return DRAW;
        }
        let danger = Danger::of(&self.position);
        if depth <= 0 && danger != Danger::Five {
            return self.leaf(beta);
        }

        let entry = self.table.probe(hash, ply);
        if let Some(entry) =
            entry.filter(|entry| !PRINCIPAL && entry.depth >= depth && entry.settles(alpha, beta))
        {
            return entry.value;
        }

        // A forced reply costs no depth.
        let next_depth = if danger == Danger::Five {
            depth
        } else {
            depth - PLY
        };
        let first_alpha = alpha;
        let mut best = value::loss_at(ply + danger.plies().unwrap_or(2));
        let mut best_cell = None;
        let mut is_first = true;
        let mut picker = Picker::new(danger, entry.and_then(|entry| entry.cell), &self.moves);
        while let Some(cell) = picker.next(
            &self.position,
            &self.evaluator,
            &mut self.moves,
            value::is_loss(best),
        ) {
            if self.watch.is_over(self.position.nodes()) {
                break;
            }
            self.position.make(cell);
            let mut value = INFINITY;
            if !(PRINCIPAL && is_first) {
                value = -self.search::<false>(-alpha - 1, -alpha, next_depth);
            }
            if PRINCIPAL && (is_first || (value > alpha && value < beta)) {
                value = -self.search::<true>(-beta, -alpha, next_depth);
            }
            self.position.undo();
            is_first = false;
            best = best.max(value);
            if value > alpha {
                (alpha, best_cell) = (value, Some(cell));
                if value >= beta {
                    break;
                }
            }
        }
        picker.finish(&mut self.moves);

        if !self.watch.has_stopped() {
            let bound = Bound::of(best, first_alpha, beta);
            self.table.store(
                hash,
                ply,
                Entry {
                    cell: best_cell,
                    value: best,
                    estimate: 0,
                    depth,
                    bound,
                },
            );
        }
        best
    }

    /// The estimate, unless fours win.
    fn leaf(&mut self, beta: Value) -> Value {
        let estimate = self.estimate();
        if estimate >= beta {
            return estimate;
        }
        let node_limit = self
            .watch
            .node_limit()
            .min(self.position.nodes() + FOURS_BUDGET);
        let win = tactics::win_by_fours(&mut self.position, node_limit);
        win.map_or(estimate, |win| {
            value::win_at(self.position.ply() + win.plies)
        })
    }

    pub fn estimate(&mut self) -> Value {
        self.evaluator
            .value(&self.position)
            .clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }
}
