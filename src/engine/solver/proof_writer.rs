//! Writes out the proof of a move that the search has shown to win.

use fxhash::FxHashMap;

use super::proof::{Proof, ProofStep};
use super::state::{Findings, Solver};
use super::vcf::{EVERY_FOUR, VcfResult, known_vcf};
use crate::engine::board::Cell;
use crate::engine::board::pattern::Class;

/// The memory for a step and for a listed defence, with room for their text in SGF or JSON.
const STEP_BYTES: u64 = 1024;
const DEFENCE_BYTES: u64 = 256;

#[derive(Default)]
struct ProofDraft {
    steps: Vec<ProofStep>,
    /// The index of each step, by the hash of the position before it.
    by_position: FxHashMap<u64, usize>,
    /// The index of each five, by its cell. It is the same step in every position.
    fives: FxHashMap<Cell, usize>,
}

// Each method that returns an `Option` gives `None` once the solver must stop.
impl Solver<'_> {
    /// Adds the proof of a winning first move. That takes searches of its own, whose nodes do not
    /// count. If another limit stops them, the move is undecided.
    pub(super) fn prove(&mut self, cell: Cell, found: &mut Findings) {
        let (nodes, mut draft) = (self.position.nodes(), ProofDraft::default());
        match self.with_node_limit(u64::MAX, |solver| solver.write_attack(cell, &mut draft)) {
            Some(_) => found.proofs.push(Proof { steps: draft.steps }),
            None => found.undecided.push(cell.point()),
        }
        self.position.set_nodes(nodes);
    }

    /// The index of the step for the attacker's position.
    fn write_step(&mut self, draft: &mut ProofDraft) -> Option<usize> {
        let hash = self.position.hash();
        if let Some(&index) = draft.by_position.get(&hash) {
            return Some(index);
        }
        if self.is_over() {
            return None;
        }
        let cell = self.winning_move()?;
        let index = self.write_attack(cell, draft)?;
        draft.by_position.insert(hash, index);
        Some(index)
    }

    /// In a position that has been shown to be won.
    fn winning_move(&mut self) -> Option<Cell> {
        let by_threats = || self.tables.nodes.get(&self.position.hash())?.win;
        let known = known_vcf(&self.position, &self.tables.vcfs).or_else(by_threats);
        known.or_else(|| match self.vcf(EVERY_FOUR) {
            VcfResult::Win(cell) => Some(cell),
            VcfResult::Unknown => None,
            VcfResult::None => unreachable!("a defence that was not searched loses to a VCF"),
        })
    }

    fn write_attack(&mut self, cell: Cell, draft: &mut ProofDraft) -> Option<usize> {
        let index = draft.steps.len();
        let is_five = self.position.combo(cell, self.attacker).is(Class::Five);
        if is_five && *draft.fives.entry(cell).or_insert(index) != index {
            return Some(draft.fives[&cell]);
        }
        self.tables.bytes += STEP_BYTES;
        draft.steps.push(ProofStep {
            attack: cell.point(),
            defences: Vec::new(),
            otherwise: None,
            plies: 1,
        });
        if !is_five {
            draft.steps[index] = self.after(cell, |solver| solver.write_defences(cell, draft))?;
        }
        Some(index)
    }

    /// The whole step, once `attack` is on the board.
    fn write_defences(&mut self, attack: Cell, draft: &mut ProofDraft) -> Option<ProofStep> {
        let (cells, is_threat_in_time) = match self.threat(EVERY_FOUR) {
            VcfResult::Win(_) => (self.zone(), true),
            VcfResult::None => (*self.position.empty_cells(), false),
            VcfResult::Unknown => return None,
        };
        let mut defences = Vec::new();
        for cell in cells.iter() {
            if self.position.is_legal(cell) {
                self.tables.bytes += DEFENCE_BYTES;
                let next = self.after(cell, |solver| solver.write_step(draft))?;
                defences.push((cell.point(), next));
            }
        }
        let otherwise = match is_threat_in_time {
            true => Some(self.after_pass(|solver| solver.write_step(draft))?),
            false => None,
        };
        let next = defences.iter().map(|&(_, next)| next).chain(otherwise);
        let longest = next.map(|next| draft.steps[next].plies).max();
        Some(ProofStep {
            attack: attack.point(),
            defences,
            otherwise,
            plies: 2 + longest.unwrap_or(1),
        })
    }
}
