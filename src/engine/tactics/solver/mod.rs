//! A complete search for a VCF or a VCT (victory by continuous fours, or threats), by depth-first
//! proof-number search (df-pn).
//!
//! A position's proof and disproof numbers count the leaves that must still be settled to show that
//! the side to move succeeds, or fails. The search always goes where those are smallest. Stones
//! are never removed, so no position can lead back to itself.

#[cfg(test)]
pub(crate) mod tests;

use fxhash::FxHashMap;

use super::{Danger, five_parries, fours, replies, static_win};
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, MAX_PLY, Position};
use crate::rules::{Point, Side};

const ENDLESS: u32 = 1 << 30;

/// What each of the attacker's moves must leave on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// Victory by continuous fours: a four.
    Vcf,
    /// Victory by continuous threats: a three or a four. A three is any move after
    /// which an open four or a double four could be made.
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

#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
    /// Once the attacker's win is proven: at most how far off the five is.
    plies: usize,
}

impl Numbers {
    const UNKNOWN: Self = Self {
        proof: 1,
        disproof: 1,
        plies: 0,
    };
    const SUCCESS: Self = Self {
        proof: 0,
        disproof: ENDLESS,
        plies: 0,
    };
    const FAILURE: Self = Self {
        proof: ENDLESS,
        disproof: 0,
        plies: 0,
    };
}

/// Looks for a win for the side to move. It keeps about 50 bytes for each node.
pub(crate) fn solve(position: &mut Position, attack: Attack, node_limit: u64) -> Solution {
    let attacker = position.to_move();
    let mut solver = Solver {
        position,
        attacker,
        attack,
        node_limit,
        known: FxHashMap::default(),
        ran_too_deep: false,
    };
    let numbers = solver.explore(ENDLESS, ENDLESS);
    match numbers {
        Numbers { proof: 0, .. } => {
            Solution::Win(solver.winning_line().into_iter().map(Cell::point).collect())
        }
        Numbers { disproof: 0, .. } if !solver.ran_too_deep => Solution::NoWin,
        _ => Solution::LimitReached,
    }
}

struct Solver<'a> {
    position: &'a mut Position,
    attacker: Side,
    attack: Attack,
    node_limit: u64,
    known: FxHashMap<u64, Numbers>,
    ran_too_deep: bool,
}

