//! The feature factorizer: which rows learn together.
//!
//! Most windows and combos are too rare to be learnt one by one. So each row is a sum of factors,
//! most of which it shares with similar rows. The engine sees only the sums.

use crate::engine::board::pattern::{Arm, Shape, ShapeCombo, Windows};
use crate::engine::nnue::features::Variant;
use crate::rules::{Rule, Side};

/// What the rows that share a factor have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum FactorKey {
    /// The row alone.
    Itself(usize),
    /// A window or a part of one: in every direction, or only in straight or slanted ones.
    Window(Part, Option<usize>, [Arm; 2]),
    /// Some of the shapes of an own or an opposing combo: for one variant, or for all.
    Shapes(usize, Option<Variant>, Vec<u8>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// The cells up to this far from the centre.
    Within(usize),
    /// The cells up to the first stone of this side.
    ShortOf(Side),
}

impl FactorKey {
    /// Whether nearly every game has a row with this factor.
    pub fn is_common(&self) -> bool {
        match self {
            Self::Window(part, ..) => *part == Part::Within(2),
            Self::Shapes(_, variant, shapes) => variant.is_none() && shapes.len() == 1,
            Self::Itself(_) => false,
        }
    }
}

/// Each row that is learnt, with the keys of its factors. The other rows stay zero: so a cell far
/// from the stones adds nothing, and one network serves every size of board.
pub(super) fn rows(rules: &[Rule]) -> impl Iterator<Item = (usize, Vec<FactorKey>)> {
    let windows = (0..2).flat_map(|slant| {
        let numbered = (slant * Windows::COUNT..).zip(Windows::all());
        numbered
            .filter(|(_, arms)| arms.iter().flatten().any(Option::is_some))
            .map(move |(row, arms)| (row, of_window(row, slant, &arms)))
    });
    let is_shared = Variant::all(rules).count() > 1;
    let tables = Variant::all(rules).flat_map(|variant| [(variant, 0), (variant, 1)]);
    let combos = tables.flat_map(move |(variant, owner)| {
        // A position with a five to be made is never evaluated.
        let matters = |shapes: &[Shape; 4]| {
            (Shape::Two..Shape::Five).contains(&shapes[0]) || shapes[..].contains(&Shape::Foul)
        };
        ShapeCombo::all()
            .filter(move |(_, shapes)| matters(shapes))
            .map(move |(combo, shapes)| {
                let row = variant.combo_rows().start + owner * ShapeCombo::SPAN + combo.index();
                (
                    row,
                    of_combo(row, owner, is_shared.then_some(variant), shapes),
                )
            })
    });
    windows.chain(combos)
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

/// `variant` is given if the row learns beside those of other variants.
fn of_combo(
    row: usize,
    owner: usize,
    variant: Option<Variant>,
    shapes: [Shape; 4],
) -> Vec<FactorKey> {
    let [first, second, third, fourth] = shapes.map(|shape| shape as u8);
    let mut keys = vec![FactorKey::Itself(row)];
    if variant.is_some() {
        keys.push(FactorKey::Shapes(
            owner,
            None,
            vec![first, second, third, fourth],
        ));
    }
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
        if variant.is_some() && group.len() < 3 {
            keys.push(FactorKey::Shapes(owner, variant, group.clone()));
        }
        keys.push(FactorKey::Shapes(owner, None, group));
    }
    keys
}
