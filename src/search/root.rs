//! Iterative deepening over the moves of the position to be played.

use super::node::{PLY, Searcher};
use super::picker::candidates;
use super::value::{self, INFINITY, Value};
use super::{Line, Report};
use crate::position::{Cell, MAX_PLY, Position};
use crate::tactics::{self, Danger};

const DEEPEST_PASS: u32 = 120;
/// Lines longer than this are cut short when they are reported.
const LONGEST_LINE: usize = 40;

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    /// From the latest pass that gave this move an exact value.
    value: Option<Value>,
    /// Whether some pass has proven that it loses.
    is_lost: bool,
}

pub(super) struct Root<'a, 'observer> {
    searcher: Searcher<'a, 'observer>,
    /// The best first.
    moves: Vec<RootMove>,
    /// Legal moves that have not been thought worth a look.
    reserve: Vec<RootMove>,
    lines: usize,
}

impl<'a, 'observer> Root<'a, 'observer> {
    /// The position must have a legal move.
    pub fn new(searcher: Searcher<'a, 'observer>, lines: usize) -> Self {
        let position = &searcher.position;
        let danger = Danger::of(position);
        let mut wanted = candidates(position, danger);
        wanted.extend(tactics::static_win(position).map(|win| win.cell));
        if position.recent(0).is_none() {
            wanted.extend(Some(position.size().centre().into()));
        }
        let mut legal: Vec<_> = position
            .empty_cells()
            .iter()
            .filter(|&cell| position.is_legal(cell))
            .collect();
        let score = searcher.evaluator.move_scorer(position);
        legal.sort_by_cached_key(|&cell| -score(cell));
        drop(score);
        let all = legal.into_iter().map(|cell| RootMove {
            cell,
            value: None,
            is_lost: false,
        });
        let (moves, reserve) = all.partition(|root_move| wanted.contains(root_move.cell));
        let mut root = Self {
            searcher,
            moves,
            reserve,
            lines,
        };
        if root.moves.len() < lines {
            root.moves.append(&mut root.reserve);
        }
        root.lines = lines.min(root.moves.len());
        root
    }

    pub fn deepen(mut self) -> Report {
        if let Some(win) = tactics::static_win(&self.searcher.position).filter(|_| self.lines == 1)
        {
            self.moves = vec![RootMove {
                cell: win.cell,
                value: Some(value::win_at(win.plies)),
                is_lost: false,
            }];
            return self.report(Some(1));
        }
        let mut finished = None;
        for depth in 1..=DEEPEST_PASS {
            if !self.searcher.watch.allows_depth(depth) || !self.pass(depth) {
                break;
            }
            finished = Some(depth);
            let report = self.report(finished);
            self.searcher.watch.tell(&report);
            if self.is_decided(depth) || self.searcher.watch.has_spent(0.6) {
                break;
            }
        }
        self.report(finished)
    }

    /// Whether more search could not change the move.
    fn is_decided(&self, depth: u32) -> bool {
        let position = &self.searcher.position;
        let is_proven = self.moves[..self.lines]
            .iter()
            .all(|root_move| root_move.value.is_some_and(value::is_proven));
        let is_forced = Danger::of(position) != Danger::None
            && self
                .moves
                .iter()
                .filter(|root_move| !root_move.is_lost)
                .count()
                == 1;
        let fills_the_board = depth as usize > 2 * position.empty_cells().iter().count();
        is_proven || (is_forced && self.lines == 1 && depth >= 4) || fills_the_board
    }

    /// False if it was cut short.
    fn pass(&mut self, depth: u32) -> bool {
        for line in 0..self.lines {
            self.search_line(line, depth as i32 * PLY);
            if self.searcher.watch.has_stopped() {
                return false;
            }
        }
        self.moves[..self.lines].sort_by_key(|root_move| std::cmp::Reverse(root_move.value));
        true
    }

    /// Brings the best of the moves from `line` on to that place.
    fn search_line(&mut self, line: usize, depth: i32) {
        let mut alpha = -INFINITY;
        let mut index = line;
        while index < self.moves.len() {
            let Some(value) = self.search_move(self.moves[index].cell, alpha, depth, index == line)
            else {
                return;
            };
            self.moves[index].is_lost = value::is_loss(value);
            if value > alpha {
                alpha = value;
                self.moves[index].value = Some(value);
                self.moves[line..=index].rotate_right(1);
            }
            index += 1;
            if index == self.moves.len() && value::is_loss(alpha) {
                self.moves.append(&mut self.reserve);
            }
        }
    }

    fn search_move(
        &mut self,
        cell: Cell,
        alpha: Value,
        depth: i32,
        is_first: bool,
    ) -> Option<Value> {
        let searcher = &mut self.searcher;
        if searcher.watch.is_over(searcher.position.nodes()) {
            return None;
        }
        if searcher
            .position
            .mix(cell, searcher.position.to_move())
            .is(crate::pattern::Class::Five)
        {
            return Some(value::win_at(1));
        }
        searcher.position.make(cell);
        let mut value = INFINITY;
        if !is_first {
            value = -searcher.search::<false>(-alpha - 1, -alpha, depth - PLY);
        }
        if value > alpha {
            value = -searcher.search::<true>(-INFINITY, -alpha, depth - PLY);
        }
        searcher.position.undo();
        (!searcher.watch.has_stopped()).then_some(value)
    }

    fn report(&self, depth: Option<u32>) -> Report {
        // A pass that was cut short may have refuted the best move without trying the others.
        let all_lost =
            self.reserve.is_empty() && self.moves.iter().all(|root_move| root_move.is_lost);
        let mut position = self.searcher.position.clone();
        let lines = self.moves[..self.lines]
            .iter()
            .enumerate()
            .map(|(line, root_move)| Line {
                moves: self
                    .expected_play(&mut position, root_move.cell)
                    .into_iter()
                    .map(Cell::point)
                    .collect(),
                score: root_move
                    .value
                    .filter(|&value| line > 0 || all_lost || !value::is_loss(value))
                    .map(value::to_score),
            });
        self.searcher
            .watch
            .report(lines.collect(), depth, self.searcher.position.nodes())
    }

    /// Follows the table's moves from `first`.
    fn expected_play(&self, position: &mut Position, first: Cell) -> Vec<Cell> {
        let mut cells = vec![first];
        let is_five = |position: &Position, cell| {
            position
                .mix(cell, position.to_move())
                .is(crate::pattern::Class::Five)
        };
        while cells.len() < LONGEST_LINE.min(MAX_PLY) && !is_five(position, cells[cells.len() - 1])
        {
            position.make(cells[cells.len() - 1]);
            let remembered = || self.searcher.table.probe(position.hash(), 0)?.cell;
            match tactics::static_win(position)
                .map(|win| win.cell)
                .or_else(remembered)
            {
                Some(cell) => cells.push(cell),
                None => break,
            }
        }
        while position.ply() > 0 {
            position.undo();
        }
        cells
    }
}
