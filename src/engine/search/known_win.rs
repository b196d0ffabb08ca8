//! The win that the root can play without a search. It is the shortest of those at hand, so that
//! a five that has been announced comes nearer with every move.

use super::node::Searcher;
use super::table::{Bound, Entry};
use super::value::{self, Value};
use crate::engine::board::{Cell, CellSet};
use crate::engine::tactics::{self, Win};

/// Nodes for each VCF search.
const ROOT_VCF_NODES: u64 = 2000;

impl Searcher<'_, '_> {
    pub(super) fn known_win(&mut self, announced: Option<Value>) -> Option<Win> {
        // A position with a five to parry is not stored, but those after the parry are.
        let parries = tactics::five_parries(&self.position).collect();
        let win = self
            .remembered_win(parries)
            .or_else(|| self.vcf(ROOT_VCF_NODES))
            .map(|win| self.shortened(win));
        if win.map(|win| value::win_at(win.plies)) >= announced {
            return win;
        }
        // The table has lost this position, but it may have the next. This can take every node
        // that is left, so it comes last.
        let found = self.remembered_win(*self.position.empty_cells());
        win.into_iter().chain(found).min_by_key(|win| win.plies)
    }

    /// The quickest VCF, if one is quicker than `win`.
    fn shortened(&mut self, mut win: Win) -> Win {
        while win.plies > 1
            && let Some(shorter) = self.vcf_within(win.plies - 2)
        {
            win = shorter;
        }
        win
    }

    /// Notes for the next search that `cell` has been announced to win with this value.
    pub(super) fn announce_win(&self, cell: Cell, win: Value) {
        let entry = Entry {
            cell: None,
            value: -win,
            // The deepest entries are the last to be replaced.
            depth: i32::MAX,
            bound: Bound::Upper,
        };
        self.memory
            .table
            .store(self.position.hash_after(cell), 1, entry);
    }

    /// The value of the win that is still to come, if the position before this one was proven lost.
    pub(super) fn announced_win(&self) -> Option<Value> {
        let entry = self.memory.table.probe(self.position.previous_hash()?, 0)?;
        (entry.is_proof() && entry.value < 0).then(|| value::seen_later(-entry.value, 1))
    }

    /// A VCF whose five comes no later than this ply of the search.
    pub(super) fn vcf_within(&mut self, last_ply: usize) -> Option<Win> {
        let node_limit = self.node_limit(ROOT_VCF_NODES);
        tactics::vcf_within(&mut self.position, node_limit, last_ply)
    }

    /// The best win among the proofs that earlier searches left, for this position and after `cells`.
    fn remembered_win(&mut self, cells: CellSet) -> Option<Win> {
        let entry = self
            .memory
            .table
            .probe(self.position.hash(), 0)
            .filter(Entry::is_proof);
        let mut wins = Vec::from_iter(entry.and_then(|entry| Some((entry.value, entry.cell?))));
        for cell in cells.iter() {
            if self.position.is_legal(cell) {
                wins.extend(
                    self.after(cell, Self::remembered_loss)
                        .map(|value| (value, cell)),
                );
            }
        }
        let (value, cell) = wins
            .into_iter()
            .max()
            .filter(|&(value, _)| value::is_win(value))?;
        let plies = value::plies(value);
        Some(Win { cell, plies })
    }

    fn remembered_loss(&mut self) -> Option<Value> {
        let entry = self
            .memory
            .table
            .probe(self.position.hash(), self.position.ply());
        let proof = entry.filter(Entry::is_proof).map(|entry| entry.value);
        proof.or_else(|| self.replay_defence(0))
    }
}
