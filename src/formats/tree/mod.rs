//! The game tree: a game with its variations, its comments and its facts. Every file is read into
//! one, and whatever is studied or saved is one.
//!
//! ```text
//! root ─ h8 ─ i9 ─ i7     the first child goes on with the main line
//!           └ h9 ─ g7     the other children begin variations
//! ```
//!
//! A tree does not check its moves, since a file's variation may break the rule and must still be
//! kept. [`GameTree::position`] checks the line to one node.

mod facts;
mod notes;
mod sequence;

use std::iter::successors;
use std::ops::{Index, IndexMut};

use anyhow::{Result, ensure};

pub(crate) use self::facts::{Ending, Facts, GameResult};
pub(crate) use self::notes::{Continuation, Evaluation, Glyph, MoveReview, Notes, Symbol};
pub(crate) use self::sequence::{Sequence, SetUp, Step};
use super::FormatError;
use crate::rules::{Game, Point, Rule, Side, Size, Turn};

pub(crate) const MAX_NODES: usize = 1_000_000;
/// The most nodes on one line. The largest board has 1,024 points.
pub(crate) const MAX_DEPTH: usize = 5_000;

static NO_NOTES: Notes = Notes::NONE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct TreeNode {
    pub step: Step,
    /// Boxed, since most nodes have none.
    notes: Option<Box<Notes>>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    depth: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct GameTree {
    pub size: Size,
    pub rule: Rule,
    pub facts: Facts,
    /// A node that was removed stays here, but no other node leads to it.
    nodes: Vec<TreeNode>,
}

impl TreeNode {
    pub fn notes(&self) -> &Notes {
        self.notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Whether it holds nothing and leads nowhere. As a first child, such a node ends the main line,
    /// so that the moves tried after a game's last move are variations.
    pub fn is_blank(&self) -> bool {
        self.step == Step::None && self.children.is_empty() && *self.notes() == NO_NOTES
    }
}

impl GameTree {
    /// It never holds a move.
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            size,
            rule,
            facts: Facts::default(),
            nodes: vec![TreeNode::default()],
        }
    }

    /// Fails for dead stones, which no format has.
    pub fn of_game(game: &Game) -> Result<Self, FormatError> {
        let (mut tree, start) = (Self::new(game.size(), game.rule()), game.rewound_to(0));
        let stone = |(point, _)| Some((point, Some(start.owner(point)?)));
        let stones: Option<_> = start.stones().map(stone).collect();
        let set_up = SetUp {
            stones: stones.ok_or(FormatError::SetUpStones)?,
            to_move: Some(start.to_move()),
        };
        if !set_up.stones.is_empty() || start.to_move() != Side::Black {
            tree[Self::ROOT].step = Step::SetUp(set_up.into());
        }
        tree.add_line(Self::ROOT, start.to_move(), game.turns())
            .map_err(FormatError::malformed)?;
        tree.facts.result = GameResult::of(game);
        Ok(tree)
    }

    /// Adds a last child.
    pub fn add(&mut self, parent: NodeId, step: Step) -> Result<NodeId> {
        let (node, depth) = (NodeId(self.nodes.len() as u32), self[parent].depth + 1);
        ensure!(
            self.nodes.len() <= MAX_NODES,
            "a game is over the limit of {MAX_NODES} moves, with its variations"
        );
        ensure!(
            depth as usize <= MAX_DEPTH,
            "a line is over the limit of {MAX_DEPTH} moves"
        );
        self.nodes.push(TreeNode {
            step,
            parent: Some(parent),
            depth,
            ..TreeNode::default()
        });
        self[parent].children.push(node);
        Ok(node)
    }

    pub fn child_with(&self, parent: NodeId, step: &Step) -> Option<NodeId> {
        let mut children = self[parent].children.iter().copied();
        children.find(|&child| self[child].step == *step)
    }

    /// Follows `turns` from a node, adds those that are new, and returns the node of the last.
    pub fn add_line(
        &mut self,
        mut node: NodeId,
        mut side: Side,
        turns: impl IntoIterator<Item = Turn>,
    ) -> Result<NodeId> {
        for turn in turns {
            let step = Step::Move(side, turn);
            node = match self.child_with(node, &step) {
                Some(child) => child,
                None => self.add(node, step)?,
            };
            side = !side;
        }
        Ok(node)
    }

    /// Like [`Self::add_line`], but the main line does not grow.
    pub fn add_variation(&mut self, node: NodeId, side: Side, moves: &[Point]) -> Result<NodeId> {
        let end = self.main_end();
        let last = self.add_line(node, side, moves.iter().copied().map(Some))?;
        if self.main_end() != end {
            self.end_line_at(end)?;
        }
        Ok(last)
    }

    /// Makes variations of all that follows `node`.
    pub fn end_line_at(&mut self, node: NodeId) -> Result<()> {
        let blank = self.add(node, Step::None)?;
        self.move_to(blank, 0);
        Ok(())
    }

    /// Removes `node` with all that follows it.
    #[cfg_attr(not(feature = "messages"), allow(dead_code))]
    pub fn remove(&mut self, node: NodeId) {
        let Some(parent) = self[node].parent else {
            return;
        };
        self[parent].children.retain(|&child| child != node);
        if let [only] = self[parent].children[..]
            && self[only].is_blank()
        {
            self[parent].children.clear();
        }
    }

    /// Removes all that follows `node`.
    pub fn cut_after(&mut self, node: NodeId) {
        self[node].children.clear();
    }

    /// Gives `node` this place among its parent's children.
    pub fn move_to(&mut self, node: NodeId, place: usize) {
        let Some(parent) = self[node].parent else {
            return;
        };
        let mut children = std::mem::take(&mut self[parent].children);
        children.retain(|&child| child != node);
        children.insert(place.min(children.len()), node);
        let first = children[0];
        children.retain(|&child| child == first || !self[child].is_blank());
        self[parent].children = children;
    }

    /// The first child, unless the line ends here.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        let first = self[node].children.first().copied();
        first.filter(|&child| !self[child].is_blank())
    }

    /// `node`, its first child, and so on to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.next(node))
    }

    pub fn main_end(&self) -> NodeId {
        self.line_from(Self::ROOT).last().unwrap_or(Self::ROOT)
    }

    /// From the root to `node`.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self[node].parent).collect();
        path.reverse();
        path
    }

    /// Whether `node` is a child other than the first.
    pub fn begins_variation(&self, node: NodeId) -> bool {
        let parent = self[node].parent;
        parent.is_some_and(|parent| self[parent].children.first() != Some(&node))
    }

    /// Every node, in the order in which SGF writes them.
    pub fn preorder(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![Self::ROOT];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self[node].children.iter().rev());
            Some(node)
        })
    }

    /// The nodes of the moves of [`Self::position`], one for each.
    pub fn move_nodes(&self, node: NodeId) -> Vec<NodeId> {
        let mut moves = Vec::new();
        for node in self.path(node) {
            match &self[node].step {
                Step::Move(_, Some(_)) => moves.push(node),
                step if step.changes_stones() => moves.clear(),
                _ => {}
            }
        }
        moves
    }

    /// The stones and turns up to `node`, which are not checked against the rule.
    pub fn sequence(&self, node: NodeId) -> Result<Sequence> {
        let mut sequence = Sequence::default();
        for node in self.path(node) {
            sequence.apply(&self[node].step)?;
        }
        let mut later = self.line_from(node).skip(1).map(|node| &self[node].step);
        sequence.settle_turn(later.find(|&step| *step != Step::None));
        Ok(sequence)
    }

    /// The game up to `node`. Once stones are set up, it begins again from there.
    pub fn position(&self, node: NodeId) -> Result<Game, FormatError> {
        let sequence = self.sequence(node).map_err(FormatError::malformed)?;
        sequence.play(self.size, self.rule)
    }

    /// The game of the main line.
    pub fn game(&self) -> Result<Game, FormatError> {
        self.position(self.main_end())
    }
}

impl NodeId {
    /// In a tree that was read from SGF, this is its place in [`GameTree::preorder`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<NodeId> for GameTree {
    type Output = TreeNode;

    fn index(&self, node: NodeId) -> &TreeNode {
        &self.nodes[node.index()]
    }
}

impl IndexMut<NodeId> for GameTree {
    fn index_mut(&mut self, node: NodeId) -> &mut TreeNode {
        &mut self.nodes[node.index()]
    }
}

/// Trees are equal whatever the order in which their nodes were added.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        fn content(node: &TreeNode) -> (&Step, &Notes, usize) {
            (&node.step, node.notes(), node.children.len())
        }
        let mut pairs = self.preorder().zip(other.preorder());
        (self.size, self.rule, &self.facts) == (other.size, other.rule, &other.facts)
            && pairs.all(|(own, others)| content(&self[own]) == content(&other[others]))
    }
}
