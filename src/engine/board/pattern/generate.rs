//! Shapes and their spoilers, derived from nothing but [`Rule::wins`].
//!
//! No five through the centre passes an opposing stone, so each side sees half a segment only up
//! to the first one. That leaves 94 x 94 views to classify, instead of 364 x 364 segments.

use super::key::{RADIUS, Slot, Slots};
use super::shape::{Rank, Shape};
use crate::rules::{Rule, Side};

/// Half a segment as one side sees it.
#[derive(Clone, Copy)]
pub(super) struct Half {
    /// A bit for each own stone, nearest first, and a marker bit just past the last usable cell.
    bits: u8,
    /// Whether an opposing stone stands at the marker, rather than a wall or the segment's end.
    blocked: bool,
}

impl Half {
    const SPAN: usize = 2 << (RADIUS + 1);

    pub fn seen_by(side: Side, cells: impl Iterator<Item = Option<Side>>) -> Self {
        let (mut own, mut marker) = (0, 1);
        for cell in cells {
            if cell == Some(!side) {
                return Self {
                    bits: own | marker,
                    blocked: true,
                };
            }
            own |= if cell.is_some() { marker } else { 0 };
            marker <<= 1;
        }
        Self {
            bits: own | marker,
            blocked: false,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let open = (1..2 << RADIUS).map(|bits| Self {
            bits,
            blocked: false,
        });
        open.chain((1..1 << RADIUS).map(|bits| Self {
            bits,
            blocked: true,
        }))
    }

    fn index(self) -> usize {
        usize::from(self.bits) * 2 + usize::from(self.blocked)
    }

    fn length(self) -> usize {
        self.bits.ilog2() as usize
    }

    /// The own stones that join the centre.
    fn run(self) -> usize {
        self.length().min(self.bits.trailing_ones() as usize)
    }

    fn with_own(self, cell: usize) -> Self {
        Self {
            bits: self.bits | 1 << cell,
            ..self
        }
    }

    fn with_opposing(self, cell: usize) -> Self {
        Self {
            bits: (self.bits % (1 << cell)) | (1 << cell),
            blocked: true,
        }
    }
}

/// The half after the centre, then the half before it.
type View = [Half; 2];

fn index(view: View) -> usize {
    view[0].index() + view[1].index() * Half::SPAN
}

#[derive(Clone, Copy)]
pub(super) struct ViewShape {
    pub shape: Shape,
    /// The slots where an opposing stone lowers the rank of the shape.
    pub spoilers: Slots,
}

/// Every view's shape, for one side under one rule.
#[derive(Clone)]
pub(super) struct Views(Vec<ViewShape>);

impl Views {
    pub fn generate(rule: Rule, side: Side) -> Self {
        let dead = ViewShape {
            shape: Shape::Dead,
            spoilers: Slots::default(),
        };
        let mut views = Self(vec![dead; Half::SPAN * Half::SPAN]);
        // Any new stone leaves fewer empty cells, so in this order what a view needs comes before it.
        let mut halves: Vec<_> = Half::all().collect();
        halves.sort_by_key(|half| half.length() + 1 - half.bits.count_ones() as usize);
        for &before in &halves {
            for &after in &halves {
                views.0[index([after, before])] = views.classify([after, before], rule, side);
            }
        }
        views
    }

    #[inline]
    pub fn get(&self, view: View) -> ViewShape {
        self.0[index(view)]
    }

    fn classify(&self, view: View, rule: Rule, side: Side) -> ViewShape {
        // By rank: how many own stones lead to it. By slot: the rank that an opposing stone leaves.
        let mut ways = [0; Rank::Five as usize + 1];
        let mut spoiled = [None; 2 * RADIUS];
        for (half, seen) in view.into_iter().enumerate() {
            for cell in (0..seen.length()).filter(|cell| seen.bits & 1 << cell == 0) {
                let rank_with = |changed| {
                    let mut view = view;
                    view[half] = changed;
                    self.get(view).shape.rank()
                };
                ways[rank_with(seen.with_own(cell)) as usize] += 1;
                let slot = Slot::new(half, cell);
                spoiled[slot.index()] = Some((slot, rank_with(seen.with_opposing(cell))));
            }
        }
        let spoilers = |rank| {
            spoiled
                .iter()
                .flatten()
                .filter(move |(_, left)| *left < rank)
                .map(|&(slot, _)| slot)
        };

        let length = 1 + view[0].run() + view[1].run();
        let blocked = view
            .iter()
            .all(|half| half.blocked && half.run() == half.length());
        let five_points = ways[Rank::Five as usize];
        let shape = if rule.wins(side, length, blocked) {
            Shape::Five
        } else if rule.has_fouls(side) && (length > 5 || (five_points > 1 && length != 4)) {
            Shape::Foul
        } else if five_points > 0 {
            match spoilers(Rank::Four).count() {
                0 => Shape::OpenFour,
                1 => Shape::Four,
                _ => Shape::LooseFour,
            }
        } else {
            lesser_shape(|rank| ways[rank as usize])
        };
        ViewShape {
            shape,
            spoilers: spoilers(shape.rank()).collect(),
        }
    }
}

/// A shape below a four, from the number of `ways` in which one more stone reaches each rank.
///
/// Its rank is the one that is a move short of the best of those. A line that lacks N stones can
/// be raised on any of those N cells, and each way beyond them is one grade more:
///
/// ```text
/// O . X X X . .    lacks 1 stone of an open four, 1 way:     OpenThree
/// . . X X X . .    lacks 1 stone of an open four, 2 ways:    WideOpenThree
/// ```
fn lesser_shape(ways: impl Fn(Rank) -> u8) -> Shape {
    let raised = |rank: Rank| Some((rank, ways(rank.raised()?))).filter(|&(_, ways)| ways > 0);
    let ranks = Shape::ALL.map(Shape::rank);
    let Some((rank, ways)) = ranks.into_iter().rev().find_map(raised) else {
        return Shape::Dead;
    };
    let grades = Shape::ALL.into_iter().filter(|shape| shape.rank() == rank);
    let spare_ways = ways.saturating_sub(rank.stones_lacking());
    grades
        .take(1 + usize::from(spare_ways))
        .last()
        .unwrap_or(Shape::Dead)
}
