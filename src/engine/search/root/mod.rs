//! Iterative deepening over the moves of the position to be played.

mod iteration;
mod moves;
mod reporting;

use std::cmp::Reverse;

use super::history::History;
use super::node::Searcher;
use super::picker::candidates;
use super::report::Report;
use super::root_move::RootMove;
use super::task::Task;
use super::value::{self, INFINITY, Value};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::engine::order::sort_by_int;
use crate::engine::tactics::Danger;
use crate::rules::Score;

const MAX_DEPTH: u32 = 120;
/// From this value up, even a forced move is searched on, so that its win is announced.
const NEARLY_WON: Value = 400;

pub(super) struct Root<'a, 'observer> {
    searcher: Searcher<'a, 'observer>,
    /// The best first.
    moves: Vec<RootMove>,
    /// The other legal moves. They are searched only when all of `moves` lose, or are too few.
    reserve: Vec<RootMove>,
    multi_pv: usize,
    wants_score: bool,
    static_eval: Value,
    /// What contempt has added to `static_eval`. Reports take it out again.
    contempt_shift: Value,
    /// The win that an earlier search announced.
    announced: Option<Value>,
}

impl<'a, 'observer> Root<'a, 'observer> {
    /// The position must have a legal move.
    pub fn new(mut searcher: Searcher<'a, 'observer>, task: Task) -> Self {
        let multi_pv = task.multi_pv;
        let danger = Danger::of(&searcher.position);
        let static_eval = searcher.static_eval(danger);
        let plies_to_loss = danger.plies().filter(|&plies| searcher.has_time_for(plies));
        let position = &searcher.position;
        let mut wanted = candidates(position, danger);
        wanted |= position.cells(position.to_move(), Class::Five);
        if position.recent(0).is_none() {
            wanted.insert(position.size().centre().into());
        }
        let mut scored = Vec::new();
        let evaluator = &mut searcher.ordering.evaluator;
        let contempt_shift = static_eval - value::compress(evaluator.value(position, danger));
        evaluator.score_moves(position, danger, position.empty_cells(), |cell, score| {
            scored.push((cell, score));
        });
        scored.retain(|&(cell, _)| position.is_legal(cell));
        let is_allowed = |&(cell, _): &(Cell, i32)| !task.excluded.contains(cell);
        if scored.iter().any(is_allowed) {
            scored.retain(is_allowed);
        }
        // When there is no time to search, the first move in this order is played.
        let blocks_five = |cell| position.combo(cell, !position.to_move()).is(Class::Five);
        sort_by_int(&mut scored, |&(cell, score)| {
            let urgency = 4 * i64::from(makes_five(position, cell))
                + 2 * i64::from(wanted.contains(cell))
                + i64::from(blocks_five(cell));
            -((urgency << i32::BITS) + i64::from(score))
        });
        let has_five = position.has(position.to_move(), Class::Five);
        let all = scored.iter().map(|&(cell, score)| {
            let win = makes_five(position, cell).then_some(value::win_at(1));
            let loss = plies_to_loss
                .filter(|_| !has_five && !wanted.contains(cell))
                .map(value::loss_at);
            RootMove {
                cell,
                policy_gap: (scored[0].1 - score).max(0),
                value: win,
                estimate: win.or(loss).unwrap_or(static_eval),
                loss,
                is_refuted: false,
                nodes: 0,
            }
        });
        let (moves, reserve) = all.partition(|root_move| wanted.contains(root_move.cell));
        let mut root = Self {
            announced: searcher.announced_win(),
            searcher,
            moves,
            reserve,
            multi_pv,
            wants_score: task.wants_score,
            static_eval,
            contempt_shift,
        };
        if root.moves.len() < multi_pv {
            root.moves.append(&mut root.reserve);
        }
        root.multi_pv = multi_pv.min(root.moves.len());
        root
    }

    pub fn deepen(mut self) -> (Report<Score>, History) {
        let depth = match self.take_known_win() && self.overdue_win().is_none() {
            true => Some(1),
            false => self.iterate_deeper(),
        };
        if let Some(win) = self.moves[0].win() {
            self.searcher.announce_win(self.moves[0].cell, win);
        }
        (self.report(depth), self.searcher.ordering.history)
    }

