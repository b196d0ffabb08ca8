//! A depth-first proof-number search (df-pn) that keeps only the proof side. The attacker tries
//! its cheapest move, the defender its costliest, and a position is left once another is cheaper.

use super::costs::{self, Cost, MAX_COST, PROVEN, REFUTED};
use super::hints::LastMoves;
use super::node::{Edge, ProofNode};
use super::options::Attack;
use super::proof::Proof;
use super::state::{ANY_LENGTH, Findings, Solver};
use super::vcf::{EVERY_FOUR, Effort, QUICK_NODES, VcfResult};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, CellSet};
use crate::engine::tactics::{Danger, fours, replies, static_win};

/// The attacks that are listed at first. Most positions never need more.
const FIRST_WIDTH: usize = 4;

/// The move to work on, and until what cost.
struct Choice {
    cell: Cell,
    bound: Cost,
}

impl Solver<'_> {
    /// Stops at the first proof. Called again with more nodes, it goes on from where it was.
    pub(super) fn find_one(&mut self) -> Findings {
        if self.attack == Attack::Vct {
            return self.settle_first_moves(1, Vec::new());
        }
        let mut found = Findings::default();
        match self.vcf(EVERY_FOUR) {
            VcfResult::Win(cell) => self.prove(cell, &mut found),
            VcfResult::None => {}
            VcfResult::Unknown => {
                found.undecided = self.attacks().iter().map(Cell::point).collect()
            }
        }
        found
    }

    /// Adds to `proofs` until `wanted` moves win. Each is written at once, so that a stop loses none.
    pub(super) fn settle_first_moves(&mut self, wanted: usize, proofs: Vec<Proof>) -> Findings {
        let fives = *self.position.cells(self.attacker, Class::Five);
        let proven = (proofs.iter().map(|proof| Cell::from(proof.steps[0].attack))).collect();
        let mut found = Findings {
            proofs,
            ..Findings::default()
        };
        for cell in fives.without(&proven).iter().take(wanted) {
            self.prove(cell, &mut found);
        }
        let mut edges = self.edges(&self.attacks().without(&fives).without(&proven));
        // An earlier call may have refuted some, and `cheapest_attack` never chooses those.
        edges.retain(|edge| self.cost_after(edge) != Some(REFUTED));
        while found.proofs.len() < wanted && !edges.is_empty() {
            if self.is_over() {
                found
                    .undecided
                    .extend(edges.iter().map(|edge| edge.cell.point()));
                break;
            }
            let (_, Choice { cell, bound }) = self.cheapest_attack(&edges, MAX_COST);
            let cost = self.explore_after(cell, bound);
            if cost == PROVEN {
                self.prove(cell, &mut found);
            }
            if cost == PROVEN || cost == REFUTED {
                edges.retain(|edge| edge.cell != cell);
            }
        }
        found
    }

    /// Every move that may keep the attack going, fouls included.
    fn attacks(&self) -> CellSet {
        let (position, us) = (&self.position, self.attacker);
        if position.has(us, Class::Five) {
            // Whatever is played, the five is still threatened.
            return *position.empty_cells();
        }
        let mut cells = replies(position, Danger::of(position));
        let fours = fours(position, us);
        if self.attack == Attack::Vcf || self.plies_left() < 5 {
            cells &= &fours;
        } else if fours.is_empty() && !position.has(us, Class::Foul) {
            // A VCF begins with a four, so the move must at least prepare one.
            let prepares = |&cell: &Cell| position.combo(cell, us).is_at_least(Class::Three);
            cells = cells.iter().filter(prepares).collect();
        }
        cells
    }

    fn explore_after(&mut self, cell: Cell, bound: Cost) -> Cost {
        let (before, mover) = (self.last_moves, self.position.to_move());
        let is_parry = self.position.has(!mover, Class::Five);
        let is_attack = mover == self.attacker;
        self.position.make(cell);
        if is_attack && !is_parry {
            self.last_moves = LastMoves {
                attack: Some(cell),
                defence: None,
            };
        } else if !is_attack && (is_parry || !self.position.has(mover, Class::Five)) {
            self.last_moves.defence = Some(cell);
        }
        let cost = self.explore(bound);
        self.position.undo();
        self.last_moves = before;
        if cost == PROVEN && is_attack && !is_parry {
            self.tables.hints.note(before, cell);
        }
        cost
    }

    /// Works on the position until it is settled, or costs more than `bound`.
    fn explore(&mut self, bound: Cost) -> Cost {
        let hash = self.position.hash();
        let is_attacking = self.position.to_move() == self.attacker;
        let known = self.tables.nodes.remove(&hash);
        self.tables.bytes -= known.as_ref().map_or(0, ProofNode::bytes);
        let mut node = match known {
            Some(node) if node.retries == 0 => node,
            Some(node) => self.expand_defence(node.retries),
            None if is_attacking => self.expand_attack(),
            None => self.expand_defence(0),
        };
        while node.is_open() && node.retries == 0 {
            let (cost, choice) = if is_attacking {
                self.widen(&mut node);
                self.cheapest_attack(&node.edges, bound)
            } else {
                self.costliest_defence(&node.edges, bound)
            };
            node.cost = cost;
            if !node.is_open() {
                node = ProofNode::settled(cost, (cost == PROVEN).then_some(choice.cell));
            } else if cost > bound || self.is_over() {
                break;
            } else {
                self.explore_after(choice.cell, choice.bound);
            }
        }
        let cost = node.cost;
        self.tables.bytes += node.bytes();
        self.tables.nodes.insert(hash, node);
        cost
    }

    fn expand_attack(&mut self) -> ProofNode {
        match self.vcf(Effort::Quick) {
            VcfResult::Win(cell) => ProofNode::settled(PROVEN, Some(cell)),
            _ if self.plies_left() < 3 => ProofNode::settled(REFUTED, None),
            _ => ProofNode::open(Box::default(), true),
        }
    }

    /// Keeps an untried attack at the end of the list, to stand for all that are not in it.
    fn widen(&mut self, node: &mut ProofNode) {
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

    fn expand_defence(&mut self, retries: u8) -> ProofNode {
        let nodes = |retries: u8| QUICK_NODES << retries.min(40);
        let effort = match retries {
            0 => Effort::Quick,
            _ => Effort::Thorough(nodes(retries)),
        };
        match self.defences(effort) {
            Ok(cells) => ProofNode::open(self.edges(&cells).into(), false),
            Err(VcfResult::Unknown) => ProofNode {
                cost: costs::unresolved_threat(nodes(retries), self.attackers_eval()),
                retries: retries.saturating_add(1),
                ..ProofNode::default()
            },
            Err(_) => ProofNode::settled(REFUTED, None),
        }
    }

    /// The moves that may meet the threat, or else what is known of there being one.
    fn defences(&mut self, effort: Effort) -> Result<CellSet, VcfResult> {
        let (position, plies) = (&self.position, self.plies_left());
        let danger = Danger::of(position);
        let is_no_four = self.attack == Attack::Vcf && danger != Danger::Five;
        if plies < 2 || is_no_four || static_win(position).is_some() {
            return Err(VcfResult::None);
        }
        if danger.plies().is_some_and(|needed| needed <= plies) {
            return Ok(replies(position, danger));
        }
        match self.threat(effort) {
            VcfResult::Win(_) => Ok(self.zone()),
            // A threat that is too slow is still a threat, but it leaves every defence open.
            VcfResult::None if self.horizon < ANY_LENGTH => match self.threat_of_any_length(effort)
            {
                VcfResult::Win(_) => Ok(*self.position.empty_cells()),
                answer => Err(answer),
            },
            answer => Err(answer),
        }
    }

    fn cost_after(&self, edge: &Edge) -> Option<Cost> {
        Some(
            self.tables
                .nodes
                .get(&self.position.hash_after(edge.cell))?
                .cost,
        )
    }

    /// The position's cost, and the attack to work on.
    fn cheapest_attack(&self, edges: &[Edge], bound: Cost) -> (Cost, Choice) {
        let (mut best, mut runner_up, mut choice) = (REFUTED, REFUTED, (Cell::default(), 0));
        for edge in edges {
            let (guess, known) = (Cost::from(edge.first_guess), self.cost_after(edge));
            let cost = known.map_or(guess, |cost| costs::tried_attack(guess, cost));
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
        let bound = cost + slack;
        (best, Choice { cell, bound })
    }

    /// The position's cost, and the defence to work on.
    fn costliest_defence(&self, edges: &[Edge], bound: Cost) -> (Cost, Choice) {
        let (mut sum, mut costliest, mut cell) = (0, PROVEN, Cell::default());
        for edge in edges {
            let cost = self.cost_after(edge).unwrap_or(edge.first_guess.into());
            if cost == REFUTED {
                return (REFUTED, Choice { cell, bound });
            }
            let combo = self.position.combo(edge.cell, !self.attacker);
            sum += costs::share_of_defence(cost, combo.is_at_least(Class::Four));
            if cost > costliest {
                (costliest, cell) = (cost, edge.cell);
            }
        }
        let cost = (costliest + costs::other_defences(sum.saturating_sub(costliest))).min(MAX_COST);
        let bound = costliest + bound.saturating_sub(cost);
        (cost, Choice { cell, bound })
    }
}
