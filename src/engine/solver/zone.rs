//! Threat zones: the cells where a defending stone could upset a VCF. Against a stone anywhere
//! else, the same moves win.

use super::state::{Solver, VcfTable};
use super::vcf::known_vcf;
use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::tactics::{five_parries, fours};
use crate::rules::{DIRECTIONS, Side};

impl Solver<'_> {
    /// At the defender's turn, once [`Solver::threat`] has found a win.
    pub(super) fn zone(&mut self) -> CellSet {
        let mut cells = CellSet::default();
        if !self.after_pass(|solver| gather(&mut solver.position, &solver.tables.vcfs, &mut cells))
        {
            return *self.position.empty_cells();
        }
        cells &= self.position.empty_cells();
        cells
    }
}

/// Adds the cells that the VCF needs.
/// False if the win depends on whether a move is a foul, which a stone anywhere may change.
fn gather(position: &mut Position, vcfs: &VcfTable, cells: &mut CellSet) -> bool {
    let attacker = position.to_move();
    let cell = known_vcf(position, vcfs).expect("a VCF has been found");
    cells.insert(cell);
    if position.combo(cell, attacker).is(Class::Five) {
        for direction in fives(position, cell, attacker) {
            cells.extend(position.line(cell, direction).spoilers(attacker));
        }
        return true;
    }
    // A stone there would be a four by now, and would have to be answered.
    *cells |= &fours(position, !attacker);
    *cells |= position.cells(!attacker, Class::Foul);
    !position.may_be_foul(cell, attacker)
        && position.after(cell, |position| {
            for five in position.cells(attacker, Class::Five).iter() {
                cells.insert(five);
                if position.rule().is_caro() {
                    cells.extend(row_ends(position, five, attacker));
                }
            }
            five_parries(position).all(|parry| {
                position.is_legal(parry)
                    && position.after(parry, |position| gather(position, vcfs, cells))
            })
        })
}

/// The directions in which `side` makes five at `cell`.
fn fives(position: &Position, cell: Cell, side: Side) -> impl Iterator<Item = usize> {
    let shapes = position.shapes(cell, side);
    (0..4).filter(move |&direction| shapes[direction].rank() == Rank::Five)
}

/// The cells just past those fives. In Caro, a stone on one makes a parry of the other.
fn row_ends(position: &Position, cell: Cell, side: Side) -> impl Iterator<Item = Cell> {
    let ways = fives(position, cell, side).flat_map(|direction| [(direction, -1), (direction, 1)]);
    ways.filter_map(move |(direction, sign)| {
        let points = (1..).map(|steps| cell.point().step(DIRECTIONS[direction], sign * steps));
        let on_board = points.take_while(|&point| position.size().contains(point));
        on_board
            .map(Cell::from)
            .find(|&end| !position.stones(side).contains(end))
    })
}
