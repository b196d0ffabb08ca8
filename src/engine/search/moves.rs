//! A node's loop over its moves.

use std::collections::VecDeque;

use super::margins::{MoveInfo, Node};
use super::move_table::MoveKey;
use super::node::{EarlyExit, NodeInfo, Searcher};
use super::picker::MovePicker;
use super::value::{self, UNPROVEN_WIN, Value};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, MAX_PLY};
use crate::engine::tactics::Danger;

/// How many of the moves before a cutoff get a history penalty.
const PENALISED_MOVES: usize = 16;

impl Searcher<'_, '_> {
    /// The best value, and its move if it is above alpha.
    pub(super) fn try_moves<const PV: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        mut node: Node,
        tt_move: Option<Cell>,
    ) -> (Value, Option<Cell>) {
        let mut best = value::loss_at(self.position.ply() + node.danger.plies().unwrap_or(2));
        let mut best_cell = None;
        let mut tried = [Cell::default(); PENALISED_MOVES];
        let mut picker = MovePicker::new(node.danger, tt_move, &self.ordering);
        if let Some(cell) = tt_move {
            self.memory.prefetch(self.position.hash_after(cell));
        }
        // Updates the network once here. Otherwise each child that is evaluated would do it.
        self.ordering.evaluator.catch_up(&self.position);
        let team = self.team.filter(|_| node.is_worth_sharing());
        // Moves that another thread is searching wait until last, when the table may have their values.
        let mut deferred = VecDeque::new();
        let (mut has_more, mut searched) = (true, 0);
        for index in 0.. {
            let mut next = None;
            if has_more {
                next = self.next_move(&mut picker, index, best);
                if next.is_some_and(|(_, move_info)| node.prunes(move_info, best <= -UNPROVEN_WIN))
                {
                    (next, best) = (None, best.max(-UNPROVEN_WIN));
                }
                has_more = next.is_some();
            }
            let Some((cell, move_info)) = next.or_else(|| deferred.pop_front()) else {
                break;
            };
            if self.stopper.is_over(self.position.nodes()) {
                best = best.max(-UNPROVEN_WIN);
                break;
            }
            let claim = team.map(|team| team.claims.take(self.position.hash_after(cell)));
            if has_more && index > 0 && matches!(claim, Some(None)) {
                deferred.push_back((cell, move_info));
                continue;
            }
            let value = self.try_move::<PV>(cell, alpha, beta, node, move_info);
            best = best.max(value);
            if value > alpha {
                (alpha, best_cell) = (value, Some(cell));
                node.has_raised_alpha = true;
            }
            if value >= beta {
                let penalised = &tried[..searched.min(PENALISED_MOVES)];
                (self.ordering.history).record(&self.position, cell, penalised, node.depth);
                break;
            }
            tried[searched % PENALISED_MOVES] = cell;
            searched += 1;
        }
        picker.finish(&mut self.ordering);
        (best, best_cell)
    }

    #[inline]
    fn next_move(
        &mut self,
        picker: &mut MovePicker,
        index: usize,
        best: Value,
    ) -> Option<(Cell, MoveInfo)> {
        let position = &self.position;
        let (cell, policy_gap) = picker.next(position, &mut self.ordering, value::is_loss(best))?;
        let move_info = MoveInfo {
            index,
            policy_gap,
            is_four: position
                .combo(cell, position.to_move())
                .is_at_least(Class::Four),
        };
        Some((cell, move_info))
    }

    /// A reduced null-window search first, then a re-search at full depth, then one with the full
    /// window, each only if the one before beat alpha.
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        cell: Cell,
        alpha: Value,
        beta: Value,
        node: Node,
        move_info: MoveInfo,
    ) -> Value {
        let is_pv_move = PV && move_info.index == 0;
        if !is_pv_move && let Some(value) = self.child_cutoff(cell, alpha, node, move_info) {
            self.position.set_nodes(self.position.nodes() + 1);
            return value;
        }
        self.position.make(cell);
        let (reduced, depth) = node.depths(move_info, Danger::of(&self.position));
        let mut value = alpha + 1;
        let mut needs_null_window = !is_pv_move;
        if reduced < depth {
            value = -self.search::<false>(-alpha - 1, -alpha, reduced, true);
            needs_null_window = value > alpha && !value::is_win(value);
        }
        if needs_null_window {
            value = -self.search::<false>(-alpha - 1, -alpha, depth, !node.cut_node);
        }
        if is_pv_move || (PV && value > alpha && value < beta) {
            value = -self.search::<true>(-beta, -alpha, depth, false);
        }
        self.position.undo();
        value
    }

    /// The value of a move, if the caches show that it fails low. That saves making the move.
    #[inline]
    fn child_cutoff(
        &self,
        cell: Cell,
        alpha: Value,
        node: Node,
        move_info: MoveInfo,
    ) -> Option<Value> {
        let (hash, ply) = (self.position.hash_after(cell), self.position.ply() + 1);
        let cached = self.memory.cache.eval(hash).filter(|_| ply < MAX_PLY)?;
        let (reduced, depth) = node.depths(move_info, cached.danger);
        let key = MoveKey::next(&self.position, cell);
        let info = NodeInfo {
            hash,
            ply,
            cached,
            key,
        };
        let cut_node = reduced < depth || !node.cut_node;
        match self.try_cutoff::<false>(info, -alpha - 1, -alpha, reduced, cut_node) {
            EarlyExit::Cutoff(value) if -value <= alpha => Some(-value),
            _ => None,
        }
    }
}
