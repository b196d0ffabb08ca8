//! Principal-variation search of one position.
//!
//! It is selective, but a proven value is sound: a node that skips a move is at worst [`SURE`] to
//! lose, and no guess is ever in the proven range.

use std::collections::VecDeque;

use super::estimates::Estimates;
use super::history::Occasion;
use super::margins::{self, Node, Prospect};
use super::picker::{Ordering, Picker};
use super::table::{Bound, Entry, Table};
use super::team::Team;
use super::value::{self, DRAW, SURE, Value};
use super::watch::Watch;
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, MAX_PLY, Position};
use crate::engine::nnue::Weights;
use crate::engine::tactics::{self, Danger, Win};

/// The most nodes for one search of fours at a leaf.
pub(super) const FOURS_BUDGET: u64 = 60;
/// How many of the moves before a cutoff lose standing in the history.
const BLAMED_MOVES: usize = 16;

/// One thread's search. Its values are for the side to move, fail-soft, and mean nothing once
/// the watch has stopped.
pub(super) struct Searcher<'a, 'observer> {
    pub position: Position,
    pub ordering: Ordering<'a>,
    pub table: &'a Table,
    /// `None` for a thread that searches alone.
    pub team: Option<&'a Team>,
    pub watch: &'a mut Watch<'observer>,
    /// By ply, along the current path.
    estimates: [Value; MAX_PLY + 1],
    recent_estimates: Estimates,
}

impl<'a, 'observer> Searcher<'a, 'observer> {
    pub fn new(
        position: Position,
        weights: &'a Weights,
        table: &'a Table,
        team: Option<&'a Team>,
        watch: &'a mut Watch<'observer>,
    ) -> Self {
        watch.keep_up_with(team.map(|team| team.finished.clone()));
        let mut ordering = Ordering::new(weights, &position);
        let estimates = [ordering.evaluator.value(&position, Danger::of(&position)); _];
        Self {
            position,
            ordering,
            table,
            team,
            watch,
            estimates,
            recent_estimates: Estimates::new(),
        }
    }

