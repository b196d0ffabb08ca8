//! Staged move generation: the transposition table's move, then the rest by policy and history.

use super::history::{History, HistoryKey};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::tactics::{self, Danger};

/// A score in the high bits and a cell in the low, so that the greatest number is the best move.
type Ranked = i32;
const CELLS: Ranked = Cell::COUNT as Ranked;

/// What one thread orders its moves by.
pub(super) struct Ordering<'a> {
    pub evaluator: Evaluator<'a>,
    pub history: History,
    /// The lists of all the nodes on the path, one after another.
    lists: Vec<Ranked>,
}

impl<'a> Ordering<'a> {
    pub fn new(weights: &'a Weights, position: &Position) -> Self {
        Self {
            evaluator: Evaluator::new(weights, position),
            history: History::new(),
            lists: Vec::new(),
        }
    }
}

enum Stage {
    TtMove,
    Near,
    Far,
    Finished,
}

pub(super) struct Picker {
    danger: Danger,
    tt_move: Option<Cell>,
    /// What comes when the list runs out.
    stage: Stage,
    best_score: Option<i32>,
    /// Where this node's list begins.
    start: usize,
}

/// The moves worth a look: the replies to a threat, or else the cells near the stones.
#[inline]
pub(crate) fn candidates(position: &Position, danger: Danger) -> CellSet {
    match danger {
        Danger::None => position.near_stones::<true>(),
        _ => tactics::replies(position, danger),
    }
}

impl Picker {
    pub fn new(danger: Danger, tt_move: Option<Cell>, ordering: &Ordering) -> Self {
        Self {
            danger,
            tt_move,
            stage: Stage::TtMove,
            best_score: None,
            start: ordering.lists.len(),
        }
    }

    /// The next legal move, and how far its score is below the best. The far cells come only if
    /// `is_lost`: a loss is proven only when every defence has been tried.
    #[inline]
    pub fn next(
        &mut self,
        position: &Position,
        ordering: &mut Ordering,
        is_lost: bool,
    ) -> Option<(Cell, i32)> {
        loop {
            let mut pick = None;
            match self.stage {
                _ if ordering.lists.len() > self.start => {
                    pick = self.take_best(&mut ordering.lists)
                }
                Stage::TtMove => {
                    (self.stage, pick) = (Stage::Near, self.tt_move.map(|cell| (cell, 0)))
                }
                Stage::Near => {
                    self.list(&candidates(position, self.danger), position, ordering);
                    self.stage = Stage::Far;
                }
                Stage::Far if is_lost && self.danger == Danger::None => {
                    self.list(
                        &position
                            .empty_cells()
                            .without(&candidates(position, self.danger)),
                        position,
                        ordering,
                    );
                    self.stage = Stage::Finished;
                }
                Stage::Far | Stage::Finished => return None,
            }
            if pick.is_some_and(|(cell, _)| position.is_legal(cell)) {
                return pick;
            }
        }
    }

    /// Drops the moves that were not asked for.
    pub fn finish(self, ordering: &mut Ordering) {
        ordering.lists.truncate(self.start);
    }

    fn list(&self, cells: &CellSet, position: &Position, ordering: &mut Ordering) {
        let Ordering {
            evaluator,
            history,
            lists,
        } = ordering;
        let key = HistoryKey::of(position);
        evaluator.score_moves(position, self.danger, cells, |cell, score| {
            let score = score + history.bonus(key, cell);
            lists.push(score * CELLS + cell.index() as Ranked);
        });
    }

    /// Few moves are ever taken, so picking each out is cheaper than sorting.
    fn take_best(&mut self, lists: &mut Vec<Ranked>) -> Option<(Cell, i32)> {
        let list = &lists[self.start..];
        let best = list
            .iter()
            .fold(Ranked::MIN, |best, &ranked| best.max(ranked));
        lists.swap_remove(self.start + list.iter().position(|&ranked| ranked == best)?);
        let (score, cell) = (
            best.div_euclid(CELLS),
            Cell::from_index(best.rem_euclid(CELLS) as usize),
        );
        let shortfall = *self.best_score.get_or_insert(score) - score;
        (Some(cell) != self.tt_move).then_some((cell, shortfall))
    }
}
