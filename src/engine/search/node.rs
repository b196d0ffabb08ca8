//! Principal-variation search (PVS) of one position. `PV` nodes have an open window, and the rest
//! a null one; a `cut_node` is expected to fail high.
//!
//! It is selective, but a proven value is sound: a node that skips a move is at worst [`SURE`] to
//! lose, and no static eval is ever in the proven range.

use std::collections::VecDeque;

use super::eval_cache::EvalCache;
use super::history::HistoryKey;
use super::margins::{self, Node, Prospect};
use super::picker::{Ordering, Picker};
use super::stopper::Stopper;
use super::table::{Bound, Entry, Table};
use super::team::Team;
use super::value::{self, DRAW, SURE, Value};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, MAX_PLY, Position};
use crate::engine::nnue::Weights;
use crate::engine::tactics::{self, Danger, Win};

/// The most nodes for one VCF search at a leaf.
pub(super) const VCF_BUDGET: u64 = 60;
/// How many of the moves before a cutoff get a history penalty.
const PENALISED_MOVES: usize = 16;

/// One thread's search. Its values are for the side to move, fail-soft, and mean nothing once
/// the stopper has stopped.
pub(super) struct Searcher<'a, 'observer> {
    pub position: Position,
    pub ordering: Ordering<'a>,
    pub table: &'a Table,
    /// `None` for a thread that searches alone.
    pub team: Option<&'a Team>,
    pub stopper: &'a mut Stopper<'observer>,
    /// By ply, along the current path.
    static_evals: [Value; MAX_PLY + 1],
    eval_cache: EvalCache,
}

impl<'a, 'observer> Searcher<'a, 'observer> {
    pub fn new(
        position: Position,
        weights: &'a Weights,
        table: &'a Table,
        team: Option<&'a Team>,
        stopper: &'a mut Stopper<'observer>,
    ) -> Self {
        stopper.keep_up_with(team.map(|team| team.finished.clone()));
        let mut ordering = Ordering::new(weights, &position);
        let static_evals = [ordering.evaluator.value(&position, Danger::of(&position)); _];
        Self {
            position,
            ordering,
            table,
            team,
            stopper,
            static_evals,
            eval_cache: EvalCache::new(),
        }
    }

    pub fn search<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        let (ply, hash) = (self.position.ply(), self.position.hash());
        if let Some(value) = self.known_result(alpha) {
            return value;
        }
        let danger = Danger::of(&self.position);
        if danger == Danger::Five {
            return self.parry_five::<PV>(alpha, beta, depth, cut_node);
        }

        if depth > 0 {
            self.table.prefetch(hash);
        }
        let static_eval = self.static_eval(danger);
        if depth <= 0 && !margins::extends_at_horizon(depth, danger, static_eval, alpha, beta) {
            return self.leaf(static_eval, beta);
        }

        // Transposition table cutoff. A proof holds at any depth.
        let entry = self.table.probe(hash, ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(alpha, beta))
            && (entry.is_proof() || (!PV && entry.depth >= depth))
        {
            return entry.value;
        }

        // Without a threat to face, a position can be no worse than surely lost.
        if danger == Danger::None && beta <= -SURE {
            return static_eval;
        }

        let is_improving = ply < 2 || static_eval > self.static_evals[ply - 2];
        let mut node = Node {
            depth,
            danger,
            is_pv: PV,
            is_improving,
            cut_node,
        };
        let tt_move = entry.and_then(|entry| entry.cell);
        if tt_move.is_none() {
            node = node.internal_iterative_reduction();
        }
        if !PV && !value::is_proven(beta) {
            let eval = entry.map_or(static_eval, |entry| entry.correct(static_eval));
            if eval + node.razoring_margin() <= alpha {
                return self.leaf(eval, beta);
            }
            if eval - node.reverse_futility_margin() >= beta {
                return eval;
            }
        }

