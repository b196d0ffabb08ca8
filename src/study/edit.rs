//! The edits of the analysis board. Only a deletion takes a move out of the tree.

use serde::Deserialize;

use super::board::AnalysisBoard;
use super::review::Review;
use crate::formats::text::{printable, trim, with_plain_line_endings};
use crate::formats::tree::{GameResult, GameTree, Glyph, SetUp, Step, Symbol};
use crate::formats::{FormatError, Record};
use crate::rules::{Mark, MoveError, Notation, Point, Rows, Rule, Size};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub(crate) enum Edit {
    Play(Point),
    /// Adds a variation after `ply` moves of the line that is shown, and goes to its end.
    Line {
        ply: usize,
        moves: Vec<Point>,
    },
    /// Shows a line of the review's remark on the move with this number.
    Remark {
        number: usize,
        is_refutation: bool,
    },
    /// Takes the review from the SGF of the same game. `rows` says how its remarks name points.
    Review {
        sgf: String,
        rows: Rows,
    },
    /// Moves the variation that is shown up by one place.
    Promote,
    MakeMainLine,
    /// Removes the node that is shown, with all that follows it.
    Delete,
    Comment(String),
    Glyph(Option<Glyph>),
    /// Puts the next free letter on a point, or takes off what is drawn there.
    Label(Point),
    Put {
        point: Point,
        mark: Option<Mark>,
    },
    GiveMove(Mark),
    Size(Size),
    Rule(Rule),
    Title(String),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The main line, or the line that is shown, is not legal.
    #[error(transparent)]
    Line(#[from] FormatError),
    #[error("{0:#}")]
    Other(#[from] anyhow::Error),
}

impl AnalysisBoard {
    /// After an error the board may be half changed, and must be dropped.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        let before = self.tree.game()?;
        self.apply(edit)?;
        let after = self.tree.game()?;
        let is_other_game = (before.moves(), before.winner()) != (after.moves(), after.winner());
        if is_other_game && (before.is_over() || after.is_over()) {
            self.tree.facts.result = GameResult::of(&after);
        }
        Ok(())
    }

    fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        let (node, first_mark) = (self.node, self.tree.facts.first_mark);
        let side = |mark| first_mark.owner_of(mark);
        match edit {
            Edit::Play(point) => {
                let position = self.position()?;
                position.check(point)?;
                self.go_on_with(Step::Move(position.to_move(), Some(point)))?;
            }
            Edit::Line { ply, moves } => {
                self.node = self.node_after(node, ply);
                let side = self.position()?.to_move();
                self.node = self.tree.add_variation(self.node, side, &moves)?;
                self.position()?;
            }
            Edit::Remark {
                number,
                is_refutation,
            } => {
                let review = Review::of_tree(&self.tree);
                let reviewed =
                    review.and_then(|it| it.moves.into_iter().nth(number.checked_sub(1)?));
                reviewed.map_or(Ok(()), |it| self.show_remark(&it, is_refutation))?;
            }
            Edit::Review { sgf, rows } => self.take_review(&Record::of_sgf(&sgf)?, rows)?,
            Edit::Promote => self.promote(),
            Edit::MakeMainLine => {
                (self.tree.path(node).into_iter()).for_each(|node| self.tree.move_to(node, 0));
            }
            Edit::Delete => {
                self.node = self.tree[node].parent().unwrap_or(node);
                self.tree.remove(node);
            }
            Edit::Comment(text) => {
                let text = with_plain_line_endings(&text).replace('\0', "");
                self.tree[node].notes_mut().comment = text;
            }
            Edit::Glyph(glyph) => {
                let notes = self.tree[node].notes_mut();
                notes.glyph = glyph;
                notes.review.iter_mut().for_each(|it| it.owns_glyph = false);
            }
            Edit::Label(point) => self.toggle_label(self.on_board(point)?),
            Edit::Put { point, mark } => {
                let (point, owner) = (self.on_board(point)?, mark.map(side));
                let position = self.position()?;
                if position.owner(point) != owner {
                    let (stones, to_move) = ([(point, owner)].into(), Some(position.to_move()));
                    self.set_up(SetUp { stones, to_move })?;
                }
            }
            Edit::GiveMove(mark) if self.position()?.to_move() != side(mark) => {
                let (stones, to_move) = (Default::default(), Some(side(mark)));
                self.set_up(SetUp { stones, to_move })?;
            }
            Edit::GiveMove(_) => {}
            Edit::Size(size) => self.transfer(size, self.tree.rule)?,
            Edit::Rule(rule) => self.transfer(self.tree.size, rule)?,
            Edit::Title(title) => self.tree.facts.title = trim(&printable(&title)).into(),
        }
        if self.tree[self.node].is_blank() {
            self.node = self.tree[self.node].parent().unwrap_or(self.node);
        }
        Ok(())
    }

    /// After the last move of a game, a new step begins a variation. In a draft it joins the main line.
    fn go_on_with(&mut self, step: Step) -> anyhow::Result<()> {
        let (tree, last) = (&mut self.tree, self.node);
        if let Some(child) = tree.child_with(last, &step) {
            self.node = child;
            return Ok(());
        }
        let is_at_end = last == tree.main_end();
        tree.facts.is_draft |= is_at_end && tree.move_nodes(last).is_empty();
        self.node = tree.add(last, step)?;
        match (is_at_end, tree.facts.is_draft) {
            (true, true) => tree.move_to(self.node, 0),
            (true, false) if tree.main_end() != last => tree.end_line_at(last)?,
            _ => {}
        }
        Ok(())
    }

    /// Moves that follow from the position must keep it, so the edit then gets a node of its own.
    fn set_up(&mut self, set_up: SetUp) -> anyhow::Result<()> {
        let node = &mut self.tree[self.node];
        let is_editable = node.parent().is_none() || matches!(node.step, Step::SetUp(_));
        if !is_editable || !node.children().is_empty() {
            return self.go_on_with(Step::SetUp(set_up.into()));
        }
        node.step.add_set_up(set_up);
        if let (None, Step::SetUp(set_up)) = (node.parent(), &mut node.step) {
            set_up.stones.retain(|_, side| side.is_some());
        }
        Ok(())
    }

    fn promote(&mut self) {
        let tree = &mut self.tree;
        let mut path = tree.path(self.node).into_iter();
        let first = path.rfind(|&node| tree.begins_variation(node));
        if let Some((first, parent)) = first.and_then(|first| Some((first, tree[first].parent()?)))
        {
            let siblings = tree[parent].children().iter();
            let place = siblings.take_while(|&&node| node != first).count();
            tree.move_to(first, place - 1);
        }
    }

    fn toggle_label(&mut self, point: Point) {
        let symbols = &mut self.tree[self.node].notes_mut().symbols;
        let count = symbols.len();
        symbols.retain(|&(_, other)| other != point);
        let mut letters = ('A'..='Z').map(|letter| Symbol::Label(letter.into()));
        let free = letters.find(|letter| symbols.iter().all(|(used, _)| used != letter));
        if symbols.len() == count {
            symbols.insert((free.unwrap_or(Symbol::Triangle), point));
        }
    }

    /// The game may have changed while it was reviewed. The review is then dropped.
    fn take_review(&mut self, reviewed: &Record, rows: Rows) -> Result<(), EditError> {
        if let Some(mut review) = Review::of_tree(&reviewed.tree)
            && self.tree.game()? == reviewed.game
        {
            let (size, tree) = (self.tree.size, &mut self.tree);
            review.take_result(&reviewed.game, &tree.facts);
            review.write_into(tree, Notation { size, rows })?;
            tree.facts.review_nodes = reviewed.tree.facts.review_nodes;
        }
        Ok(())
    }

    /// The same tree on another board or under another rule, where our own scores no longer hold.
    fn transfer(&mut self, size: Size, rule: Rule) -> Result<(), EditError> {
        let tree = &mut self.tree;
        if (size, rule) == (tree.size, tree.rule) {
            return Ok(());
        }
        for node in Vec::from_iter(tree.preorder()) {
            let mut points = Vec::from_iter(tree[node].step.point());
            points.extend(tree[node].notes().symbols.iter().map(|&(_, point)| point));
            if let Step::SetUp(set_up) = &tree[node].step {
                points.extend(set_up.stones.keys());
            }
            let is_lost = |point: &Point| tree.size.contains(*point) && !size.contains(*point);
            if let Some(name) = points
                .into_iter()
                .find(is_lost)
                .map(|it| it.name(tree.size))
            {
                return Err(anyhow::anyhow!("{name} is off the {size} board").into());
            }
            let notes = tree[node].notes_mut();
            notes.forget_review();
            if (notes.evaluation.take_if(|it| it.milliseconds.is_none())).is_some() {
                notes.remark.clear();
            }
        }
        if rule != tree.rule {
            tree.facts.rule_name.clear();
        }
        (tree.size, tree.rule, tree.facts.review_nodes) = (size, rule, None);
        tree.position(GameTree::ROOT)?;
        Ok(())
    }

    fn on_board(&self, point: Point) -> Result<Point, MoveError> {
        let size = self.tree.size;
        (size.contains(point).then_some(point)).ok_or(MoveError::OffBoard(point, size))
    }
}
