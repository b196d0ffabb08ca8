//! What the parts of the solver share: the position, the tables and the limits.

use fxhash::{FxHashMap, FxHashSet};

use super::hints::{Hints, LastMoves};
use super::node::ProofNode;
use super::options::{Attack, SolveOptions};
use super::proof::Proof;
use crate::engine::board::{Cell, Position};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::search::{Limits, Observer, SearchMemory, StopReason, Stopper};
use crate::rules::{Game, Point, Side};

/// More plies than any board holds.
pub(super) const ANY_LENGTH: usize = 2 * Cell::COUNT;

/// By a position's hash: the first move of its VCF, or `None` if it has none.
pub(super) type VcfTable = FxHashMap<u64, Option<Cell>>;

/// What a search has shown.
#[derive(Default)]
pub(super) struct Findings {
    /// Each begins with a different move.
    pub proofs: Vec<Proof>,
    /// The first moves that were neither proven nor refuted, unless one proof was enough.
    pub undecided: Vec<Point>,
}

/// What the search for one kind and length of win has learnt.
#[derive(Default)]
pub(super) struct SolverTables {
    pub nodes: FxHashMap<u64, ProofNode>,
    /// The VCFs within the horizon, and those of any length.
    pub vcfs: VcfTable,
    pub long_vcfs: VcfTable,
    /// The positions in which all the fours of a quick search have failed, though others remain.
    pub quick_failures: FxHashSet<u64>,
    pub hints: Hints,
    /// The hash tables of `master`, once it has had a turn.
    pub master_memory: Option<SearchMemory>,
    /// The first move of the latest win that `master` has found.
    pub master_move: Option<Cell>,
    /// What the nodes, the VCFs and the proofs take. The memory limit applies to this.
    pub bytes: u64,
}

/// Searches for wins of the side to move, one after another, within one set of limits.
pub(super) struct Solver<'a> {
    pub position: Position,
    pub weights: &'a Weights,
    pub evaluator: Evaluator<'a>,
    pub stopper: Stopper<'a>,
    pub attacker: Side,
    pub attack: Attack,
    /// The five must come within this many plies.
    pub horizon: usize,
    pub tables: SolverTables,
    pub last_moves: LastMoves,
    max_bytes: u64,
}

impl<'a> Solver<'a> {
    pub fn new(
        game: &Game,
        options: &SolveOptions,
        weights: &'a Weights,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let limits = Limits {
            turn: options.time,
            ..Limits::of_nodes(options.nodes)
        };
        // The clock starts first, since the first position of a rule takes milliseconds to set up.
        let stopper = Stopper::start(limits, 0, observer);
        let position = Position::new(game);
        Self {
            weights,
            evaluator: Evaluator::new(weights, &position),
            stopper,
            attacker: position.to_move(),
            position,
            attack: options.attack,
            horizon: ANY_LENGTH,
            tables: SolverTables::default(),
            last_moves: LastMoves::default(),
            max_bytes: u64::from(options.memory_mib) << 20,
        }
    }

    /// Begins the search for another kind or length of win. The node count runs on.
    pub fn restart(&mut self, attack: Attack, horizon: usize) {
        (self.attack, self.horizon, self.tables) = (attack, horizon, SolverTables::default());
    }

    #[inline]
    pub fn is_over(&mut self) -> bool {
        if self.tables.bytes > self.max_bytes {
            self.stopper.stop(StopReason::Memory);
        }
        self.stopper.is_over(self.position.nodes())
    }

    /// Runs `work` under another node limit. The other limits still hold.
    pub fn with_node_limit<T>(&mut self, limit: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.stopper.node_limit();
        self.stopper.set_node_limit(limit);
        let result = work(self);
        self.stopper.set_node_limit(usual);
        result
    }

    /// From the next move to the horizon.
    pub fn plies_left(&self) -> usize {
        self.horizon.saturating_sub(self.position.ply())
    }

    pub fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        self.position.make(cell);
        let result = work(self);
        self.position.undo();
        result
    }

    /// `work` must not use the network, which does not follow a pass.
    pub fn after_pass<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // The pass takes a ply that the position does not count.
        self.position.pass();
        self.horizon -= 1;
        let result = work(self);
        self.horizon += 1;
        self.position.pass();
        result
    }
}
