//! The moves of a position, each with a first guess at its cost.

use std::cmp::Reverse;

use super::node::Edge;
use super::state::Solver;
use super::{costs, vcf};
use crate::engine::board::{Cell, CellSet, MAX_PLY, Position};
use crate::engine::tactics::Danger;

impl Solver<'_> {
    /// The legal ones of `cells`, the likeliest first.
    pub(super) fn edges(&mut self, cells: &CellSet) -> Vec<Edge> {
        let is_attacking = self.position.to_move() == self.attacker;
        let (attackers_eval, scored) = (self.attackers_eval(), self.scored(cells));
        let guess = if is_attacking {
            costs::attack
        } else {
            costs::defence
        };
        let edge = |&(score, cell): &(i32, Cell)| Edge {
            cell,
            first_guess: guess(scored[0].0 - score, attackers_eval) as u32,
        };
        let mut edges: Vec<_> = scored.iter().map(edge).collect();
        if is_attacking {
            self.favour_hints(&mut edges);
        }
        edges
    }

    /// The legal cells in order of policy score.
    fn scored(&mut self, cells: &CellSet) -> Vec<(i32, Cell)> {
        let (position, mut scored) = (&self.position, Vec::new());
        if suits_network(position) {
            let take = |cell, score| scored.push((score, cell));
            (self.evaluator).score_moves(position, Danger::of(position), cells, take);
        } else {
            scored.extend(cells.iter().map(|cell| (0, cell)));
        }
        scored.retain(|&(_, cell)| position.is_legal(cell));
        scored.sort_unstable_by_key(|&scored| Reverse(scored));
        scored
    }

    pub(super) fn attackers_eval(&mut self) -> i32 {
        let (position, danger) = (&self.position, Danger::of(&self.position));
        if !suits_network(position) || danger == Danger::Five {
            return costs::LOOKS_WON;
        }
        let eval = self.evaluator.value(position, danger);
        let is_attacking = position.to_move() == self.attacker;
        if is_attacking { eval } else { -eval }
    }

    fn favour_hints(&self, edges: &mut [Edge]) {
        let by_master = self.master_hint();
        let [same, any] = self.tables.hints.get(self.last_moves);
        for edge in edges.iter_mut() {
            if let Some(rank) = [by_master, same, any]
                .iter()
                .position(|&hint| hint == Some(edge.cell))
            {
                edge.first_guess = edge.first_guess.min(costs::HINTED[rank]);
            }
        }
        edges.sort_by_key(|edge| edge.first_guess);
    }
}

/// The network cannot go deeper, nor evaluate a position with a five to make.
fn suits_network(position: &Position) -> bool {
    position.ply() <= MAX_PLY && vcf::five(position).is_none()
}
