//! A depth-first proof-number search (df-pn) that keeps only the proof side. The attacker tries
//! its cheapest move, the defender its dearest, and a position is left once another is cheaper.

use super::budget::entry_bytes;
use super::costs::{self, Cost, DEAREST, PROVEN, REFUTED};
use super::edges::Edge;
use super::hints::Context;
use super::vcf::{Answer, Effort, QUICK_NODES};
use super::zone::zone;
use super::{ANY_LENGTH, Attack, Budget, Findings, Solver};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, CellSet};
use crate::engine::tactics::{Danger, fours, replies, static_win};

/// The attacks that are listed at first. Most positions never need more.
const FIRST_WIDTH: usize = 4;

#[derive(Default)]
pub(super) struct Node {
    cost: Cost,
    /// Once the attacker has won, the move that wins.
    win: Option<Cell>,
    edges: Box<[Edge]>,
    /// Whether there are moves that `edges` lacks.
    is_partial: bool,
    /// How often the defender's position has been searched for a threat without an answer.
    doubts: u8,
}

/// The move to work on, and until what cost.
struct Choice {
    cell: Cell,
    bound: Cost,
}

impl Node {
    fn settled(cost: Cost, win: Option<Cell>) -> Self {
        Self {
            cost,
            win,
            ..Self::default()
        }
    }

    fn open(edges: Box<[Edge]>, is_partial: bool) -> Self {
        Self {
            cost: 1,
            edges,
            is_partial,
            ..Self::default()
        }
    }

    /// With its place in the table.
    pub fn bytes(&self) -> u64 {
        entry_bytes::<Self>() + size_of_val(&*self.edges) as u64
    }

    pub fn is_open(&self) -> bool {
        self.cost != PROVEN && self.cost != REFUTED
    }

    pub fn win(&self) -> Option<Cell> {
        self.win
    }
}

