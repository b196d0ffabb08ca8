//! Writes a game tree.

use super::notes;
use super::properties::{DRAFT, FIRST_MARK, REVIEW_NODES, RULE};
use super::rule_names::parse_rule;
use super::values::{escape, spell_points};
use crate::formats::tree::{GameTree, SetUp, Step, TreeNode};
use crate::rules::Side;

impl GameTree {
    /// One game. A file holds any number, one after another.
    pub fn to_sgf(&self) -> String {
        let mut sgf = Writer("(;FF[4]GM[4]CA[UTF-8]".into());
        sgf.facts(self);
        sgf.node(&self[Self::ROOT]);
        // For each open bracket, the variations that are still to come after it.
        let (mut forks, mut next) = (Vec::new(), self[Self::ROOT].children());
        loop {
            let node = match (next, forks.last_mut()) {
                ([only], _) => {
                    sgf.0 += "\n;";
                    only
                }
                ([first, others @ ..], _) => {
                    forks.push(others.iter());
                    sgf.0 += "\n(;";
                    first
                }
                ([], None) => return sgf.0 + ")\n",
                ([], Some(variations)) => {
                    sgf.0 += ")";
                    let Some(variation) = variations.next() else {
                        forks.pop();
                        continue;
                    };
                    sgf.0 += "\n(;";
                    variation
                }
            };
            sgf.node(&self[*node]);
            next = self[*node].children();
        }
    }
}

struct Writer(String);

impl Writer {
    /// Writes nothing without values.
    fn property(&mut self, name: &str, values: &[String]) {
        if !values.is_empty() {
            self.0 += name;
        }
        for value in values {
            self.0.extend(["[", &escape(value), "]"]);
        }
    }

    /// Writes nothing for an empty text.
    fn text(&mut self, name: &str, text: Option<impl ToString>) {
        let text = text.map(|text| text.to_string());
        self.property(name, text.filter(|text| !text.is_empty()).as_slice());
    }

    fn facts(&mut self, tree: &GameTree) {
        // The format forbids the long form for a square board.
        let size = match (tree.size.width(), tree.size.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let (facts, rule) = (&tree.facts, tree.rule.name());
        let spelled_rule = match &*facts.rule_name {
            "" => rule,
            name => name,
        };
        for (name, text) in [
            ("SZ", &*size),
            ("RU", spelled_rule),
            ("PB", &facts.names[0]),
            ("PW", &facts.names[1]),
            ("GN", &facts.title),
            ("EV", &facts.event),
            ("DT", &facts.date),
        ] {
            self.text(name, Some(text));
        }
        self.text("RE", facts.result.as_ref());
        self.text("GC", Some(&*facts.comment));
        let is_told = parse_rule(spelled_rule) == Some(tree.rule);
        self.text(RULE, (!is_told).then_some(rule));
        self.text(
            FIRST_MARK,
            Some(facts.first_mark).filter(|it| !it.is_default()),
        );
        self.text(DRAFT, facts.is_draft.then_some("1"));
        self.text(REVIEW_NODES, facts.review_nodes);
    }

    fn node(&mut self, node: &TreeNode) {
        match &node.step {
            Step::None => {}
            Step::Move(side, turn) => {
                self.property(
                    &side.initial().to_string(),
                    &[spell_points(turn.as_slice())],
                );
            }
            Step::SetUp(set_up) => self.set_up(set_up),
        }
        notes::write(node.notes(), |name, values| self.property(name, values));
        self.0 += &node.notes().other;
    }

    fn set_up(&mut self, set_up: &SetUp) {
        let [black, white] = Side::BOTH.map(Some);
        for (name, owner) in [("AB", black), ("AW", white), ("AE", None)] {
            let stones = set_up.stones.iter().filter(|&(_, &side)| side == owner);
            let points = stones.map(|(&point, _)| spell_points(&[point]));
            self.property(name, &Vec::from_iter(points));
        }
        self.text("PL", set_up.to_move.map(Side::initial));
    }
}
