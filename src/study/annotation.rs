//! Puts a review or a proof into a game tree, and takes a review out of one again.

use anyhow::Result;

use super::review::{Review, ReviewedMove};
use super::wording::{describe, remark};
use crate::engine::order::sort_by_int;
use crate::engine::solver::{Proof, SolveReport};
use crate::formats::tree::{Continuation, Evaluation, GameTree, MoveReview, NodeId, Step};
use crate::rules::{Notation, Side, Turn};

impl Review {
    /// `None` unless every move of the main line has been reviewed.
    #[cfg_attr(not(feature = "messages"), expect(dead_code))]
    pub(crate) fn of_tree(tree: &GameTree) -> Option<Self> {
        let reviewed = |(number, node): (usize, NodeId)| {
            let MoveReview { played, best, .. } = tree[node].notes().review.as_ref()?;
            let Step::Move(side, Some(point)) = tree[node].step else {
                return None;
            };
            Some(ReviewedMove {
                number,
                side,
                played: point,
                best: *best.moves.first()?,
                before: best.score,
                after: played.score,
                line: best.moves.clone(),
                reply: played.moves.strip_prefix(&[point])?.to_vec(),
            })
        };
        let moves: Option<Vec<_>> = (1..)
            .zip(tree.move_nodes(tree.main_end()))
            .map(reviewed)
            .collect();
        let mut review = Self {
            moves: moves.filter(|moves| !moves.is_empty())?,
            result: None,
        };
        review.take_result(&tree.game().ok()?, &tree.facts);
        Some(review)
    }

    /// It replaces any earlier review of the main line, and leaves all else. The lines behind each
    /// remark become variations.
    pub(crate) fn write_into(&self, tree: &mut GameTree, notation: Notation) -> Result<()> {
        let (nodes, first_mark) = (tree.move_nodes(tree.main_end()), tree.facts.first_mark);
        let scored = |side: Side, score| format!("{}: {}", first_mark.of(side), describe(score));
        (tree.facts.is_draft, tree.facts.review_nodes) = (false, None);
        for reviewed in &self.moves {
            let notes = tree[nodes[reviewed.number - 1]].notes_mut();
            notes.forget_review();
            notes.remark = scored(reviewed.side, reviewed.after);
            notes.review = Some(MoveReview {
                played: Continuation {
                    moves: [&[reviewed.played], &reviewed.reply[..]].concat(),
                    score: reviewed.after,
                },
                best: Continuation {
                    moves: reviewed.line.clone(),
                    score: reviewed.before,
                },
                owns_glyph: false,
            });
        }
        for (reviewed, judgement) in self.judgements() {
            let node = nodes[reviewed.number - 1];
            let notes = tree[node].notes_mut();
            notes.remark = remark(reviewed, judgement, notation, first_mark);
            if let (None, Some(review)) = (notes.glyph, &mut notes.review) {
                review.owns_glyph = true;
                notes.glyph = Some(judgement.glyph());
            }
            let (parent, side) = (tree[node].parent().unwrap_or(node), reviewed.side);
            tree.add_variation(parent, side, &reviewed.refutation())?;
            tree.add_variation(parent, side, &reviewed.better_line())?;
            let better = tree.add_variation(parent, side, &[reviewed.best])?;
            let notes = tree[better].notes_mut();
            let is_timed = |it: &Evaluation| it.milliseconds.is_some();
            if notes.review.is_none() && !notes.evaluation.as_ref().is_some_and(is_timed) {
                notes.remark = scored(side, reviewed.before);
                notes.evaluation = Some(Evaluation {
                    score: Some(reviewed.before),
                    ..Evaluation::default()
                });
            }
        }
        Ok(())
    }
}

impl SolveReport {
    /// Adds each proof after the game's last move. The longest defence goes on the main line.
    pub(crate) fn write_into(&self, tree: &mut GameTree, notation: Notation) -> Result<()> {
        let (end, attacker) = (tree.main_end(), tree.game()?.to_move());
        for (place, proof) in self.proofs.iter().enumerate() {
            let mut writer = ProofWriter {
                tree,
                proof,
                notation,
                attacker,
                path: Vec::new(),
                first_paths: vec![None; proof.steps.len()],
            };
            let first = writer.add_step(end, 0)?;
            tree.move_to(first, place);
        }
        Ok(())
    }
}

struct ProofWriter<'a> {
    tree: &'a mut GameTree,
    proof: &'a Proof,
    notation: Notation,
    attacker: Side,
    /// From the start of the proof.
    path: Vec<Turn>,
    /// By step: the moves that lead to where it was first written out.
    first_paths: Vec<Option<Vec<Turn>>>,
}

impl ProofWriter<'_> {
    /// Returns the node of the step's attack.
    fn add_step(&mut self, parent: NodeId, index: usize) -> Result<NodeId> {
        let step = &self.proof.steps[index];
        let attack = (self.tree).add(parent, Step::Move(self.attacker, Some(step.attack)))?;
        // Writing a transposition out again could double the file at every move.
        if let Some(path) = self.first_paths[index].as_ref().filter(|_| step.plies > 1) {
            let comment = format!("As after {}", self.notation.format_turns(path));
            self.tree[attack].notes_mut().comment = comment;
            return Ok(attack);
        }
        self.path.push(Some(step.attack));
        self.first_paths[index] = Some(self.path.clone());
        let listed = (step.defences.iter()).map(|&(point, next)| (Some(point), next));
        let mut defences = Vec::from_iter(listed.chain(step.otherwise.map(|next| (None, next))));
        sort_by_int(&mut defences, |&(_, next)| {
            -(self.proof.steps[next].plies as i64)
        });
        for (turn, next) in defences {
            let defence = self.tree.add(attack, Step::Move(!self.attacker, turn))?;
            if turn.is_none() {
                self.tree[defence].notes_mut().comment = "Any other move".into();
            }
            self.path.push(turn);
            self.add_step(defence, next)?;
            self.path.pop();
        }
        self.path.pop();
        Ok(attack)
    }
}
