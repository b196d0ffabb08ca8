//! Hands out a node's moves, best guess first, and finds no more of them than are asked for.

use crate::eval::Evaluator;
use crate::position::{Cell, CellSet, Position};
use crate::tactics::{self, Danger};

/// A move under its score, so that the greatest number is the best move.
type Ranked = i32;

enum Stage {
    Remembered,
    Generate,
    Listed,
    Finished,
}

/// The lists of all the nodes on the path, one after another.
#[derive(Default)]
pub(super) struct MoveStack(Vec<Ranked>);

pub(super) struct Picker {
    danger: Danger,
    remembered: Option<Cell>,
    stage: Stage,
    /// This node's part of the stack.
    start: usize,
    end: usize,
}

/// The moves worth a look: the replies to a threat, or else the cells near the stones.
#[inline]
pub(super) fn candidates(position: &Position, danger: Danger) -> CellSet {
    match danger {
        Danger::None => position.near_stones(2, 3),
        _ => tactics::replies(position, danger),
    }
}

impl Picker {
    pub fn new(danger: Danger, remembered: Option<Cell>, stack: &MoveStack) -> Self {
        Self {
            danger,
            remembered,
            stage: Stage::Remembered,
            start: stack.0.len(),
            end: stack.0.len(),
        }
    }

    /// The next legal move. The far cells come last, and only if `is_lost`: a loss is proven only
    /// when every defence has been tried.
    pub fn next(
        &mut self,
        position: &Position,
        evaluator: &Evaluator,
        stack: &mut MoveStack,
        is_lost: bool,
    ) -> Option<Cell> {
        loop {
            let cell = match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::Generate;
                    self.remembered
                }
                Stage::Generate => {
                    self.list(
                        &candidates(position, self.danger),
                        position,
                        evaluator,
                        stack,
                    );
                    self.stage = Stage::Listed;
                    None
                }
                _ if self.end > self.start => self.take_best(stack),
                Stage::Listed if is_lost && self.danger == Danger::None => {
                    let far = position
                        .empty_cells()
                        .without(&candidates(position, self.danger));
                    self.list(&far, position, evaluator, stack);
                    self.stage = Stage::Finished;
                    None
                }
                _ => return None,
            };
            if let Some(cell) = cell.filter(|&cell| position.is_legal(cell)) {
                return Some(cell);
            }
        }
    }

    /// Gives this node's part of the stack back.
    pub fn finish(self, stack: &mut MoveStack) {
        stack.0.truncate(self.start);
    }

    fn list(
        &mut self,
        cells: &CellSet,
        position: &Position,
        evaluator: &Evaluator,
        stack: &mut MoveStack,
    ) {
        let score = evaluator.move_scorer(position);
        stack.0.truncate(self.start);
        stack.0.extend(
            cells
                .iter()
                .map(|cell| score(cell) * Cell::COUNT as i32 + cell.index() as i32),
        );
        self.end = stack.0.len();
    }

    fn take_best(&mut self, stack: &mut MoveStack) -> Option<Cell> {
        let list = &mut stack.0[self.start..self.end];
        let best = list.iter().copied().max()?;
        let place = list.iter().position(|&ranked| ranked == best)?;
        list[place] = list[list.len() - 1];
        self.end -= 1;
        Some(Cell::from_index(best as usize % Cell::COUNT))
            .filter(|&cell| Some(cell) != self.remembered)
    }
}
