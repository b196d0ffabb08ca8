//! `hard` and `expert`: a plain alpha-beta search of the few best-looking cells.

use std::time::Duration;

use rand::seq::IndexedRandom;

use super::instant;
use super::scorer::{best_of, five_blocks, legal, near, own};
use super::spans::SpanEval;
use crate::engine::Random;
use crate::engine::board::pattern::Class;
use crate::engine::board::{Cell, Position};
use crate::engine::search::table::{Bound, Entry, Table};
use crate::engine::search::value::{self, DRAW, INFINITY, MAX_ESTIMATE, Value};
use crate::engine::search::{Report, Score, Stopper};
use crate::engine::tactics::{self, Danger};

const TABLE_BYTES: usize = 1 << 20;
/// Values within this of the best count as a tie.
const NEAR_TIE: Value = 4;

/// What sets `hard` and `expert` apart.
pub(super) struct Profile {
    /// How many cells are tried at each node.
    pub width: usize,
    max_depth: u32,
    max_time: Duration,
    answers_open_threes: bool,
}

pub(super) const HARD: Profile = Profile {
    width: 10,
    max_depth: 4,
    max_time: Duration::from_millis(400),
    answers_open_threes: false,
};
pub(super) const EXPERT: Profile = Profile {
    width: 12,
    max_depth: 40,
    max_time: Duration::from_millis(700),
    answers_open_threes: true,
};

pub(crate) fn hard(position: &mut Position, random: &mut Random, stopper: &mut Stopper) -> Report {
    think(&HARD, position, random, stopper)
}

pub(crate) fn expert(
    position: &mut Position,
    random: &mut Random,
    stopper: &mut Stopper,
) -> Report {
    match unstoppable_four(position, stopper) {
        Some(cell) => Report::of_move(cell.point(), Some(Score::Mate(3))),
        None => think(&EXPERT, position, random, stopper),
    }
}

/// A four that leaves the opponent neither a five nor a legal block.
fn unstoppable_four(position: &mut Position, stopper: &Stopper) -> Option<Cell> {
    let us = position.to_move();
    if position.has(us, Class::Five) {
        return None;
    }
    let wins = |position: &mut Position| {
        !position.has(!us, Class::Five) && five_blocks(position).is_empty()
    };
    let fours = legal(position, &tactics::fours(position, us));
    fours
        .into_iter()
        .find(|&cell| position.nodes() < stopper.node_limit() && position.after(cell, wins))
}

fn think(
    profile: &Profile,
    position: &mut Position,
    random: &mut Random,
    stopper: &mut Stopper,
) -> Report {
    stopper.cap_time(profile.max_time);
    let mut cells = profile.candidates(position);
    if let Some(five) = own(position, Class::Five).choose(random) {
        return Report::of_move(five.point(), Some(Score::Mate(1)));
    }
    let mut report = Report::of_move(instant::easy(position, random).point(), None);
    if let [only] = cells[..] {
        return Report::of_move(only.point(), None);
    }

    let mut table = Table::new(TABLE_BYTES);
    table.grow_to(TABLE_BYTES);
    let mut search = Lookahead {
        profile,
        eval: SpanEval::new(position),
        position,
        table,
        stopper,
    };
    let first_depth = if search.stopper.allows_depth(2) { 2 } else { 1 };
    for depth in (first_depth..=profile.max_depth).step_by(2) {
        if !search.stopper.begin_iteration(depth) {
            break;
        }
        let Some((cell, value)) = search.iterate(&mut cells, depth, random) else {
            break;
        };
        // Only some replies were tried, so a win found here is an estimate, not a proof.
        let score = Some(Score::Estimate(value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)));
        report = Report {
            depth: Some(depth),
            nodes: search.position.nodes(),
            time: search.stopper.time().elapsed(),
            ..Report::of_move(cell.point(), score)
        };
        search.stopper.report_progress(report.clone());
        // The next iteration would take several times as long as all so far, and be thrown away.
        let is_late = search
            .stopper
            .time()
            .deadline()
            .is_some_and(|deadline| search.stopper.time().elapsed() > deadline / 5);
        if value::is_proven(value) || (is_late && depth >= 4) {
            break;
        }
    }
    report
}

