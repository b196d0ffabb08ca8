//! Kawano's simulation: proves a win by playing it as it was played in a sibling position.
//!
//! To prove a loss, every defence must be refuted, and most are refuted by the same moves as the
//! one before. Replaying those from the table needs no evaluation and no depth. The sibling only
//! suggests the attacker's moves: every reply is still tried, so the proof is sound.

use super::node::Searcher;
use super::table::Entry;
use super::value::{self, Value};
use crate::engine::board::{Cell, MAX_PLY};
use crate::engine::tactics::{self, Danger};

/// The most nodes for one VCF search in a proof.
pub(super) const PROOF_VCF_NODES: u64 = 60;

impl Searcher<'_, '_> {
    /// A proven loss for `cell`, if it loses the way that the move `sibling` did.
    pub(super) fn refute_like_sibling(&mut self, cell: Cell, sibling: Cell) -> Option<Value> {
        let difference = self.position.hash_after(cell) ^ self.position.hash_after(sibling);
        self.after(cell, |searcher| searcher.replay_attack(difference))
    }

    /// A proven win for the side to move. `difference` is the hash XOR the sibling's hash.
    fn replay_attack(&mut self, difference: u64) -> Option<Value> {
        let (ply, hash) = (self.position.ply(), self.position.hash());
        if let Some(win) = tactics::static_win(&self.position) {
            return self.value_of(win);
        }
        if ply + 2 > MAX_PLY {
            return None;
        }
        self.memory.table.prefetch(hash);
        let is_win = |entry: &Entry| entry.is_proof() && entry.value > 0;
        let win_in = |hash| self.memory.table.probe(hash, ply).filter(is_win);
        let suggested = match Danger::of(&self.position) {
            Danger::Five => tactics::five_parries(&self.position).next(),
            _ => win_in(hash ^ difference).and_then(|entry| entry.cell),
        };
        if let Some(known) = win_in(hash) {
            return Some(known.value);
        }
        let (cell, value) = match suggested {
            Some(cell) if self.position.is_empty(cell) && self.position.is_legal(cell) => (
                cell,
                self.after(cell, |searcher| searcher.replay_defence(difference))?,
            ),
            _ => {
                let win = self.vcf(PROOF_VCF_NODES)?;
                (win.cell, value::win_at(ply + win.plies))
            }
        };
        self.memory
            .table
            .store(hash, ply, Entry::at_least(value, cell, 0));
        Some(value)
    }

    /// A proven loss for the side to move, if it is under a threat.
    pub(super) fn replay_defence(&mut self, difference: u64) -> Option<Value> {
        let danger = Danger::of(&self.position);
        let plies = danger.plies().filter(|&plies| self.has_time_for(plies))?;
        let mut best = value::loss_at(self.position.ply() + plies);
        if tactics::static_win(&self.position).is_some() {
            return None;
        }
        for cell in tactics::replies(&self.position, danger).iter() {
            if self.position.is_legal(cell) {
                best = best.max(self.after(cell, |searcher| searcher.replay_attack(difference))?);
            }
        }
        Some(best)
    }
}
