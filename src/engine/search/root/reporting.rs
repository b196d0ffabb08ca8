//! What the root has found so far, as a [`Report`].

use super::{Root, makes_five};
use crate::engine::board::Cell;
use crate::engine::board::pattern::Class;
use crate::engine::order::sort_by_int;
use crate::engine::search::node::Searcher;
use crate::engine::search::report::{Line, Report};
use crate::engine::search::root_move::RootMove;
use crate::engine::search::value::{self, UNPROVEN_WIN, Value};
use crate::engine::tactics;
use crate::rules::Point;
use crate::rules::Score;

/// A reported principal variation is cut short at this length.
const MAX_PV_LENGTH: usize = 40;
/// For the VCF that each move of a principal variation may begin.
const PV_VCF_NODES: u64 = 40;

impl Root<'_, '_> {
    pub(super) fn report(&mut self, depth: Option<u32>) -> Report<Score> {
        self.sort_lines();
        let nodes = self.searcher.position.nodes();
        let lines = (0..self.multi_pv).map(|line| {
            let RootMove { cell, estimate, .. } = self.moves[line];
            // The first line's score is the position's, which an untried move may yet save.
            let is_unproven = line == 0 && !self.reserve.is_empty();
            let value = if is_unproven {
                estimate.max(-UNPROVEN_WIN)
            } else {
                estimate
            };
            let score = value::to_score(value::expand(self.without_contempt(value, depth)));
            let moves = self.principal_variation(cell);
            Line { moves, score }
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
            unexamined: Vec::new(),
        }
    }

    fn without_contempt(&self, value: Value, depth: Option<u32>) -> Value {
        // The network's chance of a draw knows nothing of the game's end.
        if (self.searcher).is_final_draw(value, depth.unwrap_or(0) as usize) {
            return value::DRAW;
        }
        match value.abs() < UNPROVEN_WIN {
            true => (value - self.contempt_shift).clamp(1 - UNPROVEN_WIN, UNPROVEN_WIN - 1),
            false => value,
        }
    }

    /// An iteration that was cut short may have refuted a line's move without finding a better.
    /// And since the search is selective, a later line can score more than an earlier one.
    fn sort_lines(&mut self) {
        for line in 0..self.multi_pv {
            self.promote_toughest(line);
        }
        sort_by_int(&mut self.moves[..self.multi_pv], |root_move| {
            -i64::from(root_move.estimate)
        });
    }

    /// Follows forced moves and the table's from `first`.
    fn principal_variation(&mut self, first: Cell) -> Vec<Point> {
        let Searcher {
            position, memory, ..
        } = &mut self.searcher;
        let mut cells = vec![first];
        while cells.len() < MAX_PV_LENGTH && !makes_five(position, cells[cells.len() - 1]) {
            position.make(cells[cells.len() - 1]);
            let their_fives = *position.cells(!position.to_move(), Class::Five);
            let next = tactics::vcf(position, position.nodes() + PV_VCF_NODES)
                .map(|win| win.cell)
                .or_else(|| tactics::five_parries(position).find(|&cell| position.is_legal(cell)))
                .or_else(|| their_fives.iter().find(|&cell| position.is_legal(cell)))
                .or_else(|| memory.table.probe(position.hash(), 0)?.cell);
            let Some(next) = next else { break };
            cells.push(next);
        }
        while position.ply() > 0 {
            position.undo();
        }
        cells.into_iter().map(Cell::point).collect()
    }
}
