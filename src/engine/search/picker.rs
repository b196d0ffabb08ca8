//! Staged move generation: the transposition table's move, then the rest by policy and history.

use super::favourites::{Favourites, Ranked};
use super::history::History;
use super::memory::Memory;
use crate::engine::board::{Cell, CellSet, Position};
use crate::engine::nnue::{Evaluator, Weights};
use crate::engine::tactics::{self, Danger};

/// What one thread orders its moves by.
pub(super) struct Ordering<'a> {
    pub evaluator: Evaluator<'a>,
    pub history: History,
    memory: &'a Memory,
    /// The lists of all the nodes on the path, one after another, each with its best move last.
    lists: Vec<Ranked>,
}

impl<'a> Ordering<'a> {
    pub fn new(weights: &'a Weights, memory: &'a Memory, position: &Position) -> Self {
        Self {
            evaluator: Evaluator::new(weights, position),
            history: History::new(),
            memory,
            lists: Vec::new(),
        }
    }

    #[inline]
    fn favourites(&mut self, position: &Position, danger: Danger) -> Favourites {
        if let Some(favourites) = self.memory.cache.favourites(position.hash()) {
            return favourites;
        }
        let start = self.lists.len();
        self.score(&candidates(position, danger), position, danger);
        let favourites = Favourites::among(&mut self.lists[start..]);
        self.lists.truncate(start);
        (self.memory.cache).note_favourites(position.hash(), favourites);
        favourites
    }

    fn score(&mut self, cells: &CellSet, position: &Position, danger: Danger) {
        let take = |cell, score| self.lists.push(Ranked::new(cell, score));
        self.evaluator.score_moves(position, danger, cells, take);
    }

    /// Adds the history to the last list, and sorts it.
    #[inline]
    fn sort(&mut self, start: usize, position: &Position) {
        let list = &mut self.lists[start..];
        for ranked in &mut *list {
            let cell = ranked.cell();
            *ranked = Ranked::new(cell, ranked.score() + self.history.bonus(position, cell));
        }
        list.sort_unstable();
    }
}

enum Stage {
    TtMove,
    Favourites,
    Near,
    Far,
    Finished,
}

pub(super) struct Picker {
    danger: Danger,
    tt_move: Option<Cell>,
    favourites: Favourites,
    /// What comes when the list runs out.
    stage: Stage,
    best_score: i32,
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
            favourites: Favourites::default(),
            stage: Stage::TtMove,
            best_score: 0,
            start: ordering.lists.len(),
        }
    }

    /// The next legal move, and how far its score is below the best. All come only if `is_lost`:
    /// a loss is proven only when every defence has been tried.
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
                _ if ordering.lists.len() > self.start => pick = self.take_best(position, ordering),
                Stage::TtMove => {
                    (self.stage, pick) = (Stage::Favourites, self.tt_move.map(|cell| (cell, 0)));
                }
                Stage::Favourites => self.list_favourites(position, ordering),
                Stage::Near if is_lost || self.favourites.is_full() => {
                    self.list_near(position, ordering);
                }
                Stage::Far if is_lost && self.danger == Danger::None => {
                    let near = candidates(position, self.danger);
                    self.list(position.empty_cells().without(&near), position, ordering);
                    self.stage = Stage::Finished;
                }
                Stage::Near | Stage::Far | Stage::Finished => return None,
            }
            if pick.is_some_and(|(cell, _)| position.is_empty(cell) && position.is_legal(cell)) {
                return pick;
            }
        }
    }

    /// Drops the moves that were not asked for.
    pub fn finish(self, ordering: &mut Ordering) {
        ordering.lists.truncate(self.start);
    }

    #[inline]
    fn list_favourites(&mut self, position: &Position, ordering: &mut Ordering) {
        self.favourites = ordering.favourites(position, self.danger);
        let ranked = |(cell, score)| Ranked::new(cell, score);
        ordering.lists.extend(self.favourites.scored().map(ranked));
        ordering.sort(self.start, position);
        self.note_best_score(ordering);
        self.stage = Stage::Near;
    }

    /// The favourites are scored again, since the shortfalls count from them.
    fn list_near(&mut self, position: &Position, ordering: &mut Ordering) {
        let near = candidates(position, self.danger);
        let favourites = self.favourites.scored().map(|(cell, _)| cell).collect();
        self.stage = Stage::Far;
        if near.without(&favourites).is_empty() {
            return;
        }
        self.list(near, position, ordering);
        self.note_best_score(ordering);
        let is_given = |ranked: &mut Ranked| favourites.contains(ranked.cell());
        (ordering.lists.extract_if(self.start.., is_given)).for_each(drop);
    }

    fn list(&self, cells: CellSet, position: &Position, ordering: &mut Ordering) {
        ordering.score(&cells, position, self.danger);
        ordering.sort(self.start, position);
    }

    #[inline]
    fn note_best_score(&mut self, ordering: &Ordering) {
        self.best_score = ordering.lists.last().map_or(0, |best| best.score());
    }

    #[inline]
    fn take_best(&self, position: &Position, ordering: &mut Ordering) -> Option<(Cell, i32)> {
        let best = ordering.lists.pop()?;
        if let Some(next) = ordering.lists[self.start..].last() {
            ordering.memory.prefetch(position.hash_after(next.cell()));
        }
        let shortfall = self.best_score - best.score();
        (Some(best.cell()) != self.tt_move).then_some((best.cell(), shortfall))
    }
}
