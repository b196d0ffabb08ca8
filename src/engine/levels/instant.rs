//! The levels that look one move ahead. Each needs a position with a legal move.

use rand::RngExt;

use super::scorer::{self, five_blocks, legal, near, own};
use crate::engine::Random;
use crate::engine::board::pattern::{Class, Rank};
use crate::engine::board::{Cell, Position};
use crate::engine::tactics::{self, Danger};

const OVERLOOKS_A_FOUR: f64 = 0.1;
const OVERLOOKS_A_THREE: f64 = 1.0 / 3.0;
/// Scores within this share of the best count as a tie.
const BEGINNER_SLACK_PERCENT: i32 = 30;
const EASY_SLACK_PERCENT: i32 = 7;
const MEDIUM_SLACK_PERCENT: i32 = 3;

/// One of the best cells of the first list that has any.
fn first_choice<const COUNT: usize>(
    lists: [Vec<Cell>; COUNT],
    score: impl Fn(Cell) -> i32,
    slack_percent: i32,
    random: &mut Random,
) -> Cell {
    lists
        .into_iter()
        .find_map(|cells| scorer::pick(&cells, &score, slack_percent, random))
        .expect("the position has a legal move")
}

/// Open fours on one line. A double four is a fork, which these levels find only by its score.
fn own_open_fours(position: &Position) -> Vec<Cell> {
    let mut cells = own(position, Class::OpenFour);
    cells.retain(|&cell| {
        position
            .shapes(cell, position.to_move())
            .iter()
            .any(|shape| shape.rank() == Rank::OpenFour)
    });
    cells
}

pub(crate) fn beginner(position: &Position, random: &mut Random) -> Cell {
    let noticed = match Danger::of(position) {
        Danger::Five if random.random_bool(OVERLOOKS_A_FOUR) => Rank::OpenThree,
        Danger::OpenFour if random.random_bool(OVERLOOKS_A_THREE) => Rank::OpenThree,
        _ => Rank::Five,
    };
    let blocks = if noticed == Rank::Five {
        five_blocks(position)
    } else {
        Vec::new()
    };
    let score = |cell| scorer::score_noticing(position, cell, noticed);
    let lists = [
        own(position, Class::Five),
        blocks,
        own_open_fours(position),
        near(position),
    ];
    first_choice(lists, score, BEGINNER_SLACK_PERCENT, random)
}

pub(crate) fn easy(position: &Position, random: &mut Random) -> Cell {
    let lists = [
        own(position, Class::Five),
        five_blocks(position),
        own_open_fours(position),
        near(position),
    ];
    let score = |cell| scorer::score(position, cell);
    first_choice(lists, score, EASY_SLACK_PERCENT, random)
}

pub(crate) fn medium(position: &mut Position, random: &mut Random) -> Cell {
    let defences = defences(position);
    let position = &*position;
    let them = !position.to_move();
    let block = |class| {
        let mut cells = legal(position, position.cells(them, class));
        cells.retain(|&cell| !position.may_be_foul(cell, them));
        cells
    };
    let lists = [
        own(position, Class::Five),
        Vec::from_iter(tactics::static_win(position).map(|win| win.cell)),
        defences,
        // If no move stops all their fives or open fours, block one of them.
        block(Class::Five),
        own(position, Class::FourThree),
        block(Class::OpenFour),
        block(Class::FourThree),
        own(position, Class::DoubleThree),
        block(Class::DoubleThree),
        near(position),
    ];
    let score = |cell| scorer::crossing_score(position, cell);
    first_choice(lists, score, MEDIUM_SLACK_PERCENT, random)
}

/// When the opponent threatens a five or an open four: the moves that end the threat.
pub(super) fn defences(position: &mut Position) -> Vec<Cell> {
    match Danger::of(position) {
        Danger::Five => five_blocks(position),
        Danger::OpenFour => {
            let them = !position.to_move();
            let mut cells = legal(position, &tactics::replies(position, Danger::OpenFour));
            let is_gone = |position: &mut Position| {
                position
                    .cells(them, Class::OpenFour)
                    .iter()
                    .all(|cell| !position.is_legal(cell))
            };
            cells.retain(|&cell| position.after(cell, is_gone));
            cells
        }
        Danger::FourThree | Danger::None => Vec::new(),
    }
}
