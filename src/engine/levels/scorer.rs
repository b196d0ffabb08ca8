//! The one-move score of a cell: what it builds, plus what it takes from the opponent.

use rand::seq::IndexedRandom;

use crate::engine::Random;
use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::order::sort_by_int;
use crate::engine::tactics;
use crate::rules::Side;

fn worth(rank: Rank) -> i32 {
    match rank {
        Rank::Dead | Rank::Foul => 0,
        Rank::One => 1,
        Rank::OpenOne => 4,
        Rank::Two => 10,
        Rank::OpenTwo => 40,
        Rank::Three => 50,
        Rank::OpenThree => 200,
        Rank::Four => 220,
        Rank::OpenFour => 2_000,
        Rank::Five => 20_000,
    }
}

/// The opponent's shapes weigh a tenth more, and those above `noticed` are not seen at all.
pub(super) fn score_noticing(position: &Position, cell: Cell, noticed: Rank) -> i32 {
    let sum = |side: Side, noticed| -> i32 {
        let ranks = position
            .shapes(cell, side)
            .into_iter()
            .map(|shape| shape.rank());
        ranks.filter(|&rank| rank <= noticed).map(worth).sum()
    };
    10 * sum(position.to_move(), Rank::Five) + 11 * sum(!position.to_move(), noticed)
}

pub(super) fn score(position: &Position, cell: Cell) -> i32 {
    score_noticing(position, cell, Rank::Five)
}

/// `medium`'s score. It looks for lines that cross, which is what forks grow from, thinks less of
/// a lone three or four, which only draws a block, and builds more than it takes away.
pub(super) fn crossing_score(position: &Position, cell: Cell) -> i32 {
    let sum = |side: Side| {
        let mut worths = position.shapes(cell, side).map(|shape| match shape.rank() {
            Rank::OpenThree => 100,
            Rank::Four => 90,
            Rank::Three => 35,
            rank => worth(rank),
        });
        worths.sort_unstable();
        let [_, third, second, best] = worths;
        worths.iter().sum::<i32>() + best.min(100) * (second + third) / 25
    };
    10 * sum(position.to_move()) + 6 * sum(!position.to_move())
}

pub(super) fn legal(position: &Position, cells: &CellSet) -> Vec<Cell> {
    cells
        .iter()
        .filter(|&cell| position.is_legal(cell))
        .collect()
}

/// The legal cells within two steps of a stone; failing that, the centre or any legal cell.
pub(super) fn near(position: &Position) -> Vec<Cell> {
    let mut cells = legal(position, &position.near_stones::<false>());
    if cells.is_empty() {
        cells = legal(position, position.empty_cells());
        let centre = position.size().centre().into();
        if cells.contains(&centre) {
            return vec![centre];
        }
    }
    cells
}

/// The legal cells where the side to move makes this class of threat.
pub(super) fn own(position: &Position, class: Class) -> Vec<Cell> {
    legal(position, position.cells(position.to_move(), class))
}

/// The legal cells that stop every five of the opponent's; empty too when it has none.
pub(super) fn five_blocks(position: &Position) -> Vec<Cell> {
    tactics::five_parries(position)
        .filter(|&cell| position.is_legal(cell))
        .collect()
}

/// The best `count` of `cells`, best first.
pub(super) fn best_of(position: &Position, mut cells: Vec<Cell>, count: usize) -> Vec<Cell> {
    sort_by_int(&mut cells, |&cell| -i64::from(score(position, cell)));
    cells.truncate(count);
    cells
}

/// Any of the cells that score within `slack_percent` of the best.
pub(super) fn pick(
    cells: &[Cell],
    score: impl Fn(Cell) -> i32,
    slack_percent: i32,
    random: &mut Random,
) -> Option<Cell> {
    let best = cells.iter().map(|&cell| score(cell)).max()?;
    let good: Vec<_> = cells
        .iter()
        .filter(|&&cell| 100 * score(cell) >= (100 - slack_percent) * best)
        .collect();
    good.choose(random).map(|&&cell| cell)
}
