//! Principal-variation search (PVS) of one position. `PV` nodes have an open window, and the rest
//! a null one; a `cut_node` is expected to fail high.
//!
//! It is selective, but a proven value is sound: a node that skips a move is at worst [`SURE`] to
//! lose, and no static eval is ever in the proven range.

use super::correction::Corrections;
use super::eval_cache::Outlook;
use super::margins::{self, BOUND_SLACK, LEAF_VCF_NODES, Node};
use super::memory::Memory;
use super::move_table::MoveKey;
use super::picker::Ordering;
use super::stopper::Stopper;
use super::table::{Bound, Entry};
use super::team::Team;
use super::value::{self, DRAW, SURE, Value};
use crate::engine::board::{Cell, MAX_PLY, Position};
use crate::engine::nnue::Weights;
use crate::engine::tactics::{self, Danger, Win};

/// Enough of a position to judge it without making its move.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub hash: u64,
    pub ply: usize,
    pub outlook: Outlook,
    pub key: MoveKey,
}

/// What a node comes to before any move is tried.
pub(super) enum Verdict {
    Settled(Value),
    /// It has this value, unless there is a VCF.
    Leaf(Value),
    /// With the table's move.
    Open(Node, Option<Cell>),
}

/// One thread's search. Its values are for the side to move, fail-soft, and mean nothing once
/// the stopper has stopped.
pub(super) struct Searcher<'a, 'observer> {
    pub position: Position,
    pub ordering: Ordering<'a>,
    pub memory: &'a Memory,
    /// `None` for a thread that searches alone.
    pub team: Option<&'a Team>,
    pub stopper: &'a mut Stopper<'observer>,
    /// By ply, along the current path.
    static_evals: [Value; MAX_PLY + 1],
    corrections: Corrections,
}

impl<'a, 'observer> Searcher<'a, 'observer> {
    pub fn new(
        position: Position,
        weights: &'a Weights,
        memory: &'a Memory,
        team: Option<&'a Team>,
        stopper: &'a mut Stopper<'observer>,
    ) -> Self {
        if let Some(team) = team {
            stopper.join(team.progress.clone());
        }
        let mut ordering = Ordering::new(weights, memory, &position);
        let static_evals = [ordering.evaluator.value(&position, Danger::of(&position)); _];
        Self {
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
        if danger == Danger::Five {
            return self.parry_five::<PV>(alpha, beta, depth, cut_node);
        }

        if depth > 0 {
            self.memory.table.prefetch(hash);
        }
        let site = Site {
            hash,
            ply,
            outlook: self.outlook(danger),
            key: MoveKey::last(&self.position),
        };
        self.static_evals[ply] = site.outlook.static_eval;
        let (node, tt_move) = match self.judge::<PV>(site, alpha, beta, depth, cut_node) {
            Verdict::Settled(value) => return value,
            Verdict::Leaf(value) => return self.quiesce().unwrap_or(value),
            Verdict::Open(node, tt_move) => (node, tt_move),
        };

        let (value, cell) = self.try_moves::<PV>(alpha, beta, node, tt_move);
        if !self.stopper.has_stopped() {
            let entry = Entry {
                cell,
                value,
                depth: node.depth,
                bound: Bound::of(value, alpha, beta),
            };
            self.learn(site, entry);
        }
        value
    }

    #[inline]
    fn learn(&mut self, site: Site, entry: Entry) {
        self.memory.table.store(site.hash, site.ply, entry);
        let eval = self.corrected_eval(site);
        if entry.settles(eval, eval) {
            let error = entry.value - site.outlook.static_eval;
            self.corrections.record(site.key, error, entry.depth);
        }
    }

    #[inline]
    fn corrected_eval(&self, site: Site) -> Value {
        (site.outlook.static_eval + self.corrections.of(site.key)).clamp(1 - SURE, SURE - 1)
    }

    /// The horizon, the transposition table and forward pruning. It does not look at the position.
    #[inline]
    pub fn judge<const PV: bool>(
        &self,
        site: Site,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Verdict {
        let (danger, eval) = (site.outlook.danger, self.corrected_eval(site));
        let leaf = |value| match value >= beta || site.outlook.lacks_vcf {
            true => Verdict::Settled(value),
            false => Verdict::Leaf(value),
        };
        if depth <= 0 && !margins::extends_at_horizon(depth, danger, eval, alpha, beta) {
            return leaf(eval);
        }

        // A proof holds at any depth.
        let entry = self.memory.table.probe(site.hash, site.ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(alpha, beta))
            && (entry.is_proof() || (!PV && entry.depth + BOUND_SLACK.get() >= depth))
        {
            return Verdict::Settled(entry.value);
        }

        // Without a threat to face, a position can be no worse than surely lost.
        if danger == Danger::None && beta <= -SURE {
            return Verdict::Settled(eval);
        }

        let mut node = Node {
            depth,
            danger,
            is_pv: PV,
            is_improving: site.ply < 2
                || site.outlook.static_eval > self.static_evals[site.ply - 2],
            cut_node,
        };
        let tt_move = entry.and_then(|entry| entry.cell);
        if tt_move.is_none() {
            node = node.internal_iterative_reduction();
        }
        if !PV && !value::is_proven(beta) {
            let eval = entry.map_or(eval, |entry| entry.correct(eval));
            if eval + node.razoring_margin() <= alpha {
                return leaf(eval);
            }
            if eval - node.reverse_futility_margin() >= beta {
                return Verdict::Settled(margins::reverse_futility_value(eval, beta));
            }
        }
        Verdict::Open(node, tt_move)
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

    #[inline]
    fn outlook(&mut self, danger: Danger) -> Outlook {
        let (position, cache) = (&self.position, &self.memory.cache);
        // Proofs rest on the danger, and the cache checks only a part of the hash.
        if let Some(outlook) = cache.outlook(position.hash()) {
            return Outlook { danger, ..outlook };
        }
        let outlook = Outlook {
            static_eval: value::compress(self.ordering.evaluator.value(position, danger)),
            danger,
            lacks_vcf: !tactics::can_start_vcf(position),
        };
        cache.store(position.hash(), outlook);
        outlook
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
        Some(value::win_at(self.position.ply() + win?.plies))
    }

    pub fn vcf(&mut self, budget: u64) -> Option<Win> {
        let node_limit = self.node_limit(budget);
        tactics::vcf(&mut self.position, node_limit)
    }

    /// The node count at which `budget` more are spent, or the whole search must end.
    pub fn node_limit(&self, budget: u64) -> u64 {
        (self.position.nodes() + budget).min(self.stopper.node_limit())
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
}
