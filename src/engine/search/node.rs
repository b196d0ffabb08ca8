//! Principal-variation search (PVS) of one position. `PV` nodes have an open window, and the rest
//! a null one; a `cut_node` is expected to fail high.
//!
//! It is selective, but a proven value is sound: a node that skips a move scores at least
//! minus [`UNPROVEN_WIN`], and no static eval is ever in the proven range.

use super::blend::Blend;
use super::correction::Corrections;
use super::eval_cache::CachedEval;
use super::margins::{self, Node};
use super::memory::SearchMemory;
use super::move_table::MoveKey;
use super::picker::MoveOrdering;
use super::stopper::Stopper;
use super::table::{Bound, Entry};
use super::team::Team;
use super::tunable::{BOUND_SLACK, LEAF_VCF_NODES, TEMPO};
use super::value::{self, UNPROVEN_WIN, Value};
use crate::engine::board::{Cell, MAX_PLY, Position};
use crate::engine::nnue::{DrawWorth, Weights};
use crate::engine::tactics::{self, Danger, Win};

/// What [`Searcher::try_cutoff`] needs of a position. A parent can know it without making the move.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo {
    pub hash: u64,
    pub ply: usize,
    pub cached: CachedEval,
    pub key: MoveKey,
}

/// Whether a node can end before any move is tried.
pub(super) enum EarlyExit {
    /// It ends with this value.
    Cutoff(Value),
    /// It has this value, unless there is a VCF.
    Leaf(Value),
    /// Its moves must be searched, the table's move first.
    No(Node, Option<Cell>),
}

/// One thread's search. Its values are for the side to move, fail-soft, and mean nothing once
/// the stopper has stopped.
pub(super) struct Searcher<'a, 'observer> {
    pub position: Position,
    pub ordering: MoveOrdering<'a>,
    pub memory: &'a SearchMemory,
    /// `None` for a thread that searches alone.
    pub team: Option<&'a Team>,
    pub stopper: &'a mut Stopper<'observer>,
    /// By ply, along the current path.
    static_evals: [Value; MAX_PLY + 1],
    corrections: Corrections,
    /// By side.
    draw_worths: [DrawWorth; 2],
    /// After this ply the referee declares a draw.
    last_ply: usize,
}

