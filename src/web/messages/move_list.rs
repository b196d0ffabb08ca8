//! A game tree as the rows of a list. The variations of a move interrupt its line.
//!
//! ```text
//! 1. h8  2. i9
//!     2. h9  3. g7
//! 3. i7
//! ```

use serde::Serialize;

use super::facts_view::shortened;
use crate::formats::tree::{GameTree, Glyph, NodeId, Step};
use crate::rules::{Mark, Point};
use crate::study::AnalysisBoard;

/// A larger tree is folded: it lists the main line, the line that is shown, and the first move of
/// each variation of the move that is shown and of the next.
const MAX_UNFOLDED_NODES: usize = 600;
/// As many as the largest board has points. Only a file that repeats its moves has more.
const MAX_VARIATIONS: usize = 1024;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct MoveRow {
    /// 0 for the main line, 1 for its variations, and so on.
    level: usize,
    /// Whether its moves are the starts of folded variations, and not one line.
    is_choice: bool,
    moves: Vec<ListedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ListedMove {
    node: usize,
    step: StepView,
    glyph: Option<Glyph>,
    comment: String,
    /// Whether moves after it, or in place of it, are folded away.
    hides_moves: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case", tag = "kind")]
enum StepView {
    Move {
        number: usize,
        mark: Mark,
        point: Point,
    },
    Pass {
        mark: Mark,
    },
    SetUp,
    Note,
}

/// The start of a row that is still to be listed.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    level: usize,
    depth: usize,
    moves_before: usize,
}

enum Pending {
    Line(Place),
    Choice(MoveRow),
}

pub(super) fn list_moves(board: &AnalysisBoard) -> Vec<MoveRow> {
    let (tree, path) = (&board.tree, board.tree.path(board.node));
    let is_folded = tree.preorder().nth(MAX_UNFOLDED_NODES).is_some();
    let root = Place {
        node: GameTree::ROOT,
        level: 0,
        depth: 0,
        moves_before: 0,
    };
    let (mut rows, mut pending) = (
        Vec::new(),
        Vec::from_iter(root.next(tree).map(Pending::Line)),
    );
    while let Some(first) = pending.pop() {
        let mut place = match first {
            Pending::Line(place) => place,
            Pending::Choice(row) => {
                rows.push(row);
                continue;
            }
        };
        let mut moves = Vec::new();
        loop {
            let variations = place.variations(tree);
            let is_open = |it: &Place| !is_folded || path.get(it.depth) == Some(&it.node);
            let (open, mut folded): (Vec<_>, Vec<_>) = variations.partition(is_open);
            let is_near = |parent| path.iter().rev().take(2).any(|&node| node == parent);
            let is_hidden = !folded.is_empty() && !tree[place.node].parent().is_some_and(is_near);
            folded.truncate(if is_hidden { 0 } else { MAX_VARIATIONS });
            moves.extend(place.listed(tree, is_hidden));
            match place.next(tree) {
                Some(next) if open.is_empty() && folded.is_empty() => place = next,
                next => {
                    pending.extend(next.map(Pending::Line));
                    pending.extend(open.into_iter().rev().map(Pending::Line));
                    pending.push(Pending::Choice(choice(tree, &folded, place.level + 1)));
                    break;
                }
            }
        }
        rows.push(MoveRow {
            level: place.level,
            is_choice: false,
            moves,
        });
    }
    rows.retain(|row| !row.moves.is_empty());
    rows
}

fn choice(tree: &GameTree, variations: &[Place], level: usize) -> MoveRow {
    let listed = |it: &Place| it.listed(tree, !tree[it.node].children().is_empty());
    MoveRow {
        level,
        is_choice: true,
        moves: variations.iter().filter_map(listed).collect(),
    }
}

impl Place {
    /// The first child, even if it only ends the line.
    fn next(self, tree: &GameTree) -> Option<Self> {
        let moves_before = match &tree[self.node].step {
            step if step.changes_stones() => 0,
            step => self.moves_before + usize::from(step.point().is_some()),
        };
        Some(Self {
            node: *tree[self.node].children().first()?,
            depth: self.depth + 1,
            moves_before,
            ..self
        })
    }

    /// The other children of its parent, if it is the first.
    fn variations(self, tree: &GameTree) -> impl Iterator<Item = Self> {
        let parent = tree[self.node].parent();
        let siblings = parent.map_or(&[][..], |parent| tree[parent].children());
        let others = siblings.strip_prefix(&[self.node]).unwrap_or_default();
        let level = self.level + 1;
        others.iter().map(move |&node| Self {
            node,
            level,
            ..self
        })
    }

    fn listed(self, tree: &GameTree, hides_moves: bool) -> Option<ListedMove> {
        let (node, first_mark) = (&tree[self.node], tree.facts.first_mark);
        let step = match node.step {
            Step::Move(side, Some(point)) => StepView::Move {
                number: self.moves_before + 1,
                mark: first_mark.of(side),
                point,
            },
            Step::Move(side, None) => StepView::Pass {
                mark: first_mark.of(side),
            },
            Step::SetUp(_) => StepView::SetUp,
            Step::None if node.is_blank() => return None,
            Step::None => StepView::Note,
        };
        Some(ListedMove {
            node: self.node.index(),
            step,
            glyph: node.notes().glyph,
            comment: shortened(&node.notes().comment),
            hides_moves,
        })
    }
}
