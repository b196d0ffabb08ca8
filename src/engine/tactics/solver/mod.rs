//! A complete search for a VCF or a VCT (victory by continuous fours, or threats).
//!
//! `vcf` finds the threats, `zone` the defences to one, and `tree` searches them in the order that
//! `edges` gives. Stones are never removed, so no position can lead back to itself.

mod budget;
mod costs;
mod edges;
mod hints;
mod proof;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod vcf;
mod zone;

use fxhash::FxHashMap;

use crate::engine::board::{Cell, Position};
use crate::engine::nnue::{Evaluator, Weights};
use crate::rules::{Game, Point, Side};
pub(crate) use budget::Budget;
use hints::{Context, Hints};
pub(crate) use proof::{Proof, Step};
use tree::Node;
use vcf::{Answer, Effort, VcfSearch};

/// More plies than any board holds.
pub(crate) const ANY_LENGTH: usize = 2 * Cell::COUNT;

/// What each of the attacker's moves must leave on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// Victory by continuous fours: a four.
    Vcf,
    /// Victory by continuous threats: a VCF, if the defender were to pass. An open three is one
    /// such threat, and so is a quiet move that prepares a four-three.
    Vct,
}

/// Whether the side to move has a forced win of the kind that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solution {
    /// The line up to the five, against the defence that holds out longest. A shorter win may exist.
    Win(Vec<Point>),
    /// It has none.
    NoWin,
    /// The search stopped without an answer.
    LimitReached,
}

/// Given a position's hash, the move that another search found to win there.
type Guide<'a> = Box<dyn Fn(u64) -> Option<Cell> + 'a>;

/// What a search has shown.
#[derive(Default)]
pub(crate) struct Findings {
    /// Each begins with another move.
    pub proofs: Vec<Proof>,
    /// The first moves that were neither proven nor refuted, unless one proof was enough.
    pub undecided: Vec<Point>,
}

/// The search for one kind of win, for the side to move.
pub(crate) struct Solver<'a> {
    position: Position,
    evaluator: Evaluator<'a>,
    attacker: Side,
    attack: Attack,
    /// The five must come within this many plies.
    horizon: usize,
    nodes: FxHashMap<u64, Node>,
    /// For wins within the horizon, and for threats of any length.
    vcfs: VcfSearch,
    long_vcfs: VcfSearch,
    hints: Hints,
    guide: Option<Guide<'a>>,
    context: Context,
    /// The bytes that its tables and proofs take, between two searches.
    memory: u64,
}

impl<'a> Solver<'a> {
    pub fn new(game: &Game, weights: &'a Weights, attack: Attack, horizon: usize) -> Self {
        let position = Position::new(game);
        Self {
            evaluator: Evaluator::new(weights, &position),
            attacker: position.to_move(),
            position,
            attack,
            horizon,
            nodes: FxHashMap::default(),
            vcfs: VcfSearch::default(),
            long_vcfs: VcfSearch::default(),
            hints: Hints::default(),
            guide: None,
            context: Context::default(),
            memory: 0,
        }
    }

    /// Keeps only what is settled, and from now on tries the guide's moves first.
    pub fn restart(&mut self, guide: impl Fn(u64) -> Option<Cell> + 'a) {
        let dropped = self.nodes.extract_if(|_, node| node.is_open());
        self.memory -= dropped.map(|(_, node)| node.bytes()).sum::<u64>();
        self.nodes.shrink_to_fit();
        self.guide = Some(Box::new(guide));
    }

    /// Stops at the first proof. With more budget, it goes on from where it was.
    pub fn find_one(&mut self, budget: &mut Budget) -> Findings {
        self.find(budget, |solver, budget| match solver.attack {
            Attack::Vcf => {
                let mut found = Findings::default();
                match solver.vcf(Effort::Thorough(u64::MAX), budget) {
                    Answer::Win(cell) => solver.prove(cell, &mut found, budget),
                    Answer::None => {}
                    Answer::Unknown => found
                        .undecided
                        .extend(solver.attacks().iter().map(Cell::point)),
                }
                found
            }
            Attack::Vct => solver.settle_first_moves(1, budget),
        })
    }

    /// Goes on until every first move is settled.
    pub fn find_all(&mut self, budget: &mut Budget) -> Findings {
        self.find(budget, |solver, budget| {
            solver.settle_first_moves(usize::MAX, budget)
        })
    }

    fn find(
        &mut self,
        budget: &mut Budget,
        search: impl FnOnce(&mut Self, &mut Budget) -> Findings,
    ) -> Findings {
        self.position.set_nodes(budget.spent());
        budget.memory = self.memory;
        let found = search(self, budget);
        budget.spend_up_to(self.position.nodes());
        self.memory = budget.memory;
        found
    }

    /// From the next move to the horizon.
    fn plies_left(&self) -> usize {
        self.horizon.saturating_sub(self.position.ply())
    }

    /// At the attacker's turn.
    fn vcf(&mut self, effort: Effort, budget: &mut Budget) -> Answer {
        let plies = self.plies_left();
        self.vcfs.find(&mut self.position, plies, effort, budget)
    }

    /// At the defender's turn: the attacker's VCF after a pass.
    fn threat(&mut self, effort: Effort, budget: &mut Budget) -> Answer {
        let plies = self.plies_left().saturating_sub(1);
        self.position
            .after_pass(|position| self.vcfs.find(position, plies, effort, budget))
    }
}
