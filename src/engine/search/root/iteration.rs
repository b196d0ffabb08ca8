//! One iteration: the windows with which the root's moves are searched.

use super::Root;
use crate::engine::search::margins::{MoveInfo, Node, PLY};
use crate::engine::search::tunable::ASPIRATION;
use crate::engine::search::value::{self, INFINITY, Value};
use crate::engine::tactics::Danger;

impl Root<'_, '_> {
    /// Runs an iteration, and takes its result from the first thread to finish. False if none did.
    pub(super) fn shared_iteration(&mut self, depth: u32) -> bool {
        let is_finished = self.iterate(depth as i32 * PLY).is_some();
        let Some(team) = self.searcher.team else {
            return is_finished;
        };
        if is_finished {
            team.post(depth, (self.moves.clone(), self.reserve.clone()));
        }
        let Some(posted) = team.root_moves_after(depth) else {
            return false;
        };
        (self.moves, self.reserve) = posted;
        true
    }

    /// `None` if it was cut short.
    fn iterate(&mut self, depth: i32) -> Option<()> {
        if self.loss().is_some() {
            return self.longest_defence(depth);
        }
        if let Some(win) = self.overdue_win() {
            return self.search_line(0, win, INFINITY, depth).map(drop);
        }
        for line in 0..self.multi_pv {
            let guess = self.moves[line]
                .value
                .filter(|&guess| depth >= 4 * PLY && !value::is_proven(guess));
            self.aspiration_search(line, guess, depth)?;
        }
        Some(())
    }

    /// Widens an aspiration window round the `guess` until the value is inside it.
    fn aspiration_search(&mut self, line: usize, guess: Option<Value>, depth: i32) -> Option<()> {
        let mut width = ASPIRATION.get();
        let (mut alpha, mut beta) = guess.map_or((-INFINITY, INFINITY), |guess| {
            (guess - width, guess + width)
        });
        loop {
            let value = self.search_line(line, alpha, beta, depth)?;
            width *= 2;
            let widened = |sign| {
                if value::is_proven(value) || width > 1000 {
                    sign * INFINITY
                } else {
                    value + sign * width
                }
            };
            if value <= alpha {
                alpha = widened(-1);
            } else if value >= beta && !value::is_win(value) {
                beta = widened(1);
            } else {
                return Some(());
            }
        }
    }

    /// When every move loses. A proof is seldom the shortest, so the move that seems to hold out
    /// longest may not. This seeks a quicker win against it, and against each that takes its place.
    fn longest_defence(&mut self, depth: i32) -> Option<()> {
        let node = Node::root(depth, Danger::of(&self.searcher.position));
        let move_info = MoveInfo {
            index: 0,
            policy_gap: 0,
            is_four: false,
        };
        loop {
            let loss = self.loss()?;
            let (best, searcher) = (&mut self.moves[0], &mut self.searcher);
            let by_fours = searcher.after(best.cell, |searcher| {
                let win = searcher.vcf_within(value::plies(loss) - 2)?;
                Some(value::win_at(1 + win.plies))
            });
            let value = match by_fours {
                Some(value) => value,
                None if searcher.stopper.is_over(searcher.position.nodes()) => return None,
                None => searcher.try_move::<false>(best.cell, loss - 1, loss, node, move_info),
            };
            if searcher.stopper.has_stopped() {
                return None;
            }
            if value >= loss {
                return Some(());
            }
            best.loss = Some(value);
            self.promote_toughest(0);
        }
    }
}
