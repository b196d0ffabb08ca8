//! A review or a proof as SGF, with comments and variations.

use super::review::Review;
use super::wording::{describe, remark, shown};
use crate::engine::order::sort_by_int;
use crate::engine::solver::{Proof, SolveReport};
use crate::formats::sgf::Node;
use crate::formats::{FormatError, Record};
use crate::rules::{Notation, Point, Turn};

impl Review {
    /// Each move has its score, and a faulty one the lines behind its remark.
    pub(crate) fn to_sgf(
        &self,
        record: &Record,
        notation: Notation,
    ) -> Result<String, FormatError> {
        let mut sgf = record.to_sgf()?;
        let mut nodes: Vec<_> = sgf
            .line
            .iter_mut()
            .filter(|node| node.turn.is_some())
            .collect();
        for reviewed in &self.moves {
            nodes[reviewed.number - 1].comment =
                format!("{}: {}", reviewed.side.mark(), describe(reviewed.after));
        }
        for (reviewed, judgement) in self.judgements() {
            let node = &mut nodes[reviewed.number - 1];
            (node.comment, node.is_bad_move) = (remark(reviewed, judgement, notation), true);
            let better = shown(&reviewed.line, reviewed.before).to_vec();
            let refutation = [&[reviewed.played], shown(&reviewed.reply, reviewed.after)].concat();
            for (moves, score) in [(better, reviewed.before), (refutation, reviewed.after)] {
                // The game itself may show it.
                if !record.game.moves()[reviewed.number - 1..].starts_with(&moves) {
                    let mut line: Vec<_> = moves.into_iter().map(Some).map(Node::new).collect();
                    line[0].comment = format!("{}: {}", reviewed.side.mark(), describe(score));
                    node.variations.push(line);
                }
            }
        }
        Ok(sgf.to_string())
    }
}

impl SolveReport {
    /// The game, followed by each proof. The longest defence is on the main line.
    pub(crate) fn to_sgf(
        &self,
        record: &Record,
        notation: Notation,
    ) -> Result<String, FormatError> {
        let mut sgf = record.to_sgf()?;
        let trees = self.proofs.iter().map(|proof| {
            let mut tree = ProofTree {
                proof,
                notation,
                path: Vec::new(),
                first_paths: vec![None; proof.steps.len()],
            };
            tree.line_from(0)
        });
        sgf.line.extend(fork(trees));
        Ok(sgf.to_string())
    }
}

struct ProofTree<'a> {
    proof: &'a Proof,
    notation: Notation,
    /// From the start of the proof.
    path: Vec<Turn>,
    /// By step: the moves that lead to where it was first written out.
    first_paths: Vec<Option<Vec<Turn>>>,
}

impl ProofTree<'_> {
    fn line_from(&mut self, index: usize) -> Vec<Node> {
        let step = &self.proof.steps[index];
        let mut attack = Node::new(Some(step.attack));
        // Writing a transposition out again could double the file at every move.
        if let Some(path) = self.first_paths[index].as_ref().filter(|_| step.plies > 1) {
            attack.comment = format!("As after {}", self.notation.format_turns(path));
            return vec![attack];
        }
        self.path.push(attack.turn);
        self.first_paths[index] = Some(self.path.clone());
        let listed = step
            .defences
            .iter()
            .map(|&(point, next)| (Some(point), next));
        let mut defences: Vec<(Option<Point>, _)> = listed
            .chain(step.otherwise.map(|next| (None, next)))
            .collect();
        sort_by_int(&mut defences, |&(_, next)| {
            -(self.proof.steps[next].plies as i64)
        });
        let lines = fork(defences.into_iter().map(|(turn, next)| {
            let mut defence = Node::new(turn);
            if turn.is_none() {
                defence.comment = "Any other move".into();
            }
            self.path.push(turn);
            let rest = self.line_from(next);
            self.path.pop();
            std::iter::once(defence).chain(rest).collect()
        }));
        self.path.pop();
        std::iter::once(attack).chain(lines).collect()
    }
}

/// The first line, with the others as its variations.
fn fork(mut lines: impl Iterator<Item = Vec<Node>>) -> Vec<Node> {
    let mut main = lines.next().unwrap_or_default();
    if let Some(first) = main.first_mut() {
        first.variations.extend(lines);
    }
    main
}
