//! What the root has found so far, as a [`Report`].

use super::{Root, makes_five};
use crate::engine::board::Cell;
use crate::engine::board::pattern::Class;
use crate::engine::search::node::Searcher;
use crate::engine::search::report::{Line, Report};
use crate::engine::search::root_move::RootMove;
use crate::engine::search::value;
use crate::engine::tactics;

/// A reported principal variation is cut short at this length.
const LONGEST_PV: usize = 40;

impl Root<'_, '_> {
    pub(super) fn report(&mut self, depth: Option<u32>) -> Report {
        // An iteration that was cut short may have refuted the best move without finding a better.
        if self.moves[0].at_best().is_some() {
            self.promote_toughest();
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
