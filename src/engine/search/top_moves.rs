//! The policy's best few moves, small enough to be cached. Most nodes need no others.

use crate::engine::board::Cell;
use crate::engine::nnue::network::POLICY_UNIT;

const CELL_BITS: u32 = Cell::COUNT.ilog2();
/// Scores are rounded to multiples of this, called grades.
const GRADE: i32 = POLICY_UNIT / 6;
const TOP_GRADE: i32 = (u16::MAX >> CELL_BITS) as i32;

/// A score in the high bits and a cell in the low, so that the greatest number is the best move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScoredMove(i32);

impl ScoredMove {
    #[inline]
    pub fn new(cell: Cell, score: i32) -> Self {
        Self(score << CELL_BITS | cell.index() as i32)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::from_index(self.0 as usize % Cell::COUNT)
    }

    #[inline]
    pub fn score(self) -> i32 {
        self.0 >> CELL_BITS
    }
}

/// Each is a grade from 1 up and a cell, the best first. Zeros fill a short list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TopPolicyMoves([u16; Self::COUNT]);

impl TopPolicyMoves {
    const COUNT: usize = 12;

    /// Reorders the moves.
    #[inline]
    pub fn among(moves: &mut [ScoredMove]) -> Self {
        let others = moves.len().saturating_sub(Self::COUNT);
        if others > 0 {
            moves.select_nth_unstable(others);
        }
        let moves = &mut moves[others..];
        moves.sort_unstable();
        let best = moves.last().map_or(0, |best| best.score());
        let mut packed = [0; _];
        for (slot, scored) in packed.iter_mut().zip(moves.iter().rev()) {
            let grade = TOP_GRADE - (best - scored.score() + GRADE / 2) / GRADE;
            *slot = ScoredMove::new(scored.cell(), grade.max(1)).0 as u16;
        }
        Self(packed)
    }

    #[inline]
    pub fn from_words(words: [u64; 3]) -> Self {
        Self(bytemuck::cast(words))
    }

    #[inline]
    pub fn to_words(self) -> [u64; 3] {
        bytemuck::cast(self.0)
    }

    /// Whether there may have been more moves.
    #[inline]
    pub fn is_full(self) -> bool {
        self.0[Self::COUNT - 1] != 0
    }

    /// Each move and its policy score, which is 0 for the best.
    #[inline]
    pub fn scored(self) -> impl Iterator<Item = (Cell, i32)> {
        let packed = self.0.into_iter().take_while(|&packed| packed != 0);
        packed.map(|packed| {
            let scored = ScoredMove(packed.into());
            (scored.cell(), (scored.score() - TOP_GRADE) * GRADE)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_moves(scores: impl IntoIterator<Item = i32>) -> TopPolicyMoves {
        let moves = scores.into_iter().enumerate();
        let moves = moves.map(|(index, score)| ScoredMove::new(Cell::from_index(index), score));
        TopPolicyMoves::among(&mut moves.collect::<Vec<_>>())
    }

    #[test]
    fn the_best_moves_keep_their_order_and_their_scores_to_half_a_grade() {
        let scores: Vec<_> = (0..1024)
            .map(|index| (index * 37 % 1024 - 1000) * 50)
            .collect();
        let kept = top_moves(scores.iter().copied());
        assert!(kept.is_full());
        assert_eq!(kept.scored().count(), 12);
        for (place, (cell, score)) in (0..).zip(kept.scored()) {
            assert_eq!(scores[cell.index()], (23 - place) * 50);
            assert!((score + 50 * place).abs() <= GRADE / 2);
        }
    }

    #[test]
    fn a_short_list_keeps_even_a_hopeless_move() {
        let kept = top_moves([-9000, 9000]);
        assert!(!kept.is_full());
        let cells: Vec<_> = kept.scored().map(|(cell, _)| cell.index()).collect();
        assert_eq!(cells, [1, 0]);
    }
}
