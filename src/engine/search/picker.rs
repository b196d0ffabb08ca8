//! Staged move generation: the transposition table's move, then the rest by policy and history.

use super::history::History;
use super::memory::SearchMemory;
use super::top_moves::{ScoredMove, TopPolicyMoves};
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::tactics::{self, Danger};

/// What one thread orders its moves by.
pub(super) struct MoveOrdering<'a> {
    pub evaluator: Evaluator<'a>,
    pub history: History,
    memory: &'a SearchMemory,
    /// The lists of all the nodes on the path, one after another, each with its best move last.
    lists: Vec<ScoredMove>,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(weights: &'a Weights, memory: &'a SearchMemory, position: &Position) -> Self {
        Self {
            evaluator: Evaluator::new(weights, position),
            history: memory.history.clone(),
            memory,
            lists: Vec::new(),
        }
    }

    #[inline]
    fn top_moves(&mut self, position: &Position, danger: Danger) -> TopPolicyMoves {
        if let Some(top_moves) = self.memory.cache.top_moves(position.hash()) {
            return top_moves;
        }
        let start = self.lists.len();
        self.score(&candidates(position, danger), position, danger);
        let top_moves = TopPolicyMoves::among(&mut self.lists[start..]);
        self.lists.truncate(start);
        (self.memory.cache).store_top_moves(position.hash(), top_moves);
        top_moves
    }

    fn score(&mut self, cells: &CellSet, position: &Position, danger: Danger) {
        let take = |cell, score| self.lists.push(ScoredMove::new(cell, score));
        self.evaluator.score_moves(position, danger, cells, take);
    }

    /// Adds the history to the last list, and sorts it.
    #[inline]
    fn sort(&mut self, start: usize, position: &Position) {
        let list = &mut self.lists[start..];
        for scored in &mut *list {
            let cell = scored.cell();
            *scored = ScoredMove::new(cell, scored.score() + self.history.bonus(position, cell));
        }
        list.sort_unstable();
    }
}

enum PickerStage {
    TtMove,
    TopMoves,
    Near,
    Far,
    Finished,
}

pub(super) struct MovePicker {
    danger: Danger,
    tt_move: Option<Cell>,
    top_moves: TopPolicyMoves,
    /// What comes when the list runs out.
    stage: PickerStage,
    best_score: i32,
    /// Where this node's list begins.
    start: usize,
}

/// The moves worth searching: the replies to a threat, or else the cells near the stones.
#[inline]
pub(crate) fn candidates(position: &Position, danger: Danger) -> CellSet {
    match danger {
        Danger::None => position.near_stones::<true>(),
        _ => tactics::replies(position, danger),
    }
}

impl MovePicker {
    pub fn new(danger: Danger, tt_move: Option<Cell>, ordering: &MoveOrdering) -> Self {
        Self {
            danger,
            tt_move,
            top_moves: TopPolicyMoves::default(),
            stage: PickerStage::TtMove,
            best_score: 0,
            start: ordering.lists.len(),
        }
    }

    /// The next legal move, and how far its score is below the best. The moves far from the stones
    /// come only if `is_lost`, since a loss is proven only when every defence has been tried.
    #[inline]
    pub fn next(
        &mut self,
        position: &Position,
        ordering: &mut MoveOrdering,
        is_lost: bool,
    ) -> Option<(Cell, i32)> {
        loop {
            let mut pick = None;
            match self.stage {
                _ if ordering.lists.len() > self.start => pick = self.take_best(position, ordering),
                PickerStage::TtMove => {
                    (self.stage, pick) =
                        (PickerStage::TopMoves, self.tt_move.map(|cell| (cell, 0)));
                }
                PickerStage::TopMoves => self.list_top_moves(position, ordering),
                PickerStage::Near if is_lost || self.top_moves.is_full() => {
                    self.list_near(position, ordering);
                }
                PickerStage::Far if is_lost && self.danger == Danger::None => {
                    let near = candidates(position, self.danger);
                    self.list(position.empty_cells().without(&near), position, ordering);
                    self.stage = PickerStage::Finished;
                }
                PickerStage::Near | PickerStage::Far | PickerStage::Finished => return None,
            }
            if pick.is_some_and(|(cell, _)| position.is_empty(cell) && position.is_legal(cell)) {
                return pick;
            }
        }
    }

    /// Drops the moves that were not asked for.
    pub fn finish(self, ordering: &mut MoveOrdering) {
        ordering.lists.truncate(self.start);
    }

    #[inline]
    fn list_top_moves(&mut self, position: &Position, ordering: &mut MoveOrdering) {
        self.top_moves = ordering.top_moves(position, self.danger);
        let scored = |(cell, score)| ScoredMove::new(cell, score);
        ordering.lists.extend(self.top_moves.scored().map(scored));
        ordering.sort(self.start, position);
        self.note_best_score(ordering);
        self.stage = PickerStage::Near;
    }

    /// The top moves are scored again, since the policy gaps count from the best of them.
    fn list_near(&mut self, position: &Position, ordering: &mut MoveOrdering) {
        let near = candidates(position, self.danger);
        let top_moves = self.top_moves.scored().map(|(cell, _)| cell).collect();
        self.stage = PickerStage::Far;
        if near.without(&top_moves).is_empty() {
            return;
        }
        self.list(near, position, ordering);
        self.note_best_score(ordering);
        let was_tried = |scored: &mut ScoredMove| top_moves.contains(scored.cell());
        (ordering.lists.extract_if(self.start.., was_tried)).for_each(drop);
    }

    fn list(&self, cells: CellSet, position: &Position, ordering: &mut MoveOrdering) {
        ordering.score(&cells, position, self.danger);
        ordering.sort(self.start, position);
    }

    #[inline]
    fn note_best_score(&mut self, ordering: &MoveOrdering) {
        self.best_score = ordering.lists.last().map_or(0, |best| best.score());
    }

    #[inline]
    fn take_best(&self, position: &Position, ordering: &mut MoveOrdering) -> Option<(Cell, i32)> {
        let best = ordering.lists.pop()?;
        if let Some(next) = ordering.lists[self.start..].last() {
            ordering.memory.prefetch(position.hash_after(next.cell()));
        }
        let policy_gap = self.best_score - best.score();
        (Some(best.cell()) != self.tt_move).then_some((best.cell(), policy_gap))
    }
}
