//! What the page shows of a study at one node. The tree must have been read from SGF, so that a
//! node's index is its place there.

use serde::Serialize;

use super::board::{BoardView, ByMark, ChanceView, MoveView};
use super::facts_view::FactsView;
use super::move_list::{MoveRow, list_moves};
use super::position::PositionQuery;
use super::review_view::{ReviewView, engine_curves};
use crate::formats::FormatError;
use crate::formats::tree::{GameTree, Glyph, NodeId, Step, Symbol};
use crate::rules::{Game, Mark, Point};
use crate::study::{AnalysisBoard, Review};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct StudyView {
    node: usize,
    /// The game, the line that is shown, and the names.
    link: PositionQuery,
    /// The main line alone.
    game: PositionQuery,
    /// The position alone, and the one that its moves start from.
    shown: PositionQuery,
    start: PositionQuery,
    /// The same board and rule, without stones.
    empty: PositionQuery,
    board: BoardView,
    /// Why the line cannot be played up to this node. The board then shows its last legal position.
    problem: Option<String>,
    /// The moves on the board, and how many of them the main line has too, if not the whole line.
    moves: Vec<Point>,
    branch_ply: Option<usize>,
    game_plies: usize,
    has_next: bool,
    rows: Vec<MoveRow>,
    comment: String,
    glyph: Option<Glyph>,
    symbols: Vec<(Point, String)>,
    /// Of the last two moves, the earlier first.
    evaluations: Vec<EvaluationView>,
    facts: FactsView,
    review: Option<ReviewView>,
    engine_curves: ByMark<Vec<(usize, f64)>>,
}

/// What an engine said of its move. `line` begins with that move, which comes after `ply` others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EvaluationView {
    ply: usize,
    line: Vec<MoveView>,
    chance: ChanceView,
    depth: Option<i32>,
    milliseconds: Option<u64>,
}

impl StudyView {
    pub fn new(board: &AnalysisBoard) -> Result<Self, FormatError> {
        let (tree, node) = (&board.tree, board.node);
        let (game, position) = (tree.game()?, board.last_legal_position());
        let (first_mark, notes) = (tree.facts.first_mark, tree[node].notes());
        let start = position.rewound_to(0);
        // A link holds one start, so a line with stones of its own takes the game's place.
        let linked: &Game = if start == game.rewound_to(0) {
            &game
        } else {
            &position
        };
        let moves = tree.move_nodes(node);
        let branch_ply = board.branch().map(|branch| {
            let is_shared = |node: &&NodeId| node.index() < branch.index();
            moves.iter().take_while(is_shared).count()
        });
        let last_two = moves.iter().enumerate().skip(moves.len().saturating_sub(2));
        let evaluations = last_two.filter_map(|(ply, &node)| evaluation(tree, node, ply));
        let symbols = notes.symbols.iter();
        let review = Review::of_tree(tree);
        Ok(Self {
            node: node.index(),
            link: PositionQuery::with_facts(linked, &position, &tree.facts),
            game: PositionQuery::of(&game, first_mark),
            shown: PositionQuery::of(&position, first_mark),
            start: PositionQuery::of(&start, first_mark),
            empty: PositionQuery::of(&Game::new(tree.size, tree.rule), Mark::X),
            board: BoardView::new(&position, first_mark),
            problem: board.position().err().map(|error| error.to_string()),
            moves: position.moves().to_vec(),
            branch_ply,
            game_plies: game.moves().len(),
            has_next: tree.next(node).is_some(),
            rows: list_moves(board),
            comment: notes.comment.clone(),
            glyph: notes.glyph,
            symbols: symbols
                .map(|(it, point)| (*point, drawing(it).into()))
                .collect(),
            evaluations: evaluations.collect(),
            facts: FactsView::new(&tree.facts),
            engine_curves: engine_curves(tree),
            review: review.map(|review| ReviewView::new(&review, tree, &game)),
        })
    }
}

fn evaluation(tree: &GameTree, node: NodeId, ply: usize) -> Option<EvaluationView> {
    let evaluation = tree[node].notes().evaluation.as_ref()?;
    let Step::Move(side, Some(point)) = tree[node].step else {
        return None;
    };
    let line = [&[point], &evaluation.line[..]].concat();
    Some(EvaluationView {
        ply,
        line: MoveView::line(&line, tree.facts.first_mark.of(side)),
        chance: evaluation.score?.into(),
        depth: evaluation.depth,
        milliseconds: evaluation.milliseconds,
    })
}

fn drawing(symbol: &Symbol) -> &str {
    match symbol {
        Symbol::Circle => "●",
        Symbol::Cross => "✕",
        Symbol::Square => "■",
        Symbol::Triangle => "▲",
        Symbol::Label(text) => text,
    }
}
