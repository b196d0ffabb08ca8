//! Iterative deepening over the moves of the position to be played.

use std::cmp::Reverse;
use std::ops::Range;

use super::Task;
use super::margins::{ASPIRATION, Node, PLY, Prospect};
use super::node::Searcher;
use super::picker::candidates;
use super::report::{Line, Report};
use super::root_move::RootMove;
use super::value::{self, INFINITY, SURE, Value};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::engine::order::sort_by_rank;
use crate::engine::tactics::{self, Danger};

const MAX_DEPTH: u32 = 120;
/// From this value up, even a forced move is searched on, so that its win is announced.
const PROMISING: Value = 400;
/// A reported principal variation is cut short at this length.
const LONGEST_PV: usize = 40;

pub(super) struct Root<'a, 'observer> {
    searcher: Searcher<'a, 'observer>,
    /// The best first.
    moves: Vec<RootMove>,
    /// Legal moves that have not been thought worth a look.
    reserve: Vec<RootMove>,
    multi_pv: usize,
    wants_score: bool,
}

impl<'a, 'observer> Root<'a, 'observer> {
    /// The position must have a legal move.
    pub fn new(mut searcher: Searcher<'a, 'observer>, task: Task) -> Self {
        let multi_pv = task.multi_pv;
        let position = &searcher.position;
        let danger = Danger::of(position);
        let mut wanted = candidates(position, danger);
        wanted |= position.cells(position.to_move(), Class::Five);
        if position.recent(0).is_none() {
            wanted.insert(position.size().centre().into());
        }
        let mut scored = Vec::new();
        let evaluator = &mut searcher.ordering.evaluator;
        evaluator.score_moves(position, danger, position.empty_cells(), |cell, score| {
            scored.push((cell, score));
        });
        scored.retain(|&(cell, _)| position.is_legal(cell));
        let is_allowed = |&(cell, _): &(Cell, i32)| !task.excluded.contains(cell);
        if scored.iter().any(is_allowed) {
            scored.retain(is_allowed);
        }
        // The order decides when there is no time to search.
        let blocks_five = |cell| position.mix(cell, !position.to_move()).is(Class::Five);
        sort_by_rank(&mut scored, |&(cell, score)| {
            let urgency = 4 * i64::from(makes_five(position, cell))
                + 2 * i64::from(wanted.contains(cell))
                + i64::from(blocks_five(cell));
            -((urgency << i32::BITS) + i64::from(score))
        });
        let has_five = position.has(position.to_move(), Class::Five);
        let all = scored.iter().map(|&(cell, score)| RootMove {
            cell,
            shortfall: (scored[0].1 - score).max(0),
            value: None,
            loss: danger
                .plies()
                .filter(|_| !has_five && !wanted.contains(cell))
                .map(value::loss_at),
            is_refuted: false,
            nodes: 0,
        });
        let (moves, reserve) = all.partition(|root_move| wanted.contains(root_move.cell));
        let mut root = Self {
            searcher,
            moves,
            reserve,
            multi_pv,
            wants_score: task.wants_score,
        };
        if root.moves.len() < multi_pv {
            root.moves.append(&mut root.reserve);
        }
        root.multi_pv = multi_pv.min(root.moves.len());
        root
    }