impl<'a, 'observer> Searcher<'a, 'observer> {
    pub fn new(
        position: Position,
        weights: &'a Weights,
        memory: &'a SearchMemory,
        team: Option<&'a Team>,
        stopper: &'a mut Stopper<'observer>,
    ) -> Self {
        if let Some(team) = team {
            stopper.join(team.progress.clone());
        }
        let mut ordering = MoveOrdering::new(weights, memory, &position);
        let draw_worths = memory.draws.worths();
        let (draw, danger) = (
            draw_worths[position.to_move().index()],
            Danger::of(&position),
        );
        let static_evals = [ordering.evaluator.value_with(draw, &position, danger); _];
        Self {
            draw_worths,
            last_ply: memory.draws.last_ply(&position).unwrap_or(usize::MAX),
            position,
            ordering,
            memory,
            team,
            stopper,
            static_evals,
            corrections: Corrections::new(),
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
        if !self.has_time_for(danger.plies().unwrap_or(0)) {
            return self.draw_worth().value();
        }
        if danger == Danger::Five {
            return self.parry_five::<PV>(alpha, beta, depth, cut_node);
        }

        if depth > 0 {
            self.memory.table.prefetch(hash);
        }
        let info = NodeInfo {
            hash,
            ply,
            cached: self.cached_eval(danger),
            key: MoveKey::last(&self.position),
        };
        self.static_evals[ply] = info.cached.static_eval;
        let (node, tt_move) = match self.try_cutoff::<PV>(info, alpha, beta, depth, cut_node) {
            EarlyExit::Cutoff(value) => return value,
            EarlyExit::Leaf(value) => return self.quiesce().unwrap_or(value),
            EarlyExit::No(node, tt_move) => (node, tt_move),
        };

        let blend = Blend::new::<PV>(self.corrected_eval(info), node.depth, alpha, beta);
        let (low, high) = blend.moves_window;
        let (best, cell) = self.try_moves::<PV>(low, high, node, tt_move);
        let value = blend.value(best);
        if !self.stopper.has_stopped() {
            let entry = Entry {
                cell,
                value,
                depth: node.depth,
                bound: Bound::of(value, alpha, beta),
            };
            self.store_result(info, entry);
        }
        value
    }

    /// Stores the result in the table, and in the correction history if it contradicts the eval.
    #[inline]
    fn store_result(&mut self, info: NodeInfo, entry: Entry) {
        let keeps = |old| entry.is_outranked_by(old);
        (self.memory.table).store_unless(info.hash, info.ply, entry, keeps);
        let eval = self.corrected_eval(info);
        if entry.allows_cutoff(eval, eval) {
            let error = entry.value - info.cached.static_eval;
            self.corrections.record(info.key, error, entry.depth);
        }
    }

    #[inline]
    fn corrected_eval(&self, info: NodeInfo) -> Value {
        (info.cached.static_eval + TEMPO.get() + self.corrections.of(info.key))
            .clamp(1 - UNPROVEN_WIN, UNPROVEN_WIN - 1)
    }

    /// The horizon, the transposition table and forward pruning. It must not use `self.position`,
    /// which is still the parent's when `child_cutoff` calls it.
    #[inline]
    pub fn try_cutoff<const PV: bool>(
        &self,
        info: NodeInfo,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> EarlyExit {
        let (danger, eval) = (info.cached.danger, self.corrected_eval(info));
        let leaf = |value| match value >= beta || info.cached.lacks_vcf {
            true => EarlyExit::Cutoff(value),
            false => EarlyExit::Leaf(value),
        };
        if depth <= 0 && !margins::extends_at_horizon(depth, danger, eval, alpha, beta) {
            return leaf(eval);
        }

        // A proof holds at any depth.
        let entry = self.memory.table.probe(info.hash, info.ply);
        if let Some(entry) = entry.filter(|entry| entry.allows_cutoff(alpha, beta))
            && (entry.is_proof() || (!PV && entry.depth + BOUND_SLACK.get() >= depth))
        {
            return EarlyExit::Cutoff(entry.value);
        }

        // Without a threat to face, the search can find nothing worse than an unproven loss.
        if danger == Danger::None && beta <= -UNPROVEN_WIN {
            return EarlyExit::Cutoff(eval);
        }

        let tt_move = entry.and_then(|entry| entry.cell);
        let mut node = Node {
            depth,
            danger,
            is_pv: PV,
            is_improving: info.ply < 2 || info.cached.static_eval > self.static_evals[info.ply - 2],
            cut_node,
            has_tt_move: tt_move.is_some(),
            has_raised_alpha: false,
        };
        if tt_move.is_none() {
            node = node.internal_iterative_reduction();
        }
        if !PV && !value::is_proven(beta) {
            let eval = entry.map_or(eval, |entry| entry.refine_eval(eval));
            if eval + node.razoring_margin() <= alpha {
                return leaf(eval);
            }
            if eval - node.reverse_futility_margin() >= beta {
                return EarlyExit::Cutoff(margins::reverse_futility_value(eval, beta));
            }
        }
        EarlyExit::No(node, tt_move)
    }

    /// A static win, a full board, or mate distance pruning: a shorter win is known elsewhere.
    #[inline]
    fn known_result(&self, alpha: Value) -> Option<Value> {
        let ply = self.position.ply();
        if let Some(win) = tactics::static_win(&self.position) {
            Some(self.value_of(win).unwrap_or(self.draw_worth().value()))
        } else if self.position.is_full() || ply >= MAX_PLY.min(self.last_ply) {
            Some(self.draw_worth().value())
        } else {
            Some(value::win_at(ply + 3)).filter(|&upper_bound| upper_bound <= alpha)
        }
    }

    /// Whether a five that is `plies` away would come before the referee's draw.
    #[inline]
    pub fn has_time_for(&self, plies: usize) -> bool {
        self.position.ply() + plies <= self.last_ply
    }

    /// `None` if the game would be drawn before its five.
    #[inline]
    pub fn value_of(&self, win: Win) -> Option<Value> {
        (self.has_time_for(win.plies)).then(|| value::win_at(self.position.ply() + win.plies))
    }

    /// Whether `value` is that of a draw, in a game that ends within `plies`.
    pub fn is_final_draw(&self, value: Value, plies: usize) -> bool {
        let goes_on = self.has_time_for(plies + 1) && self.position.empty_count() > plies;
        !goes_on && value == self.draw_worth().value()
    }

    #[inline]
    fn draw_worth(&self) -> DrawWorth {
        self.draw_worths[self.position.to_move().index()]
    }

    #[inline]
    pub fn static_eval(&mut self, danger: Danger) -> Value {
        let draw = self.draw_worth();
        value::compress((self.ordering.evaluator).value_with(draw, &self.position, danger))
    }

    #[inline]
    fn cached_eval(&mut self, danger: Danger) -> CachedEval {
        let (hash, cache) = (self.position.hash(), &self.memory.cache);
        // Proofs rest on the danger, and the cache checks only a part of the hash.
        if let Some(cached) = cache.eval(hash) {
            return CachedEval { danger, ..cached };
        }
        let cached = CachedEval {
            static_eval: self.static_eval(danger),
            danger,
            lacks_vcf: !tactics::can_start_vcf(&self.position),
        };
        cache.store(hash, cached);
        cached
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

    /// The quiescence search: the value of a VCF.
    fn quiesce(&mut self) -> Option<Value> {
        let win = self.vcf(LEAF_VCF_NODES.get() as u64);
        // A search that ran into the node limit has not looked at everything.
        if win.is_none() && self.position.nodes() < self.stopper.node_limit() {
            self.memory.cache.note_lack_of_vcf(self.position.hash());
        }
        self.value_of(win?)
    }

    /// A VCF whose five comes before the referee's draw.
    pub fn vcf(&mut self, nodes: u64) -> Option<Win> {
        let node_limit = self.node_limit(nodes);
        let last_ply = self.last_ply.min(MAX_PLY + 1);
        tactics::vcf_within(&mut self.position, node_limit, last_ply)
    }

    /// The node count at which `nodes` more are spent, or the whole search must end.
    pub fn node_limit(&self, nodes: u64) -> u64 {
        (self.position.nodes() + nodes).min(self.stopper.node_limit())
    }

    /// Makes a move and runs `prove`. Its value comes back for the side that made the move.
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
}
