//! What a stone would make of each line through its cell, as tables built from the rule's win test.

mod combo;
mod generate;
mod key;
mod shape;
mod window;

use std::sync::OnceLock;

use crate::rules::{Rule, Side};
pub(crate) use combo::{Class, ComboTable, ShapeCombo};
use generate::{Half, Views};
pub(crate) use key::{Key, Slot, Slots};
pub(crate) use shape::{Rank, Shape, Shapes};
#[cfg(feature = "tools")]
pub(crate) use window::Arm;
pub(crate) use window::Windows;

/// One rule's tables.
pub(crate) struct Patterns {
    /// By key: Black's shape in the low four bits, White's in the high four.
    shapes: Box<[u8; Key::SPAN]>,
    views: [Views; 2],
    /// By side and half key: the part of that half which matters to the side.
    halves: [Vec<Half>; 2],
}

impl Patterns {
    /// Built on first use, in a few milliseconds.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    fn build(rule: Rule) -> Self {
        let black = Views::generate(rule, Side::Black);
        let white = match rule.has_fouls(Side::Black) {
            true => Views::generate(rule, Side::White),
            false => black.clone(),
        };
        let halves = Side::BOTH.map(|side| {
            let seen = |half| Half::seen_by(side, key::half_contents(half));
            (0..key::HALVES).map(seen).collect::<Vec<_>>()
        });
        let mut shapes: Box<[u8; Key::SPAN]> = bytemuck::zeroed_box();
        for before in 0..key::HALVES {
            for after in 0..key::HALVES {
                let shape = |views: &Views, halves: &[Half]| {
                    views.get([halves[after], halves[before]]).shape as u8
                };
                shapes[Key::from_halves(after, before).index()] =
                    shape(&black, &halves[0]) | shape(&white, &halves[1]) << 4;
            }
        }
        Self {
            shapes,
            views: [black, white],
            halves,
        }
    }

    /// Both sides' shapes, packed as [`Shapes`] keeps them.
    #[inline]
    pub fn pair(&self, key: Key) -> u8 {
        self.shapes[key.index()]
    }

    pub fn shape(&self, key: Key, side: Side) -> Shape {
        Shape::from_bits(self.pair(key) >> (4 * side.index()))
    }

    /// The slots where an opposing stone lowers the rank of `side`'s shape.
    pub fn spoilers(&self, key: Key, side: Side) -> Slots {
        let halves = key.halves().map(|half| self.halves[side.index()][half]);
        self.views[side.index()].get(halves).spoilers
    }

    /// The slots where a stone of `side` brings its shape to at least `rank`.
    pub fn upgrades(&self, key: Key, side: Side, rank: Rank) -> Slots {
        let reaches = |&slot: &Slot| self.shape(key.with(slot, side), side).rank() >= rank;
        key.empty_slots().filter(reaches).collect()
    }
}
