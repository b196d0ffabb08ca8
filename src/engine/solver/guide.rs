//! The solver takes turns with `master`, which is quicker to see a win but may use quiet moves.
//! Whenever `master` sees one, the solver starts again and tries its moves first.

use super::state::{Findings, Solver};
use crate::engine::board::Cell;
use crate::engine::search::{self, Limits, Score, SearchMemory, Setup, StopWhen, Stopper, Task};
use crate::rules::Point;

/// For the solver's first turn. The turns of both searches then grow by [`GROWTH`].
pub(super) const FIRST_TURN_NODES: u64 = 5000;
const GROWTH: u64 = 3;
/// The length of `master`'s turn, in eighths of the solver's next.
const MASTER_EIGHTHS: u64 = 5;
const MASTER_HASH_BYTES: usize = 32 << 20;

impl Solver<'_> {
    pub(super) fn find_one_with_master(&mut self) -> Findings {
        let (node_limit, mut turn_nodes) = (self.stopper.node_limit(), FIRST_TURN_NODES);
        loop {
            let turn_limit = node_limit.min(self.position.nodes() + turn_nodes);
            let found = self.with_node_limit(turn_limit, Self::find_one);
            if found.undecided.is_empty() || self.is_over() {
                return found;
            }
            turn_nodes *= GROWTH;
            let nodes =
                (turn_nodes / 8 * MASTER_EIGHTHS).min((node_limit - self.position.nodes()) / 2);
            if let Some(first) = self.search_with_master(&found.undecided, nodes) {
                self.tables.master_move = Some(first.into());
                self.forget_open_nodes();
            }
        }
    }

    /// The move with which `master` wins here. `None` until it has found a win at the root.
    pub(super) fn master_hint(&self) -> Option<Cell> {
        let first = self.tables.master_move?;
        match self.position.ply() {
            0 => Some(first),
            _ => (self.tables.master_memory.as_ref())?.winning_move(&self.position),
        }
    }

    /// The one of `first_moves` that `master` finds to win, with or without a proof.
    fn search_with_master(&mut self, first_moves: &[Point], nodes: u64) -> Option<Point> {
        let (spent, mut position) = (self.position.nodes(), self.position.clone());
        position.set_nodes(0);
        let allowed = first_moves.iter().copied().map(Cell::from).collect();
        let new_memory = || SearchMemory::new(MASTER_HASH_BYTES);
        let setup = Setup {
            weights: self.weights,
            memory: self.tables.master_memory.get_or_insert_with(new_memory),
            task: Task {
                excluded: position.empty_cells().without(&allowed),
                ..Task::default()
            },
            threads: 1,
        };
        let observer = &mut StopWhen(|| self.stopper.check(spent));
        let stopper = &mut Stopper::start(Limits::of_nodes(nodes), 0, observer);
        let report = search::think(position, setup, stopper);
        self.position.set_nodes(spent + report.nodes);
        (report.score() >= Score::UNPROVEN_WIN).then(|| report.best_move())
    }

    /// Their moves are in an order that did not know of `master`'s.
    fn forget_open_nodes(&mut self) {
        let dropped = self.tables.nodes.extract_if(|_, node| node.is_open());
        self.tables.bytes -= dropped.map(|(_, node)| node.bytes()).sum::<u64>();
        self.tables.nodes.shrink_to_fit();
    }
}
