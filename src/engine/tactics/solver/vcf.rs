//! A search for a VCF that can try every four, and remembers its wins move by move.

use std::cmp::Reverse;

use fxhash::FxHashMap;

use super::budget::{Budget, entry_bytes};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::engine::tactics::vcf::{builds, in_line};
use crate::engine::tactics::{five_parries, fours};

/// The most nodes for a quick search.
pub(super) const QUICK_NODES: u64 = 50;
/// A thorough search is a quick one first, with up to this many nodes.
const OPENING_NODES: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// Only fours that build on the one before.
    Quick,
    /// Every four, within this many nodes.
    Thorough(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Win(Cell),
    None,
    /// Some four was left out, or the nodes ran out.
    Unknown,
}

/// A position must always be asked about with the same number of plies.
#[derive(Default)]
pub(super) struct VcfSearch {
    /// The first move, or `None` where there is no VCF. An entry never changes.
    known: FxHashMap<u64, Option<Cell>>,
}

struct Run<'a, 'budget> {
    known: &'a mut FxHashMap<u64, Option<Cell>>,
    budget: &'a mut Budget<'budget>,
    node_limit: u64,
    tries_all: bool,
}

impl VcfSearch {
    /// For the side to move, with the five within `plies`.
    pub fn find(
        &mut self,
        position: &mut Position,
        plies: usize,
        effort: Effort,
        budget: &mut Budget,
    ) -> Answer {
        let mut run = |nodes: u64, tries_all| {
            let mut run = Run {
                known: &mut self.known,
                budget,
                node_limit: position.nodes().saturating_add(nodes),
                tries_all,
            };
            run.attack(position, None, plies)
        };
        match effort {
            Effort::Quick => run(QUICK_NODES, false),
            Effort::Thorough(nodes) => match run(OPENING_NODES.min(nodes / 4), false) {
                Answer::Unknown => run(nodes, true),
                answer => answer,
            },
        }
    }

    /// The next move of a VCF that has been found.
    pub fn next_move(&self, position: &Position) -> Option<Cell> {
        five(position).or_else(|| *self.known.get(&position.hash())?)
    }
}

impl Run<'_, '_> {
    fn attack(&mut self, position: &mut Position, previous: Option<Cell>, plies: usize) -> Answer {
        if let Some(cell) = five(position).filter(|_| plies > 0) {
            return Answer::Win(cell);
        }
        let us = position.to_move();
        let mut cells = fours(position, us);
        let is_forced = position.has(!us, Class::Five);
        if is_forced {
            cells &= &five_parries(position).collect();
        }
        if plies < 3 || cells.is_empty() {
            return Answer::None;
        }
        if let Some(known) = self.known.get(&position.hash()) {
            return known.map_or(Answer::None, Answer::Win);
        }
        let rated = cells.iter().filter(|&cell| position.is_legal(cell));
        let rated = rated.map(|cell| (promise(position, cell, previous), cell));
        let mut rated: Vec<_> = rated.collect();
        rated.sort_unstable_by_key(|&rating| Reverse(rating));

        let mut answer = Answer::None;
        for ((is_likely, ..), cell) in rated {
            if !(is_likely || is_forced || self.tries_all) || self.is_over(position) {
                return Answer::Unknown;
            }
            match position.after(cell, |position| self.defend(position, cell, plies - 1)) {
                Answer::None => {}
                Answer::Unknown => answer = Answer::Unknown,
                win => {
                    self.remember(position, Some(cell));
                    return win;
                }
            }
        }
        if answer == Answer::None {
            self.remember(position, None);
        }
        answer
    }

    /// Whether the four just made wins against each parry.
    fn defend(&mut self, position: &mut Position, four: Cell, plies: usize) -> Answer {
        for parry in five_parries(position) {
            if !position.is_legal(parry) {
                continue;
            }
            if self.is_over(position) {
                return Answer::Unknown;
            }
            match position.after(parry, |position| {
                self.attack(position, Some(four), plies - 1)
            }) {
                Answer::Win(_) => {}
                answer => return answer,
            }
        }
        Answer::Win(four)
    }

    fn remember(&mut self, position: &Position, win: Option<Cell>) {
        self.known.insert(position.hash(), win);
        self.budget.memory += entry_bytes::<Option<Cell>>();
    }

    fn is_over(&mut self, position: &Position) -> bool {
        position.nodes() >= self.node_limit || self.budget.is_over(position.nodes())
    }
}

pub(super) fn five(position: &Position) -> Option<Cell> {
    let us = position.to_move();
    position
        .has(us, Class::Five)
        .then(|| position.cells(us, Class::Five).iter().next())?
}

/// Whether a quick search tries the four at `cell`, and then what else speaks for it.
fn promise(position: &Position, cell: Cell, previous: Option<Cell>) -> (bool, usize, bool, u32) {
    let us = position.to_move();
    let combo = position.combo(cell, us);
    let follows = previous.is_none_or(|previous| in_line(previous, cell));
    let is_likely = combo.is_at_least(Class::FourThree) || (follows && builds(position, cell));
    let shapes = position.shapes(cell, us).map(|shape| (shape as u32).pow(2));
    (is_likely, combo.class_index(), follows, shapes.iter().sum())
}
