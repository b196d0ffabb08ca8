//! The review that a study holds, and its engines' own scores.

use serde::Serialize;

use super::board::{ByMark, ChanceView, MoveView};
use super::position::PositionQuery;
use crate::formats::tree::{GameTree, Glyph, NodeId, Step};
use crate::rules::{Game, Mark, Score};
use crate::study::puzzle::PuzzleTask;
use crate::study::{Judgement, Review, ReviewedMove};

/// For each move: at first, and each time that the review is made deeper.
pub(super) const REVIEW_NODES: [u64; 3] = [20_000, 100_000, 500_000];

/// `chances` has X's winning chance at each ply, in percent. `nodes` is for each move, and
/// `deeperNodes` is what a deeper review would search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ReviewView {
    chances: Vec<f64>,
    remarks: Vec<RemarkView>,
    nodes: Option<u64>,
    deeper_nodes: Option<u64>,
}

/// A faulty move. `line` begins with the better move, and `reply` follows the one played.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RemarkView {
    node: usize,
    number: usize,
    played: MoveView,
    judgement: Judgement,
    glyph: Glyph,
    before: ChanceView,
    after: ChanceView,
    line: Vec<MoveView>,
    reply: Vec<MoveView>,
    puzzle: Option<PuzzleView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleView {
    position: PositionQuery,
    task: PuzzleTask,
}

impl ReviewView {
    pub fn new(review: &Review, tree: &GameTree, game: &Game) -> Self {
        let (moves, first_mark) = (tree.move_nodes(tree.main_end()), tree.facts.first_mark);
        let remark = |(reviewed, judgement): (&ReviewedMove, Judgement)| RemarkView {
            node: moves[reviewed.number - 1].index(),
            number: reviewed.number,
            played: MoveView {
                point: reviewed.played,
                mark: first_mark.of(reviewed.side),
            },
            judgement,
            glyph: judgement.glyph(),
            before: reviewed.before.into(),
            after: reviewed.after.into(),
            line: MoveView::line(&reviewed.line, first_mark.of(reviewed.side)),
            reply: MoveView::line(&reviewed.reply, first_mark.of(!reviewed.side)),
            puzzle: PuzzleTask::of(reviewed, judgement).map(|task| PuzzleView {
                position: PositionQuery::of(&game.rewound_to(reviewed.number - 1), first_mark),
                task,
            }),
        };
        let for_x = |it: &ReviewedMove, score| percent_for_x(first_mark.of(it.side), score);
        let start = review.moves.first().map(|first| for_x(first, first.before));
        let later = review.moves.iter().map(|next| for_x(next, next.after));
        let nodes = tree.facts.review_nodes;
        Self {
            chances: start.into_iter().chain(later).collect(),
            remarks: review.judgements().map(remark).collect(),
            nodes,
            deeper_nodes: REVIEW_NODES.into_iter().find(|&more| Some(more) > nodes),
        }
    }
}

/// For the engine that played each mark: after each of its moves, the ply and X's winning chance.
pub(super) fn engine_curves(tree: &GameTree) -> ByMark<Vec<(usize, f64)>> {
    ByMark::new(|mark| {
        let side = tree.facts.first_mark.owner_of(mark);
        let chance = |(ply, node): (usize, NodeId)| {
            let score = tree[node].notes().evaluation.as_ref()?.score?;
            let is_own = matches!(tree[node].step, Step::Move(mover, _) if mover == side);
            is_own.then(|| (ply, percent_for_x(mark, score)))
        };
        let nodes = tree.move_nodes(tree.main_end());
        (1..).zip(nodes).filter_map(chance).collect()
    })
}

/// `score` is for `mark`.
fn percent_for_x(mark: Mark, score: Score) -> f64 {
    match mark {
        Mark::X => score.percent(),
        Mark::O => 100.0 - score.percent(),
    }
}