impl Solver<'_> {
    /// Works on the position until one of its numbers reaches its bound.
    fn explore(&mut self, success_bound: u32, failure_bound: u32) -> Numbers {
        let numbers = match self.moves() {
            Err(settled) => settled,
            Ok(cells) => {
                let mut children: Vec<_> = cells
                    .into_iter()
                    .map(|cell| (cell, self.after(cell)))
                    .collect();
                loop {
                    children.sort_by_key(|(_, child)| child.disproof);
                    let numbers = self.combine(&children);
                    if numbers.proof >= success_bound
                        || numbers.disproof >= failure_bound
                        || self.position.nodes() >= self.node_limit
                    {
                        break numbers;
                    }
                    // The 1 + epsilon trick: stay a quarter past the runner-up, to switch less often.
                    let runner_up = children.get(1).map_or(ENDLESS, |(_, child)| child.disproof);
                    let (cell, child) = &mut children[0];
                    self.position.make(*cell);
                    *child = self.explore(
                        failure_bound - numbers.disproof + child.proof,
                        success_bound.min(runner_up + runner_up / 4 + 1),
                    );
                    self.position.undo();
                }
            }
        };
        self.known.insert(self.position.hash(), numbers);
        numbers
    }

    fn after(&self, cell: Cell) -> Numbers {
        self.known
            .get(&self.position.hash_after(cell))
            .copied()
            .unwrap_or(Numbers::UNKNOWN)
    }

    /// `children` is not empty, and has the most promising first.
    fn combine(&self, children: &[(Cell, Numbers)]) -> Numbers {
        let (_, best) = children[0];
        if best.disproof == 0 {
            return Numbers {
                plies: best.plies + 1,
                ..Numbers::SUCCESS
            };
        }
        let disproof = children
            .iter()
            .fold(0, |sum, (_, child)| (sum + child.proof).min(ENDLESS - 1));
        let plies = children
            .iter()
            .map(|(_, child)| child.plies + 1)
            .max()
            .unwrap_or(0);
        Numbers {
            proof: best.disproof,
            disproof,
            plies,
        }
    }

    /// The moves to try, at least one; or the numbers of a position that is settled without any.
    fn moves(&mut self) -> Result<Vec<Cell>, Numbers> {
        let position = &*self.position;
        let (us, danger) = (position.to_move(), Danger::of(position));
        let (least_class, least_danger) = match self.attack {
            Attack::Vcf => (Class::Four, Danger::Five),
            Attack::Vct => (Class::Three, Danger::OpenFour),
        };
        let is_attacking = us == self.attacker;
        let is_threat = |cell| position.mix(cell, us).is_at_least(least_class);
        if let Some(win) = static_win(position).filter(|win| !is_attacking || is_threat(win.cell)) {
            return Err(Numbers {
                plies: win.plies,
                ..Numbers::SUCCESS
            });
        }
        // Leaves room to play out a static win.
        let is_too_deep = position.ply() + 8 > MAX_PLY;
        self.ran_too_deep |= is_too_deep;
        if is_too_deep || (!is_attacking && danger < least_danger) {
            return Err(if is_attacking {
                Numbers::FAILURE
            } else {
                Numbers::SUCCESS
            });
        }
        let mut cells: Vec<_> = match (is_attacking, self.attack) {
            _ if !is_attacking || danger == Danger::Five => {
                replies(position, danger).iter().collect()
            }
            (_, Attack::Vcf) => fours(position, us).iter().collect(),
            (_, Attack::Vct) => position
                .empty_cells()
                .iter()
                .filter(|&cell| is_threat(cell))
                .collect(),
        };
        cells.retain(|&cell| position.is_legal(cell));
        cells.sort_by_cached_key(|&cell| {
            std::cmp::Reverse(
                position
                    .shapes(cell, us)
                    .map(|shape| (shape as u32).pow(2))
                    .iter()
                    .sum::<u32>(),
            )
        });
        if cells.is_empty() {
            return Err(Numbers {
                plies: danger.plies().unwrap_or(0),
                ..Numbers::FAILURE
            });
        }
        Ok(cells)
    }

    fn winning_line(&mut self) -> Vec<Cell> {
        let (start, nodes) = (self.position.ply(), self.position.nodes());
        let mut line = Vec::new();
        while let Some(cell) = self.next_in_line() {
            line.push(cell);
            if self
                .position
                .mix(cell, self.position.to_move())
                .is(Class::Five)
            {
                break;
            }
            self.position.make(cell);
        }
        while self.position.ply() > start {
            self.position.undo();
        }
        self.position.set_nodes(nodes);
        line
    }

    fn next_in_line(&mut self) -> Option<Cell> {
        let cells = self.moves().unwrap_or_default();
        let position = &*self.position;
        if position.to_move() == self.attacker {
            let wins = cells
                .into_iter()
                .filter(|&cell| self.after(cell).disproof == 0);
            return wins
                .min_by_key(|&cell| self.after(cell).plies)
                .or_else(|| Some(static_win(position)?.cell));
        }
        // With nothing that holds, the defender does what looks natural.
        let hopeless = five_parries(position)
            .chain(position.cells(self.attacker, Class::Five).iter())
            .chain(position.cells(self.attacker, Class::OpenFour).iter())
            .chain(position.empty_cells().iter());
        let longest = cells.into_iter().max_by_key(|&cell| self.after(cell).plies);
        longest.or_else(|| hopeless.into_iter().find(|&cell| position.is_legal(cell)))
    }
}
