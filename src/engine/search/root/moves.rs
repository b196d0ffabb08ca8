//! One pass over the root's moves, with one window.

use std::collections::VecDeque;

use super::{Root, makes_five};
use crate::engine::search::margins::{MoveInfo, Node};
use crate::engine::search::value::{self, INFINITY, UNPROVEN_WIN, Value};
use crate::engine::tactics::Danger;

/// In place of the value of a move that was not searched.
const PRUNED: Value = -INFINITY;

impl Root<'_, '_> {
    /// Brings the best of the moves from `line` on to that place. `None` if it was cut short.
    pub(super) fn search_line(
        &mut self,
        line: usize,
        mut alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Option<Value> {
        let (mut best, mut next) = (-INFINITY, line);
        // Moves that another thread is searching wait until last.
        let mut deferred = VecDeque::new();
        while best < beta {
            if next == self.moves.len() && deferred.is_empty() && value::is_loss(best) {
                self.moves.append(&mut self.reserve);
            }
            let is_first_visit = next < self.moves.len();
            let Some(index) = is_first_visit
                .then_some(next)
                .or_else(|| deferred.pop_front())
            else {
                break;
            };
            next += usize::from(is_first_visit);
            let hash = self.searcher.position.hash_after(self.moves[index].cell);
            let claim = self.searcher.team.map(|team| team.claims.take(hash));
            if is_first_visit && index > line && matches!(claim, Some(None)) {
                deferred.push_back(index);
                continue;
            }
            let must_search = best <= -UNPROVEN_WIN || self.multi_pv > 1;
            let value = self.search_move(index, index - line, alpha, beta, depth, must_search)?;
            best = best.max(value);
            if value > alpha {
                alpha = value;
                self.moves[index].set_value(value);
                self.promote(index, line);
                // The moves before it have each gone down a place.
                for waiting in &mut deferred {
                    *waiting += usize::from(*waiting < index);
                }
            } else {
                let bound = if value == PRUNED { best } else { value };
                self.moves[index].set_upper_bound(bound, self.static_eval);
            }
        }
        Some(best)
    }

    /// Late move pruning applies here too, unless `must_search`. That is set when all moves before
    /// this one lose, and under MultiPV, where no VCF search has run first.
    fn search_move(
        &mut self,
        index: usize,
        place: usize,
        alpha: Value,
        beta: Value,
        depth: i32,
        must_search: bool,
    ) -> Option<Value> {
        let (searcher, root_move) = (&mut self.searcher, &mut self.moves[index]);
        let nodes = searcher.position.nodes();
        if searcher.stopper.is_over(nodes) {
            return None;
        }
        if makes_five(&searcher.position, root_move.cell) {
            return Some(value::win_at(1));
        }
        if let Some(loss) = root_move.loss.filter(|&loss| loss <= alpha) {
            return Some(loss);
        }
        let node = Node::root(depth, Danger::of(&searcher.position));
        let move_info = MoveInfo {
            index: place,
            policy_gap: root_move.policy_gap,
            is_four: false,
        };
        if !must_search && root_move.value.is_none() && node.is_late_move_pruned(move_info) {
            return Some(PRUNED);
        }
        let mut value = searcher.try_move::<true>(root_move.cell, alpha, beta, node, move_info);
        if searcher.stopper.has_stopped() {
            return None;
        }
        // A proof outranks a search that was too shallow to find it again.
        value = value.min(root_move.loss.unwrap_or(INFINITY));
        value = value.max(root_move.win().unwrap_or(-INFINITY));
        if value.abs() == UNPROVEN_WIN && value > alpha {
            value = searcher
                .prove(root_move.cell, value, depth)
                .unwrap_or(value);
        }
        root_move.nodes += searcher.position.nodes() - nodes;
        root_move.is_refuted = value <= -UNPROVEN_WIN && value < beta;
        if value::is_loss(value) && value < beta {
            root_move.loss = Some(value);
        }
        Some(value)
    }
}
