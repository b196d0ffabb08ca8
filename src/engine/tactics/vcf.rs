//! A quick search for a VCF (victory by continuous fours).
//!
//! It is sound but not complete: each four must build on the one before and on another line.

use super::replies::{five_parries, fours};
use super::wins::{Win, static_win};
use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, MAX_PLY, Position};

/// A win for the side to move, found before the position's node count reaches `node_limit`.
#[inline]
pub(crate) fn vcf(position: &mut Position, node_limit: u64) -> Option<Win> {
    vcf_within(position, node_limit, MAX_PLY + 1)
}

/// The same, with the five no later than this ply of the search.
#[inline]
pub(crate) fn vcf_within(position: &mut Position, node_limit: u64, last_ply: usize) -> Option<Win> {
    attack(
        position,
        None,
        VcfLimits {
            node_limit,
            last_ply,
        },
    )
}

/// Whether the side to move, which has no static win, can make a four.
#[inline]
pub(crate) fn can_start_vcf(position: &Position) -> bool {
    let us = position.to_move();
    position.has(us, Class::Four) || position.has(us, Class::FourThree)
}

#[derive(Clone, Copy)]
struct VcfLimits {
    node_limit: u64,
    last_ply: usize,
}

fn attack(position: &mut Position, previous: Option<Cell>, limits: VcfLimits) -> Option<Win> {
    if let Some(win) = static_win(position) {
        return Some(win).filter(|win| position.ply() + win.plies <= limits.last_ply);
    }
    let us = position.to_move();
    if position.ply() + 3 > limits.last_ply || !can_start_vcf(position) {
        return None;
    }
    if position.has(!us, Class::Five) {
        // The attack goes on only if the forced block is itself a four.
        return five_parries(position).find_map(|cell| {
            position
                .combo(cell, us)
                .is_at_least(Class::Four)
                .then(|| try_four(position, cell, limits))?
        });
    }
    let likeliest = *position.cells(us, Class::FourThree);
    let others = fours(position, us).without(&likeliest);
    likeliest.iter().chain(others.iter()).find_map(|cell| {
        let follows = previous.is_none_or(|previous| in_line(previous, cell));
        (follows && is_useful_four(position, cell)).then(|| try_four(position, cell, limits))?
    })
}

/// Whether both cells can be part of one five.
pub(crate) fn in_line(first: Cell, second: Cell) -> bool {
    let (first, second) = (first.point(), second.point());
    let (x, y) = (first.x.abs_diff(second.x), first.y.abs_diff(second.y));
    x.max(y) < 5 && (x == 0 || y == 0 || x == y)
}

/// Whether the four at `cell` does something besides forcing a block.
pub(crate) fn is_useful_four(position: &Position, cell: Cell) -> bool {
    let us = position.to_move();
    let lines = position
        .shapes(cell, us)
        .iter()
        .filter(|shape| shape.rank() >= Rank::OpenTwo)
        .count();
    // White's plain four wins in Renju when the block is a foul.
    lines > 1 || position.rule().has_fouls(!us)
}

fn try_four(position: &mut Position, cell: Cell, limits: VcfLimits) -> Option<Win> {
    if position.nodes() >= limits.node_limit || !position.is_legal(cell) {
        return None;
    }
    position.after(cell, |position| {
        let mut plies = 3;
        for parry in five_parries(position) {
            if position.nodes() >= limits.node_limit {
                return None;
            }
            if position.is_legal(parry) {
                let win = position.after(parry, |position| attack(position, Some(cell), limits))?;
                plies = plies.max(2 + win.plies);
            }
        }
        Some(Win { cell, plies })
    })
}
