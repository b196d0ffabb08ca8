//! Moves that have won in similar positions. Most defences, and every four that only delays, are
//! refuted the way that some other defence was.

use fxhash::FxHashMap;

use crate::engine::board::Cell;

/// The last attack and the last defence that were free choices, so neither a four nor its parry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Context {
    pub attack: Option<Cell>,
    pub defence: Option<Cell>,
}

#[derive(Default)]
pub(super) struct Hints(FxHashMap<Context, Cell>);

impl Hints {
    pub fn note(&mut self, context: Context, win: Cell) {
        for key in keys(context) {
            self.0.insert(key, win);
        }
    }

    /// What won after the same defence, and after any.
    pub fn get(&self, context: Context) -> [Option<Cell>; 2] {
        keys(context).map(|key| self.0.get(&key).copied())
    }
}

fn keys(context: Context) -> [Context; 2] {
    [
        context,
        Context {
            defence: None,
            ..context
        },
    ]
}
