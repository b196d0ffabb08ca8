//! A search for a VCF that can try every four, and remembers its wins move by move.

use std::cmp::Reverse;

use super::node::entry_bytes;
use super::state::{ANY_LENGTH, Solver, VcfTable};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::engine::tactics::{five_parries, fours, in_line, is_useful_four};

/// The most nodes for a quick search.
pub(super) const QUICK_NODES: u64 = 60;
/// A thorough search first tries the fours of a quick one, with up to this many nodes.
const FIRST_TRY_NODES: u64 = 20_000;
pub(super) const EVERY_FOUR: Effort = Effort::Thorough(u64::MAX);

#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// Only fours that build on the one before.
    Quick,
    /// Every four, within this many nodes.
    Thorough(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VcfResult {
    Win(Cell),
    None,
    /// Some four was left out, or the nodes ran out.
    Unknown,
}

/// The settings of one VCF search.
#[derive(Clone, Copy)]
struct VcfRun {
    ignores_horizon: bool,
    tries_all: bool,
    node_limit: u64,
}

impl Solver<'_> {
    /// At the attacker's turn: a VCF within the horizon.
    pub(super) fn vcf(&mut self, effort: Effort) -> VcfResult {
        self.find_vcf(effort, false)
    }

    /// At the defender's turn: the attacker's VCF after a pass, within the horizon.
    pub(super) fn threat(&mut self, effort: Effort) -> VcfResult {
        self.after_pass(|solver| solver.find_vcf(effort, false))
    }

    pub(super) fn threat_of_any_length(&mut self, effort: Effort) -> VcfResult {
        self.after_pass(|solver| solver.find_vcf(effort, true))
    }

    fn find_vcf(&mut self, effort: Effort, ignores_horizon: bool) -> VcfResult {
        let plies = match ignores_horizon {
            true => ANY_LENGTH,
            false => self.plies_left(),
        };
        let mut search = |nodes: u64, tries_all| {
            let run = VcfRun {
                ignores_horizon,
                tries_all,
                node_limit: self.position.nodes().saturating_add(nodes),
            };
            self.try_fours(None, plies, run)
        };
        match effort {
            Effort::Quick => search(QUICK_NODES, false),
            Effort::Thorough(nodes) => match search(FIRST_TRY_NODES.min(nodes / 4), false) {
                VcfResult::Unknown => search(nodes, true),
                answer => answer,
            },
        }
    }

    fn try_fours(&mut self, previous: Option<Cell>, plies: usize, run: VcfRun) -> VcfResult {
        let (position, hash) = (&self.position, self.position.hash());
        if let Some(cell) = five(position).filter(|_| plies > 0) {
            return VcfResult::Win(cell);
        }
        let mut cells = fours(position, self.attacker);
        let is_forced = position.has(!self.attacker, Class::Five);
        if is_forced {
            cells &= &five_parries(position).collect();
        }
        if plies < 3 || cells.is_empty() {
            return VcfResult::None;
        }
        if let Some(known) = self.vcf_table(run).get(&hash) {
            return known.map_or(VcfResult::None, VcfResult::Win);
        }
        // A search's first four need not follow another, so more of them are tried.
        if !run.tries_all && previous.is_some() && self.tables.quick_failures.contains(&hash) {
            return VcfResult::Unknown;
        }
        let legal = cells.iter().filter(|&cell| self.position.is_legal(cell));
        let rated = legal.map(|cell| (priority(&self.position, cell, previous), cell));
        let mut rated: Vec<_> = rated.collect();
        rated.sort_unstable_by_key(|&rating| Reverse(rating));

        let mut answer = VcfResult::None;
        for ((is_likely, ..), cell) in rated {
            if !(is_likely || is_forced || run.tries_all) || self.is_run_over(run) {
                answer = VcfResult::Unknown;
                break;
            }
            match self.after(cell, |solver| solver.try_parries(cell, plies - 1, run)) {
                VcfResult::None => {}
                VcfResult::Unknown => answer = VcfResult::Unknown,
                win => {
                    self.remember_vcf(hash, Some(cell), run);
                    return win;
                }
            }
        }
        if answer == VcfResult::None {
            self.remember_vcf(hash, None, run);
        } else if !self.is_run_over(run) && self.tables.quick_failures.insert(hash) {
            self.tables.bytes += entry_bytes::<()>();
        }
        answer
    }

    /// Whether the four just made wins against each parry.
    fn try_parries(&mut self, four: Cell, plies: usize, run: VcfRun) -> VcfResult {
        for parry in five_parries(&self.position) {
            if !self.position.is_legal(parry) {
                continue;
            }
            if self.is_run_over(run) {
                return VcfResult::Unknown;
            }
            match self.after(parry, |solver| solver.try_fours(Some(four), plies - 1, run)) {
                VcfResult::Win(_) => {}
                answer => return answer,
            }
        }
        VcfResult::Win(four)
    }

    /// An entry holds only for the number of plies that it was found with, hence two tables.
    fn vcf_table(&mut self, run: VcfRun) -> &mut VcfTable {
        match run.ignores_horizon {
            true => &mut self.tables.long_vcfs,
            false => &mut self.tables.vcfs,
        }
    }

    fn remember_vcf(&mut self, hash: u64, win: Option<Cell>, run: VcfRun) {
        self.vcf_table(run).insert(hash, win);
        self.tables.bytes += entry_bytes::<Option<Cell>>();
    }

    fn is_run_over(&mut self, run: VcfRun) -> bool {
        self.position.nodes() >= run.node_limit || self.is_over()
    }
}

/// The next move of a VCF that has been found.
pub(super) fn known_vcf(position: &Position, vcfs: &VcfTable) -> Option<Cell> {
    five(position).or_else(|| *vcfs.get(&position.hash())?)
}

/// Where the side to move makes five.
pub(super) fn five(position: &Position) -> Option<Cell> {
    let us = position.to_move();
    position
        .has(us, Class::Five)
        .then(|| position.cells(us, Class::Five).iter().next())?
}

/// A sort key for the four at `cell`. It begins with whether a quick search tries that four.
fn priority(position: &Position, cell: Cell, previous: Option<Cell>) -> (bool, usize, bool, u32) {
    let us = position.to_move();
    let combo = position.combo(cell, us);
    let follows = previous.is_none_or(|previous| in_line(previous, cell));
    let is_likely =
        combo.is_at_least(Class::FourThree) || (follows && is_useful_four(position, cell));
    let shapes = position.shapes(cell, us).map(|shape| (shape as u32).pow(2));
    (is_likely, combo.class_index(), follows, shapes.iter().sum())
}
