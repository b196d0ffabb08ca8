//! What the reader of each format returns.

use anyhow::Result;

use super::error::FormatError;
use super::tree::{GameTree, NodeId, SetUp, Step};
use crate::rules::{Notation, Rule, Side, Size, Turn};

/// What a file states about one game. The moves are not checked against a rule.
#[derive(Debug)]
pub(super) struct ParsedGame {
    pub size: Option<Size>,
    /// `None` if the file states none, or only by the name in the tree's facts.
    pub rule: Option<Rule>,
    /// Its size and its rule are not settled yet.
    pub tree: GameTree,
    /// How the file names points, if it names them as people do.
    pub notation: Option<Notation>,
    /// The node that a link shows.
    pub shown: Option<NodeId>,
    /// Whether its lines are all alike, with none that was played.
    pub is_library: bool,
    /// Why the move after the main line cannot be read.
    pub bad_move: Option<anyhow::Error>,
}

impl Default for ParsedGame {
    fn default() -> Self {
        Self {
            size: None,
            rule: None,
            tree: GameTree::new(Size::default(), Rule::Freestyle),
            notation: None,
            shown: None,
            is_library: false,
            bad_move: None,
        }
    }
}

impl ParsedGame {
    /// Black's turn is the first.
    pub fn of_turns(size: Option<Size>, turns: impl IntoIterator<Item = Turn>) -> Result<Self> {
        let mut game = Self {
            size,
            ..Self::default()
        };
        game.tree.add_line(GameTree::ROOT, Side::Black, turns)?;
        Ok(game)
    }

    /// The node of each turn of the main line.
    pub fn turn_nodes(&self) -> Vec<NodeId> {
        self.tree.line_from(GameTree::ROOT).skip(1).collect()
    }

    /// Keeps only the first `count` moves, or all for `None`. An unreadable move is an error only
    /// if it is to be kept.
    pub fn keep_moves(&mut self, count: Option<usize>) -> Result<(), FormatError> {
        let tree = &mut self.tree;
        let moves = tree.move_nodes(tree.main_end());
        if let Some(count) = count.filter(|&count| count <= moves.len()) {
            if let Some(&dropped) = moves.get(count) {
                Self::cut_before(tree, dropped);
            }
            self.shown = None;
            return Ok(());
        }
        match (self.bad_move.take(), count) {
            (Some(error), _) => Err(FormatError::malformed(error)),
            (None, Some(_)) => Err(FormatError::TooFewMoves(moves.len())),
            (None, None) => Ok(()),
        }
    }

    /// The turn stays with the side that made the move, and the result goes with the game's end.
    fn cut_before(tree: &mut GameTree, dropped: NodeId) {
        let (Some(last), &Step::Move(side, _)) = (tree[dropped].parent(), &tree[dropped].step)
        else {
            return;
        };
        tree.cut_after(last);
        tree.facts.result = None;
        if tree.sequence(last).is_ok_and(|it| it.to_move() != side) {
            tree[last].step.add_set_up(SetUp {
                to_move: Some(side),
                ..Default::default()
            });
        }
    }
}
