//! The analysis board: a game tree, and the node that is shown.

use anyhow::Result;

use super::review::ReviewedMove;
use crate::formats::FormatError;
use crate::formats::tree::{GameTree, NodeId};
use crate::rules::Game;

#[derive(Clone, Debug)]
pub(crate) struct AnalysisBoard {
    pub tree: GameTree,
    pub node: NodeId,
}

/// Where to go from the node that is shown.
#[derive(Clone, Copy, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Way {
    Start,
    Back,
    Forward,
    /// To the end of this line.
    End,
    /// To the next move in place of this one, and after the last to the first.
    Alternative,
    /// To where this line left the main line.
    Game,
    /// To the main line, after this many of its moves.
    Ply(usize),
}

impl AnalysisBoard {
    pub fn position(&self) -> Result<Game, FormatError> {
        self.tree.position(self.node)
    }

    /// The last node before the one shown whose position is legal, or that one itself.
    pub fn last_legal_position(&self) -> Game {
        let path = self.tree.path(self.node);
        let legal = match self.position() {
            Ok(position) => return position,
            Err(_) => path.partition_point(|&node| self.tree.position(node).is_ok()),
        };
        let position = self.tree.position(path[legal.saturating_sub(1)]);
        position.unwrap_or_else(|_| Game::new(self.tree.size, self.tree.rule))
    }

    /// The first node of this line that is not on the main line.
    pub fn branch(&self) -> Option<NodeId> {
        let mut path = self.tree.path(self.node).into_iter();
        path.find(|&node| self.tree.begins_variation(node))
    }

    pub fn go(&mut self, way: Way) {
        let (tree, node) = (&self.tree, self.node);
        let target = match way {
            Way::Start => Some(GameTree::ROOT),
            Way::Back => tree[node].parent(),
            Way::Forward => tree.next(node),
            Way::End => tree.line_from(node).last(),
            Way::Alternative => self.alternative(),
            Way::Game => self.branch().and_then(|branch| tree[branch].parent()),
            Way::Ply(ply) => Some(self.node_after(tree.main_end(), ply)),
        };
        self.node = target.unwrap_or(node);
    }

    /// Goes to the end of the line that was better, or of the one that refutes the move, and adds
    /// the line if the tree lacks it.
    pub fn show_remark(&mut self, reviewed: &ReviewedMove, is_refutation: bool) -> Result<()> {
        self.go(Way::Ply(reviewed.number - 1));
        let moves = match is_refutation {
            true => reviewed.refutation(),
            false => reviewed.better_line(),
        };
        self.node = self.tree.add_variation(self.node, reviewed.side, &moves)?;
        Ok(())
    }

    /// On the way to `end`, the node from which the move after `ply` moves is made.
    pub(super) fn node_after(&self, end: NodeId, ply: usize) -> NodeId {
        let next = self.tree.move_nodes(end).get(ply).copied();
        next.and_then(|next| self.tree[next].parent())
            .unwrap_or(end)
    }

    /// After a game's last move, the alternatives are the variations that follow it.
    pub fn alternative(&self) -> Option<NodeId> {
        let tree = &self.tree;
        let is_shown = |node: &&NodeId| !tree[**node].is_blank();
        if tree.next(self.node).is_none()
            && let Some(&after_end) = tree[self.node].children().iter().find(is_shown)
        {
            return Some(after_end);
        }
        let siblings = tree[tree[self.node].parent()?].children();
        let place = siblings.iter().position(|&node| node == self.node)?;
        let mut later = siblings[place + 1..].iter().chain(siblings);
        later.find(is_shown).copied()
    }
}