    pub fn deepen(mut self) -> Report {
        if self.multi_pv == 1
            && let Some(win) = self.searcher.known_win()
            && (self.moves.iter().chain(&self.reserve)).any(|allowed| allowed.cell == win.cell)
        {
            self.moves[0] = RootMove {
                cell: win.cell,
                value: Some(value::win_at(win.plies)),
                ..self.moves[0]
            };
            return self.report(Some(1));
        }
        let mut finished = None;
        for depth in 1..=MAX_DEPTH {
            let before = self.moves[0];
            if !self.searcher.stopper.begin_iteration(depth) || !self.shared_iteration(depth) {
                break;
            }
            finished = Some(depth);
            let report = self.report(finished);
            self.searcher.stopper.tell(&report);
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
        self.report(finished)
    }

    /// Whether more search could neither change the move nor prove its win.
    fn is_decided(&self, depth: u32) -> bool {
        let position = &self.searcher.position;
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
        let is_promising = self.moves[0].value >= Some(PROMISING);
        is_proven
            || (is_forced && !is_promising && !self.wants_score && depth >= 4)
            || fills_the_board
    }

    /// The share of the soft time limit after which no new iteration begins. It is larger when the
    /// best move has changed, its value has fallen, or its rivals took many nodes to refute.
    fn time_scale(&self, before: RootMove) -> f64 {
        let best = self.moves[0];
        let rivals = 1.0 - best.nodes as f64 / self.searcher.position.nodes().max(1) as f64;
        let fall = before
            .value
            .zip(best.value)
            .map_or(0, |(before, now)| (before - now).clamp(0, 100));
        let change = if best.cell == before.cell { 1.0 } else { 1.5 };
        (0.4 + rivals.max(0.0)) * change * (1.0 + f64::from(fall) / 150.0)
    }

    /// False if no thread has finished it.
    fn shared_iteration(&mut self, depth: u32) -> bool {
        let is_whole = self.iterate(depth);
        let Some(team) = self.searcher.team else {
            return is_whole;
        };
        if is_whole {
            team.post(depth, (self.moves.clone(), self.reserve.clone()));
        }
        let Some(standing) = team.standing_after(depth) else {
            return false;
        };
        (self.moves, self.reserve) = standing;
        true
    }

    /// False if it was cut short.
    fn iterate(&mut self, depth: u32) -> bool {
        for line in 0..self.multi_pv {
            let guess = self.moves[line]
                .value
                .filter(|&guess| depth >= 4 && !value::is_proven(guess));
            let mut width = ASPIRATION.get();
            let (mut alpha, mut beta) = guess.map_or((-INFINITY, INFINITY), |guess| {
                (guess - width, guess + width)
            });
            loop {
                let Some(value) = self.search_line(line, alpha, beta, depth as i32 * PLY) else {
                    return false;
                };
                width *= 2;
                let widened = |sign| {
                    if value::is_proven(value) || width > 1000 {
                        sign * INFINITY
                    } else {
                        value + sign * width
                    }
                };
                if value <= alpha {
                    alpha = widened(-1);
                } else if value >= beta && !value::is_win(value) {
                    beta = widened(1);
                } else {
                    break;
                }
            }
        }
        sort_by_rank(&mut self.moves[..self.multi_pv], |root_move| {
            root_move.value.map_or(i64::MAX, |value| -i64::from(value))
        });
        true
    }

    /// Brings the best of the moves from `line` on to that place. `None` if it was cut short.
    fn search_line(
        &mut self,
        line: usize,
        mut alpha: Value,
        beta: Value,
        depth: i32,
    ) -> Option<Value> {
        let mut best = -INFINITY;
        let mut index = line;
        while index < self.moves.len() && best < beta {
            let needs_look = best <= -SURE || self.multi_pv > 1;
            let value = self.search_move(index, index - line, alpha..beta, depth, needs_look)?;
            best = best.max(value);
            if value > alpha {
                alpha = value;
                self.moves[index].value = Some(value);
                self.moves[line..=index].rotate_right(1);
            }
            index += 1;
            if index == self.moves.len() && value::is_loss(best) {
                self.moves.append(&mut self.reserve);
            }
        }
        Some(best)
    }

    /// Late move pruning applies here too, unless the move `needs_look`: when all before it lose,
    /// or under MultiPV, which has no VCF search ahead of it.
    fn search_move(
        &mut self,
        index: usize,
        place: usize,
        Range {
            start: alpha,
            end: beta,
        }: Range<Value>,
        depth: i32,
        needs_look: bool,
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
        let prospect = Prospect {
            place,
            shortfall: root_move.shortfall,
            is_four: false,
        };
        if !needs_look && root_move.value.is_none() && node.is_late_move_pruned(prospect) {
            return Some(-INFINITY);
        }
        let mut value = searcher.try_move::<true>(root_move.cell, alpha, beta, node, prospect);
        if searcher.stopper.has_stopped() {
            return None;
        }
        // A proof outranks a search that was too shallow to find it again.
        value = value.min(root_move.loss.unwrap_or(INFINITY));
        if value.abs() == SURE && value > alpha {
            value = searcher
                .prove(root_move.cell, value, depth)
                .unwrap_or(value);
        }
        root_move.nodes += searcher.position.nodes() - nodes;
        root_move.is_refuted = value <= -SURE && value < beta;
        if value::is_loss(value) && value < beta {
            root_move.loss = Some(value);
        }
        Some(value)
    }

    fn report(&mut self, depth: Option<u32>) -> Report {
        // An iteration that was cut short may have refuted the best move without finding a better. The
        // next best is then one not yet refuted, or else the one that may hold out longest.
        let worst_case = |index: &usize| Reverse(self.moves[*index].at_best().unwrap_or(INFINITY));
        if self.moves[0].at_best().is_some()
            && let Some(index) = (0..self.moves.len()).min_by_key(worst_case)
        {
            self.moves[index].value = self.moves[index].at_best();
            self.moves[..=index].rotate_right(1);
        }
        let all_lose = self.reserve.is_empty() && self.moves[0].loss.is_some();
        let nodes = self.searcher.position.nodes();
        let lines = (0..self.multi_pv).map(|line| {
            let RootMove { cell, value, .. } = self.moves[line];
            let score = value
                .filter(|&value| line > 0 || all_lose || !value::is_loss(value))
                .map(|value| value::to_score(value::expand(value)));
            Line {
                moves: self
                    .principal_variation(cell)
                    .into_iter()
                    .map(Cell::point)
                    .collect(),
                score,
            }
        });
        let lines = lines.collect();
        self.searcher.position.set_nodes(nodes);
        let losing = self
            .moves
            .iter()
            .filter(|root_move| root_move.loss.is_some());
        Report {
            lines,
            depth,
            nodes,
            time: self.searcher.stopper.time().elapsed(),
            losing_moves: losing.map(|root_move| root_move.cell.point()).collect(),
        }
    }

    /// Follows forced moves and the table's from `first`.
    fn principal_variation(&mut self, first: Cell) -> Vec<Cell> {
        let Searcher {
            position, memory, ..
        } = &mut self.searcher;
        let mut cells = vec![first];
        while cells.len() < LONGEST_PV && !makes_five(position, cells[cells.len() - 1]) {
            position.make(cells[cells.len() - 1]);
            let next = tactics::vcf(position, position.nodes() + 40)
                .map(|win| win.cell)
                .or_else(|| tactics::five_parries(position).find(|&cell| position.is_legal(cell)))
                .or_else(|| {
                    position
                        .cells(!position.to_move(), Class::Five)
                        .iter()
                        .find(|&cell| position.is_legal(cell))
                })
                .or_else(|| memory.table.probe(position.hash(), 0)?.cell);
            let Some(next) = next else { break };
            cells.push(next);
        }
        while position.ply() > 0 {
            position.undo();
        }
        cells
    }
}

fn makes_five(position: &Position, cell: Cell) -> bool {
    position.mix(cell, position.to_move()).is(Class::Five)
}