    pub fn search<const PRINCIPAL: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        expects_cutoff: bool,
    ) -> Value {
        let (ply, hash) = (self.position.ply(), self.position.hash());
        if let Some(value) = self.known_result(alpha) {
            return value;
        }
        let danger = Danger::of(&self.position);
        if danger == Danger::Five {
            return self.parry_five::<PRINCIPAL>(alpha, beta, depth, expects_cutoff);
        }

        if depth > 0 {
            self.table.prefetch(hash);
        }
        let estimate = self.estimate(danger);
        if depth <= 0 && !margins::looks_past_horizon(depth, danger, estimate, alpha, beta) {
            return self.leaf(estimate, beta);
        }

        let entry = self.table.probe(hash, ply);
        if let Some(entry) = entry.filter(|entry| entry.settles(alpha, beta))
            && (entry.is_proof() || (!PRINCIPAL && entry.depth >= depth))
        {
            return entry.value;
        }

        // Without a threat to face, a position can be no worse than surely lost.
        if danger == Danger::None && beta <= -SURE {
            return estimate;
        }

        let is_improving = ply < 2 || estimate > self.estimates[ply - 2];
        let mut node = Node {
            depth,
            danger,
            is_principal: PRINCIPAL,
            is_improving,
            expects_cutoff,
        };
        let remembered = entry.and_then(|entry| entry.cell);
        if remembered.is_none() {
            node = node.unfamiliar();
        }
        if !PRINCIPAL && !value::is_proven(beta) {
            let guess = entry.map_or(estimate, |entry| entry.correct(estimate));
            if guess + node.razor() <= alpha {
                return self.leaf(guess, beta);
            }
            if guess - node.futility() >= beta {
                return guess;
            }
        }

        let (value, cell) = self.try_moves::<PRINCIPAL>(alpha, beta, node, remembered);
        if !self.watch.has_stopped() {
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

    /// A static win, a full board, or a win elsewhere that is too short to be bettered here.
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

    fn estimate(&mut self, danger: Danger) -> Value {
        let estimate = self.recent_estimates.get_or(self.position.hash(), || {
            let value = self.ordering.evaluator.value(&self.position, danger);
            value.clamp(1 - SURE, SURE - 1)
        });
        self.estimates[self.position.ply()] = estimate;
        estimate
    }

    /// A forced reply costs no depth.
    fn parry_five<const PRINCIPAL: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        expects_cutoff: bool,
    ) -> Value {
        let ply = self.position.ply();
        self.estimates[ply] = self.estimates[ply.saturating_sub(2)];
        let mut best = value::loss_at(ply + 2);
        for cell in tactics::five_parries(&self.position) {
            if best < beta
                && self.position.is_legal(cell)
                && !self.watch.is_over(self.position.nodes())
            {
                self.position.make(cell);
                best = best.max(-self.search::<PRINCIPAL>(
                    -beta,
                    -alpha.max(best),
                    depth,
                    !PRINCIPAL && !expects_cutoff,
                ));
                self.position.undo();
            }
        }
        best
    }

    /// The estimate, unless fours win.
    fn leaf(&mut self, estimate: Value, beta: Value) -> Value {
        let hash = self.position.hash();
        if estimate < beta && !self.recent_estimates.fours_fail(hash) {
            match self.win_by_fours(FOURS_BUDGET) {
                Some(win) => return value::win_at(self.position.ply() + win.plies),
                None => self.recent_estimates.note_that_fours_fail(hash),
            }
        }
        estimate
    }

    pub fn win_by_fours(&mut self, budget: u64) -> Option<Win> {
        let node_limit = self.watch.node_limit().min(self.position.nodes() + budget);
        tactics::win_by_fours(&mut self.position, node_limit)
    }

    /// A proven value after `cell`, as the side that plays it sees it.
    pub fn after(
        &mut self,
        cell: Cell,
        prove: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if self.watch.is_over(self.position.nodes()) {
            return None;
        }
        self.position.make(cell);
        let value = prove(self);
        self.position.undo();
        Some(-value?)
    }

    /// The best value, and its move if it is above alpha.
    fn try_moves<const PRINCIPAL: bool>(
        &mut self,
        mut alpha: Value,
        beta: Value,
        node: Node,
        remembered: Option<Cell>,
    ) -> (Value, Option<Cell>) {
        let mut best = value::loss_at(self.position.ply() + node.danger.plies().unwrap_or(2));
        let mut best_cell = None;
        let mut tried = [Cell::default(); BLAMED_MOVES];
        let mut picker = Picker::new(node.danger, remembered, &self.ordering);
        let team = self.team.filter(|_| node.is_worth_sharing());
        // Moves that another thread was searching wait for the end, when the table may settle them.
        let mut put_off = VecDeque::new();
        let (mut has_more, mut searched) = (true, 0);
        for place in 0.. {
            let mut next = None;
            if has_more {
                next = self.pick(&mut picker, place, best);
                if next.is_some_and(|(_, prospect)| node.leaves_out(prospect, best <= -SURE)) {
                    (next, best) = (None, best.max(-SURE));
                }
                has_more = next.is_some();
            }
            let Some((cell, prospect)) = next.or_else(|| put_off.pop_front()) else {
                break;
            };
            if self.watch.is_over(self.position.nodes()) {
                best = best.max(-SURE);
                break;
            }
            let claim = team.map(|team| team.claims.take(self.position.hash_after(cell)));
            if has_more && place > 0 && matches!(claim, Some(None)) {
                put_off.push_back((cell, prospect));
                continue;
            }
            let value = self.try_move::<PRINCIPAL>(cell, alpha, beta, node, prospect);
            best = best.max(value);
            if value > alpha {
                (alpha, best_cell) = (value, Some(cell));
            }
            if value >= beta {
                let blamed = &tried[..searched.min(BLAMED_MOVES)];
                let occasion = Occasion::of(&self.position);
                self.ordering
                    .history
                    .record(occasion, cell, blamed, node.depth);
                break;
            }
            tried[searched % BLAMED_MOVES] = cell;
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

    /// A move gets a reduced search with a null window, and a fuller one only while it does well.
    pub fn try_move<const PRINCIPAL: bool>(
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
        let is_main_line = PRINCIPAL && prospect.place == 0;
        let mut value = alpha + 1;
        let mut needs_test = !is_main_line;
        if reduced < depth {
            value = -self.search::<false>(-alpha - 1, -alpha, reduced, true);
            needs_test = value > alpha && !value::is_win(value);
        }
        if needs_test {
            value = -self.search::<false>(-alpha - 1, -alpha, depth, !node.expects_cutoff);
        }
        if is_main_line || (PRINCIPAL && value > alpha && value < beta) {
            value = -self.search::<true>(-beta, -alpha, depth, false);
        }
        self.position.undo();
        value
    }
}
