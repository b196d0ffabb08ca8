//! Turns an unproven win into a proven one.
//!
//! To refute every unlikely defence is costly, and the search would do it in many lines that are
//! never played. So the search stops at [`UNPROVEN_WIN`], and the rest is done here, for the chosen line alone.

use super::margins::PLY;
use super::node::Searcher;
use super::picker::MovePicker;
use super::replay::PROOF_VCF_NODES;
use super::table::{Bound, Entry};
use super::value::{self, UNPROVEN_WIN, Value};
use crate::engine::board::{Cell, MAX_PLY};
use crate::engine::tactics::{self, Danger};

/// How much deeper each further search for a winning move goes.
const DEPTH_STEP: i32 = 2 * PLY;

impl Searcher<'_, '_> {
    /// The proven value of a move to which a search of `depth` gave an `unproven` win or loss.
    pub(super) fn prove(&mut self, cell: Cell, unproven: Value, depth: i32) -> Option<Value> {
        self.after(cell, |searcher| match unproven > 0 {
            true => searcher.prove_loss(depth + DEPTH_STEP),
            false => searcher.prove_win(depth + DEPTH_STEP),
        })
    }

    /// For the side to move.
    fn prove_win(&mut self, depth: i32) -> Option<Value> {
        let ply = self.position.ply();
        if ply + 2 > MAX_PLY {
            return None;
        }
        if let Some(win) = self.vcf(PROOF_VCF_NODES) {
            return Some(value::win_at(ply + win.plies));
        }
        if Danger::of(&self.position) == Danger::Five {
            // In Caro there may be two parries, of which only one keeps the win.
            return tactics::five_parries(&self.position)
                .find_map(|cell| self.prove_win_by(cell, depth));
        }
        match self.find_win(depth)? {
            (_, value) if value::is_win(value) => Some(value),
            (cell, _) => self.prove_win_by(cell?, depth),
        }
    }

    fn prove_win_by(&mut self, cell: Cell, depth: i32) -> Option<Value> {
        if !self.position.is_legal(cell) {
            return None;
        }
        let value = self.after(cell, |searcher| searcher.prove_loss(depth))?;
        let entry = Entry::at_least(value, cell, depth);
        self.memory
            .table
            .store(self.position.hash(), self.position.ply(), entry);
        Some(value)
    }

    /// A winning value, proven or not, and the table's move for it.
    fn find_win(&mut self, deepest: i32) -> Option<(Option<Cell>, Value)> {
        for depth in (DEPTH_STEP..deepest.max(1) + DEPTH_STEP).step_by(DEPTH_STEP as usize) {
            let mut value = self.search::<false>(UNPROVEN_WIN - 1, UNPROVEN_WIN, depth, true);
            let entry = self
                .memory
                .table
                .probe(self.position.hash(), self.position.ply());
            if value == UNPROVEN_WIN {
                // Only a win by threats alone scores higher, and it is far cheaper to prove.
                value = value.max(self.search::<false>(
                    UNPROVEN_WIN,
                    UNPROVEN_WIN + 1,
                    depth + DEPTH_STEP,
                    true,
                ));
            }
            if self.stopper.has_stopped() {
                break;
            }
            if value >= UNPROVEN_WIN {
                return Some((entry.and_then(|entry| entry.cell), value));
            }
        }
        None
    }

    /// For the side to move. A defence that holds is left in the table for the search to try first.
    fn prove_loss(&mut self, depth: i32) -> Option<Value> {
        let (ply, hash) = (self.position.ply(), self.position.hash());
        if tactics::static_win(&self.position).is_some() || self.position.is_full() {
            return None;
        }
        let known = self.memory.table.probe(hash, ply);
        if let Some(proof) = known.filter(Entry::is_proof) {
            return Some(proof.value).filter(|&value| value::is_loss(value));
        }
        let danger = Danger::of(&self.position);
        let plies = danger.plies().unwrap_or(2);
        if !self.has_time_for(plies) {
            return None;
        }
        let next_depth = depth - if danger == Danger::Five { 0 } else { PLY / 2 };
        let mut entry = Entry {
            cell: None,
            value: value::loss_at(ply + plies),
            depth,
            bound: Bound::Upper,
        };
        let tt_move = known.and_then(|entry| entry.cell);
        let mut picker = MovePicker::new(danger, tt_move, &self.ordering);
        let mut sibling = None;
        while entry.is_proof()
            && let Some((cell, _)) = picker.next(&self.position, &mut self.ordering, true)
        {
            let replayed = sibling
                .replace(cell)
                .and_then(|sibling| self.refute_like_sibling(cell, sibling));
            match replayed.or_else(|| self.after(cell, |searcher| searcher.prove_win(next_depth))) {
                Some(value) => entry.value = entry.value.max(value),
                None => entry = Entry::at_least(1 - UNPROVEN_WIN, cell, depth),
            }
        }
        picker.finish(&mut self.ordering);
        if self.stopper.has_stopped() {
            return None;
        }
        self.memory.table.store(hash, ply, entry);
        entry.is_proof().then_some(entry.value)
    }
}