impl Solver<'_> {
    /// Works until `wanted` moves win. Each proof is written at once, so that a stop loses none.
    pub(super) fn settle_first_moves(&mut self, wanted: usize, budget: &mut Budget) -> Findings {
        let fives = *self.position.cells(self.attacker, Class::Five);
        let mut found = Findings::default();
        for cell in fives.iter().take(wanted) {
            self.prove(cell, &mut found, budget);
        }
        let mut edges = self.edges(&self.attacks().without(&fives));
        while found.proofs.len() < wanted && !edges.is_empty() {
            if budget.is_over(self.position.nodes()) {
                found
                    .undecided
                    .extend(edges.iter().map(|edge| edge.cell.point()));
                break;
            }
            let (_, Choice { cell, bound }) = self.cheapest_attack(&edges, DEAREST);
            let cost = self.explore_after(cell, bound, budget);
            if cost == PROVEN {
                self.prove(cell, &mut found, budget);
            }
            if cost == PROVEN || cost == REFUTED {
                edges.retain(|edge| edge.cell != cell);
            }
        }
        found
    }

    /// Every move that may keep the attack going, fouls included.
    pub(super) fn attacks(&self) -> CellSet {
        let (position, us) = (&self.position, self.attacker);
        let mut cells = match position.has(us, Class::Five) {
            true => *position.empty_cells(),
            false => replies(position, Danger::of(position)),
        };
        let fours = fours(position, us);
        if position.has(us, Class::Five) {
            // Whatever is played, the five is still threatened.
        } else if self.attack == Attack::Vcf || self.plies_left() < 5 {
            cells &= &fours;
        } else if fours.is_empty() && !position.has(us, Class::Foul) {
            // A VCF begins with a four, so the move must at least prepare one.
            let prepares = |&cell: &Cell| position.combo(cell, us).is_at_least(Class::Three);
            cells = cells.iter().filter(prepares).collect();
        }
        cells
    }

    fn explore_after(&mut self, cell: Cell, bound: Cost, budget: &mut Budget) -> Cost {
        let (before, mover) = (self.context, self.position.to_move());
        let is_parry = self.position.has(!mover, Class::Five);
        let is_attack = mover == self.attacker;
        self.position.make(cell);
        if is_attack && !is_parry {
            self.context = Context {
                attack: Some(cell),
                defence: None,
            };
        } else if !is_attack && (is_parry || !self.position.has(mover, Class::Five)) {
            self.context.defence = Some(cell);
        }
        let cost = self.explore(bound, budget);
        self.position.undo();
        self.context = before;
        if cost == PROVEN && is_attack && !is_parry {
            self.hints.note(before, cell);
        }
        cost
    }

    /// Works on the position until it is settled, or costs more than `bound`.
    fn explore(&mut self, bound: Cost, budget: &mut Budget) -> Cost {
        let hash = self.position.hash();
        let is_attacking = self.position.to_move() == self.attacker;
        let known = self.nodes.remove(&hash);
        budget.memory -= known.as_ref().map_or(0, Node::bytes);
        let mut node = match known {
            Some(node) if node.doubts == 0 => node,
            Some(node) => self.expand_defence(node.doubts, budget),
            None if is_attacking => self.expand_attack(budget),
            None => self.expand_defence(0, budget),
        };
        while node.is_open() && node.doubts == 0 {
            let (cost, choice) = if is_attacking {
                self.widen(&mut node);
                self.cheapest_attack(&node.edges, bound)
            } else {
                self.dearest_defence(&node.edges, bound)
            };
            node.cost = cost;
            if !node.is_open() {
                node = Node::settled(cost, (cost == PROVEN).then_some(choice.cell));
            } else if cost > bound || budget.is_over(self.position.nodes()) {
                break;
            } else {
                self.explore_after(choice.cell, choice.bound, budget);
            }
        }
        let cost = node.cost;
        budget.memory += node.bytes();
        self.nodes.insert(hash, node);
        cost
    }

    fn expand_attack(&mut self, budget: &mut Budget) -> Node {
        match self.vcf(Effort::Quick, budget) {
            Answer::Win(cell) => Node::settled(PROVEN, Some(cell)),
            _ if self.plies_left() < 3 => Node::settled(REFUTED, None),
            _ => Node::open(Box::default(), true),
        }
    }

    /// Keeps an untried attack at the end of the list, to stand for all that are not in it.
    fn widen(&mut self, node: &mut Node) {
        while node.is_partial
            && node
                .edges
                .last()
                .is_none_or(|last| self.cost_after(last).is_some())
        {
            let edges = self.edges(&self.attacks());
            let width = FIRST_WIDTH.max(2 * node.edges.len());
            node.is_partial = width < edges.len();
            node.edges = edges.into_iter().take(width).collect();
        }
    }

    fn expand_defence(&mut self, doubts: u8, budget: &mut Budget) -> Node {
        let nodes = |doubts: u8| QUICK_NODES << doubts.min(40);
        let effort = match doubts {
            0 => Effort::Quick,
            _ => Effort::Thorough(nodes(doubts)),
        };
        match self.defences(effort, budget) {
            Ok(cells) => Node::open(self.edges(&cells).into(), false),
            Err(Answer::Unknown) => Node {
                cost: costs::doubtful_threat(nodes(doubts)),
                doubts: doubts.saturating_add(1),
                ..Node::default()
            },
            Err(_) => Node::settled(REFUTED, None),
        }
    }

    /// The moves that may meet the threat, or else what is known of there being one.
    fn defences(&mut self, effort: Effort, budget: &mut Budget) -> Result<CellSet, Answer> {
        let (position, plies) = (&self.position, self.plies_left());
        let danger = Danger::of(position);
        let is_no_four = self.attack == Attack::Vcf && danger != Danger::Five;
        if plies < 2 || is_no_four || static_win(position).is_some() {
            return Err(Answer::None);
        }
        if danger.plies().is_some_and(|needed| needed <= plies) {
            return Ok(replies(position, danger));
        }
        match self.threat(effort, budget) {
            Answer::Win(_) => Ok(zone(&mut self.position, &self.vcfs)),
            // A threat that is too slow is still a threat, but it leaves every defence open.
            Answer::None if self.horizon < ANY_LENGTH => {
                let search =
                    |position: &mut _| self.long_vcfs.find(position, ANY_LENGTH, effort, budget);
                match self.position.after_pass(search) {
                    Answer::Win(_) => Ok(*self.position.empty_cells()),
                    answer => Err(answer),
                }
            }
            answer => Err(answer),
        }
    }

    fn cost_after(&self, edge: &Edge) -> Option<Cost> {
        Some(self.nodes.get(&self.position.hash_after(edge.cell))?.cost)
    }

    /// With the position's cost.
    fn cheapest_attack(&self, edges: &[Edge], bound: Cost) -> (Cost, Choice) {
        let (mut best, mut runner_up, mut choice) = (REFUTED, REFUTED, (Cell::default(), 0));
        for edge in edges {
            let (guess, known) = (Cost::from(edge.first_guess), self.cost_after(edge));
            let cost = known.map_or(guess, |cost| costs::through(guess, cost));
            runner_up = runner_up.min(cost.max(best));
            if cost < best {
                (best, choice) = (cost, (edge.cell, known.unwrap_or(guess)));
            }
        }
        // The 1 + epsilon trick: stay a quarter past the runner-up, to switch less often.
        let slack = bound
            .min(runner_up.saturating_add(runner_up / 4))
            .saturating_sub(best);
        let (cell, cost) = choice;
        (
            best,
            Choice {
                cell,
                bound: cost + slack,
            },
        )
    }

    /// With the position's cost.
    fn dearest_defence(&self, edges: &[Edge], bound: Cost) -> (Cost, Choice) {
        let (mut sum, mut dearest, mut cell) = (0, PROVEN, Cell::default());
        for edge in edges {
            let cost = self.cost_after(edge).unwrap_or(edge.first_guess.into());
            if cost == REFUTED {
                return (REFUTED, Choice { cell, bound });
            }
            sum += cost;
            if cost > dearest {
                (dearest, cell) = (cost, edge.cell);
            }
        }
        let cost = (dearest + costs::others(sum - dearest)).min(DEAREST);
        let bound = dearest + bound.saturating_sub(cost);
        (cost, Choice { cell, bound })
    }
}