        let (value, cell) = self.try_moves::<PV>(alpha, beta, node, tt_move);
        if !self.stopper.has_stopped() {
            self.table.store(
                hash,
                ply,
                Entry {
                    cell,
                    value,
                    depth: node.depth,
                    bound: Bound::of(value, alpha, beta),
                },
            );
        }
        value
    }

    /// A static win, a full board, or mate distance pruning: a shorter win is known elsewhere.
    #[inline]
    fn known_result(&self, alpha: Value) -> Option<Value> {
        let ply = self.position.ply();
        if let Some(win) = tactics::static_win(&self.position) {
            Some(value::win_at(ply + win.plies))
        } else if self.position.is_full() || ply >= MAX_PLY {
            Some(DRAW)
        } else {
            Some(value::win_at(ply + 3)).filter(|&at_best| at_best <= alpha)
        }
    }

    fn static_eval(&mut self, danger: Danger) -> Value {
        let static_eval = self.eval_cache.get_or(self.position.hash(), || {
            let value = self.ordering.evaluator.value(&self.position, danger);
            value.clamp(1 - SURE, SURE - 1)
        });
        self.static_evals[self.position.ply()] = static_eval;
        static_eval
    }

    /// Forced-move extension: the reply to a four costs no depth.
    fn parry_five<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        let ply = self.position.ply();
        self.static_evals[ply] = self.static_evals[ply.saturating_sub(2)];
        let mut best = value::loss_at(ply + 2);
        for cell in tactics::five_parries(&self.position) {
            if best < beta
                && self.position.is_legal(cell)
                && !self.stopper.is_over(self.position.nodes())
            {
                self.position.make(cell);
                best =
                    best.max(-self.search::<PV>(-beta, -alpha.max(best), depth, !PV && !cut_node));
                self.position.undo();
            }
        }
        best
    }

    /// The quiescence search: the static eval, unless there is a VCF.
    fn leaf(&mut self, static_eval: Value, beta: Value) -> Value {
        let hash = self.position.hash();
        if static_eval < beta && !self.eval_cache.has_no_vcf(hash) {
            match self.vcf(VCF_BUDGET) {
                Some(win) => return value::win_at(self.position.ply() + win.plies),
                None => self.eval_cache.note_no_vcf(hash),
            }
        }
        static_eval
    }

    pub fn vcf(&mut self, budget: u64) -> Option<Win> {
        let node_limit = self
            .stopper
            .node_limit()
            .min(self.position.nodes() + budget);
        tactics::vcf(&mut self.position, node_limit)
    }

    /// A proven value after `cell`, as the side that plays it sees it.
    pub fn after(
        &mut self,
        cell: Cell,
        prove: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if self.stopper.is_over(self.position.nodes()) {
            return None;
        }
        self.position.make(cell);
        let value = prove(self);
        self.position.undo();
        Some(-value?)
    }

    /// The best value, and its move if it is above alpha.
    fn try_moves<const PV: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        node: Node,
        tt_move: Option<Cell>,
    ) -> (Value, Option<Cell>) {
        let mut best = value::loss_at(self.position.ply() + node.danger.plies().unwrap_or(2));
        let mut best_cell = None;
        let mut tried = [Cell::default(); PENALISED_MOVES];
        let mut picker = Picker::new(node.danger, tt_move, &self.ordering);
        let team = self.team.filter(|_| node.is_worth_sharing());
        // Moves that another thread is searching wait till last, when the table may settle them.
        let mut deferred = VecDeque::new();
        let (mut has_more, mut searched) = (true, 0);
        for place in 0.. {
            let mut next = None;
            if has_more {
                next = self.pick(&mut picker, place, best);
                if next.is_some_and(|(_, prospect)| node.prunes(prospect, best <= -SURE)) {
                    (next, best) = (None, best.max(-SURE));
                }
                has_more = next.is_some();
            }
            let Some((cell, prospect)) = next.or_else(|| deferred.pop_front()) else {
                break;
            };
            if self.stopper.is_over(self.position.nodes()) {
                best = best.max(-SURE);
                break;
            }
            let claim = team.map(|team| team.claims.take(self.position.hash_after(cell)));
            if has_more && place > 0 && matches!(claim, Some(None)) {
                deferred.push_back((cell, prospect));
                continue;
            }
            let value = self.try_move::<PV>(cell, alpha, beta, node, prospect);
            best = best.max(value);
            if value > alpha {
                (alpha, best_cell) = (value, Some(cell));
            }
            if value >= beta {
                let penalised = &tried[..searched.min(PENALISED_MOVES)];
                let key = HistoryKey::of(&self.position);
                self.ordering
                    .history
                    .record(key, cell, penalised, node.depth);
                break;
            }
            tried[searched % PENALISED_MOVES] = cell;
            searched += 1;
        }
        picker.finish(&mut self.ordering);
        (best, best_cell)
    }

    #[inline]
    fn pick(&mut self, picker: &mut Picker, place: usize, best: Value) -> Option<(Cell, Prospect)> {
        let position = &self.position;
        let (cell, shortfall) = picker.next(position, &mut self.ordering, value::is_loss(best))?;
        let prospect = Prospect {
            place,
            shortfall,
            is_four: position
                .mix(cell, position.to_move())
                .is_at_least(Class::Four),
        };
        Some((cell, prospect))
    }

    /// A reduced null-window search first, then a re-search at full depth, then one with the full
    /// window, each only if the one before beat alpha.
    pub fn try_move<const PV: bool>(
        &mut self,
        cell: Cell,
        alpha: Value,
        beta: Value,
        node: Node,
        prospect: Prospect,
    ) -> Value {
        self.position.make(cell);
        let depth = node.next_depth(Danger::of(&self.position));
        let reduced = (depth - node.reduction(prospect)).max(depth.min(1));
        let is_pv_move = PV && prospect.place == 0;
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
}