impl Profile {
    /// For a side without a five of its own; best first.
    pub(super) fn candidates(&self, position: &Position) -> Vec<Cell> {
        let mut cells = match Danger::of(position) {
            Danger::Five => five_blocks(position),
            Danger::OpenFour if self.answers_open_threes => {
                legal(position, &tactics::replies(position, Danger::OpenFour))
            }
            _ => Vec::new(),
        };
        if cells.is_empty() {
            cells = near(position);
        }
        best_of(position, cells, self.width)
    }
}

struct Lookahead<'a, 'observer> {
    profile: &'a Profile,
    position: &'a mut Position,
    eval: SpanEval,
    table: Table,
    stopper: &'a mut Stopper<'observer>,
}

impl Lookahead<'_, '_> {
    /// Picks one of the best moves, and brings it to the front of `cells`. `None` if time ran out.
    fn iterate(
        &mut self,
        cells: &mut [Cell],
        depth: u32,
        random: &mut Random,
    ) -> Option<(Cell, Value)> {
        let tie = |best: Value| {
            if value::is_proven(best) {
                best
            } else {
                best - NEAR_TIE
            }
        };
        let mut best = -INFINITY + 1;
        let mut values = Vec::new();
        for &cell in cells.iter() {
            let value = self.try_move(cell, tie(best) - 1, INFINITY, depth as i32)?;
            best = best.max(value);
            values.push((cell, value));
        }
        values.retain(|&(_, value)| value >= tie(best));
        // When everything loses, the best-looking cell at least makes the opponent prove it.
        let &(cell, value) = if value::is_loss(best) {
            values.first()
        } else {
            values.choose(random)
        }?;
        bring_forward(cells, cell);
        Some((cell, value))
    }

    fn try_move(&mut self, cell: Cell, alpha: Value, beta: Value, depth: i32) -> Option<Value> {
        if self.stopper.is_over(self.position.nodes()) {
            return None;
        }
        self.eval.set(cell, Some(self.position.to_move()));
        self.position.make(cell);
        let value = self.search(-beta, -alpha, depth - 1);
        self.position.undo();
        self.eval.set(cell, None);
        Some(-value?)
    }

    fn search(&mut self, alpha: Value, beta: Value, depth: i32) -> Option<Value> {
        let (us, ply, hash) = (
            self.position.to_move(),
            self.position.ply(),
            self.position.hash(),
        );
        if self.position.has(us, Class::Five) {
            return Some(value::win_at(ply + 1));
        }
        if self.position.is_full() {
            return Some(DRAW);
        }
        if depth == 0 {
            return Some(self.eval.evaluate(us).clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        }
        let entry = self.table.probe(hash, ply);
        if let Some(entry) =
            entry.filter(|entry| entry.depth >= depth && entry.allows_cutoff(alpha, beta))
        {
            return Some(entry.value);
        }
        let mut cells = self.profile.candidates(self.position);
        if let Some(cell) = entry.and_then(|entry| entry.cell) {
            bring_forward(&mut cells, cell);
        }
        let (mut best, mut best_cell) = (value::loss_at(ply + 2), None);
        for cell in cells {
            let value = self.try_move(cell, alpha.max(best), beta, depth)?;
            if value > best {
                (best, best_cell) = (value, Some(cell));
            }
            if best >= beta {
                break;
            }
        }
        let bound = Bound::of(best, alpha, beta);
        self.table.store(
            hash,
            ply,
            Entry {
                cell: best_cell,
                value: best,
                depth,
                bound,
            },
        );
        Some(best)
    }
}

fn bring_forward(cells: &mut [Cell], cell: Cell) {
    if let Some(place) = cells.iter().position(|&other| other == cell) {
        cells[..=place].rotate_right(1);
    }
}
