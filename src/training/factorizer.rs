//! The feature factorizer: which rows learn together.
//!
//! Most windows and mixes are too rare to be learnt one by one. So each row is a sum of factors,
//! most of which it shares with similar rows. The engine sees only the sums.

use crate::engine::board::pattern::{Arm, Mix, Shape, Windows};
use crate::engine::nnue::features::{FIRST_MIX_ROW, colours};
use crate::rules::{Rule, Side};

/// What the rows that share a factor have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FactorKey {
    /// The row alone.
    Itself(usize),
    /// A window or a part of one: in every direction, or only in straight or slanted ones.
    Window(Part, Option<usize>, [Arm; 2]),
    /// Some of the shapes of an own or an opposing mix: for one colour, or for both.
    Shapes(usize, Option<usize>, Vec<u8>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// The cells up to this far from the centre.
    Within(usize),
    /// The cells up to the first stone of this side.
    ShortOf(Side),
}

/// Each row that is learnt, with the keys of its factors. The other rows stay zero: so a cell far from the
/// stones adds nothing, and one network serves every size of board.
pub(super) fn rows(rule: Rule) -> impl Iterator<Item = (usize, Vec<FactorKey>)> {
    let windows = (0..2).flat_map(|slant| {
        let numbered = (slant * Windows::COUNT..).zip(Windows::all());
        numbered
            .filter(|(_, arms)| arms.iter().flatten().any(Option::is_some))
            .map(move |(row, arms)| (row, of_window(row, slant, &arms)))
    });
    let mixes = (0..2 * colours(rule)).flat_map(move |table| {
        let colour = (colours(rule) > 1).then_some(table / 2);
        // A position with a five to be made is never evaluated.
        let matters = |shapes: &[Shape; 4]| {
            (Shape::Two..Shape::Five).contains(&shapes[0]) || shapes[..].contains(&Shape::Foul)
        };
        Mix::all()
            .filter(move |(_, shapes)| matters(shapes))
            .map(move |(mix, shapes)| {
                let row = FIRST_MIX_ROW + table * Mix::SPAN + mix.index();
                (row, of_mix(row, table % 2, colour, shapes))
            })
    });
    windows.chain(mixes)
}

fn of_window(row: usize, slant: usize, arms: &[Arm; 2]) -> Vec<FactorKey> {
    let parts = [
        (Part::Within(Windows::RADIUS), None),
        (Part::Within(3), None),
        (Part::Within(2), Some(slant)),
        (Part::ShortOf(Side::Black), Some(slant)),
        (Part::ShortOf(Side::White), Some(slant)),
    ];
    let shared = parts.map(|(part, slant)| {
        let mut arms = arms.clone().map(|arm| match part {
            Part::Within(radius) => arm.into_iter().take(radius).collect::<Arm>(),
            Part::ShortOf(side) => arm
                .into_iter()
                .take_while(|&cell| cell != Some(side))
                .collect(),
        });
        arms.sort_by_key(|arm| {
            arm.iter()
                .map(|cell| cell.map(Side::index))
                .collect::<Vec<_>>()
        });
        FactorKey::Window(part, slant, arms)
    });
    shared.into_iter().chain([FactorKey::Itself(row)]).collect()
}

fn of_mix(row: usize, owner: usize, colour: Option<usize>, shapes: [Shape; 4]) -> Vec<FactorKey> {
    let [first, second, third, fourth] = shapes.map(|shape| shape as u8);
    let mut keys = vec![FactorKey::Itself(row)];
    // The strongest shapes together, and each shape alone.
    let groups = [
        vec![first, second, third],
        vec![first, second],
        vec![first],
        vec![second],
        vec![third],
        vec![fourth],
    ];
    for group in groups {
        if colour.is_some() && group.len() < 3 {
            keys.push(FactorKey::Shapes(owner, colour, group.clone()));
        }
        keys.push(FactorKey::Shapes(owner, None, group));
    }
    keys
}
