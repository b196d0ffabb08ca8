//! Moves that have won in similar positions. Most defences, and every four that only delays, are
//! refuted the way that some other defence was.

use fxhash::FxHashMap;

use crate::engine::board::Cell;

/// The last attack and the last defence that were free choices, so neither a four nor its parry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct LastMoves {
    pub attack: Option<Cell>,
    pub defence: Option<Cell>,
}

#[derive(Default)]
pub(super) struct Hints(FxHashMap<LastMoves, Cell>);

impl Hints {
    pub fn note(&mut self, last_moves: LastMoves, win: Cell) {
        for key in keys(last_moves) {
            self.0.insert(key, win);
        }
    }

    /// What won after the same defence, and after any.
    pub fn get(&self, last_moves: LastMoves) -> [Option<Cell>; 2] {
        keys(last_moves).map(|key| self.0.get(&key).copied())
    }
}

fn keys(last_moves: LastMoves) -> [LastMoves; 2] {
    [
        last_moves,
        LastMoves {
            defence: None,
            ..last_moves
        },
    ]
}