    /// Puts first a win that needs no search, if there is one and it may be played.
    fn take_known_win(&mut self) -> bool {
        if self.multi_pv > 1 {
            return false;
        }
        let Some(win) = self.searcher.known_win(self.announced) else {
            return false;
        };
        let is_winning = |root_move: &RootMove| root_move.cell == win.cell;
        if self.reserve.iter().any(is_winning) {
            self.moves.append(&mut self.reserve);
        }
        let Some(index) = self.moves.iter().position(is_winning) else {
            return false;
        };
        self.moves[index].set_value(value::win_at(win.plies));
        self.promote(index, 0);
        true
    }

    /// The depth of the last iteration that was finished.
    fn iterate_deeper(&mut self) -> Option<u32> {
        let mut finished = None;
        for depth in 1..=MAX_DEPTH {
            let before = self.moves[0];
            if !self.searcher.stopper.begin_iteration(depth) || !self.shared_iteration(depth) {
                break;
            }
            finished = Some(depth);
            let report = self.report(finished);
            self.searcher.stopper.report_progress(report.into());
            if self.is_decided(depth)
                || self
                    .searcher
                    .stopper
                    .time()
                    .has_spent(self.time_scale(before))
            {
                break;
            }
        }
        finished
    }

    /// Whether more search could neither change the move nor prove its result.
    fn is_decided(&self, depth: u32) -> bool {
        let position = &self.searcher.position;
        if let Some(proven) = self.loss().or(self.overdue_win()) {
            return depth as usize >= value::plies(proven);
        }
        let is_proven = self.moves[..self.multi_pv]
            .iter()
            .all(|root_move| root_move.value.is_some_and(value::is_proven));
        let choices = self
            .moves
            .iter()
            .filter(|root_move| root_move.loss.is_none())
            .count();
        let is_forced = choices == 1 && self.multi_pv == 1 && Danger::of(position) != Danger::None;
        let fills_the_board = depth as usize > 4 * position.empty_count();
        let is_nearly_won = self.moves[0].value >= Some(NEARLY_WON);
        is_proven
            || (is_forced && !is_nearly_won && !self.wants_score && depth >= 4)
            || fills_the_board
    }

    /// The share of the soft time limit after which no new iteration begins. It is larger when the
    /// best move has changed, its value has fallen, or the other moves took many nodes to refute.
    fn time_scale(&self, before: RootMove) -> f64 {
        let best = self.moves[0];
        let others_share = 1.0 - best.nodes as f64 / self.searcher.position.nodes().max(1) as f64;
        let fall = before
            .value
            .zip(best.value)
            .map_or(0, |(before, now)| (before - now).clamp(0, 100));
        let change = if best.cell == before.cell { 1.0 } else { 1.5 };
        (0.4 + others_share.max(0.0)) * change * (1.0 + f64::from(fall) / 150.0)
    }

    /// The best move's value, if it alone is asked for and every move is proven to lose.
    fn loss(&self) -> Option<Value> {
        let all_lose = (self.moves.iter()).all(|root_move| root_move.loss.is_some());
        self.moves[0]
            .loss
            .filter(|_| all_lose && self.reserve.is_empty() && self.multi_pv == 1)
    }

    /// The best move's value, if it alone is asked for and wins later than was announced. That
    /// happens when the table has lost a part of the proof.
    fn overdue_win(&self) -> Option<Value> {
        let win = self.moves[0].win()?;
        (self.multi_pv == 1 && Some(win) < self.announced).then_some(win)
    }

    /// Brings up to the place of `line` a move that is not yet refuted, or else the one that may
    /// hold out longest.
    fn promote_toughest(&mut self, line: usize) {
        let worst_case =
            |index: &usize| Reverse(self.moves[*index].upper_bound().unwrap_or(INFINITY));
        if let Some(index) = (line..self.moves.len()).min_by_key(worst_case) {
            if let Some(upper_bound) = self.moves[index].upper_bound() {
                self.moves[index].set_value(upper_bound);
            }
            self.promote(index, line);
        }
    }

    /// Brings a move up to the place of `line`. Those between go down a place.
    fn promote(&mut self, index: usize, line: usize) {
        self.moves[line..=index].rotate_right(1);
    }
}

fn makes_five(position: &Position, cell: Cell) -> bool {
    position.combo(cell, position.to_move()).is(Class::Five)
}
