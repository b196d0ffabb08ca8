//! Scores many moves, each by a search of its own, in rounds that grow longer. MultiPV would do
//! the same in a time that grows with the square of their number.

use std::cmp::Reverse;
use std::mem;

use super::Engine;
use super::search::{Control, Limits, Line, Observer, Report, Score, Stopper, Task, value};
use crate::engine::order::sort_by_rank;
use crate::rules::{Game, MoveError, Point};

/// For each move.
const FIRST_ROUND_NODES: u64 = 300;
const GROWTH: u64 = 3;
/// A balancing search halves its candidates after each round, down to this many.
const FINALISTS: usize = 3;
/// Of a pair of moves: the points that are tried for the first, and then for the second.
const PAIR_WIDTHS: [usize; 2] = [9, 36];

/// One move or a pair, and the play expected after it.
struct Candidate {
    line: Line,
    length: usize,
    /// Whether a longer search would tell no more.
    is_settled: bool,
}

/// Holds one of the short searches to the limits of the whole.
struct Within<'a, 'observer> {
    stopper: &'a mut Stopper<'observer>,
    nodes_before: u64,
}

impl Observer for Within<'_, '_> {
    fn poll(&mut self) -> Control {
        self.stopper.check(self.nodes_before);
        Control::stop_if(self.stopper.has_stopped())
    }
}

impl Engine {
    /// A line for every move that is not proven to lose, the best first. If all lose, the one
    /// that holds out longest.
    pub(crate) fn defences(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        let moves = self
            .nearest_moves(game)
            .into_iter()
            .map(|point| vec![point]);
        self.survey(game, moves.collect(), limits, observer, |candidates| {
            let rank = |score: Option<Score>| (!score.is_some_and(Score::is_loss), score);
            candidates.sort_by_key(|candidate| Reverse(rank(candidate.line.score)));
            let holding = candidates.partition_point(|candidate| rank(candidate.line.score).0);
            holding.max(1)
        })
    }

    /// The move, or the move and the reply, that brings the mover's score nearest to `target`.
    pub(crate) fn balance(
        &mut self,
        game: &Game,
        target: i32,
        is_pair: bool,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        let firsts = self.nearest_moves(game).into_iter();
        let mut candidates = Vec::new();
        for first in firsts
            .clone()
            .take(if is_pair { PAIR_WIDTHS[0] } else { 0 })
        {
            let mut after = game.clone();
            after.play(first)?;
            let seconds = self.nearest_moves(&after).into_iter().take(PAIR_WIDTHS[1]);
            candidates.extend(seconds.map(|second| vec![first, second]));
        }
        if candidates.is_empty() {
            candidates.extend(firsts.map(|point| vec![point]));
        }
        self.nearest_to(target, game, candidates, limits, observer)
    }

    /// Of `candidates`, the one whose score is nearest to `target`. The report has its line alone.
    pub(super) fn nearest_to(
        &mut self,
        target: i32,
        game: &Game,
        candidates: Vec<Vec<Point>>,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report, MoveError> {
        self.survey(game, candidates, limits, observer, |candidates| {
            let miss = |score| value::from_score(score).abs_diff(target);
            sort_by_rank(candidates, |candidate| {
                candidate.line.score.map_or(u32::MAX, miss).into()
            });
            candidates.truncate(FINALISTS.max(candidates.len() / 2));
            1
        })
    }

    /// The moves that are legal and not excluded, outwards from the last stone.
    fn nearest_moves(&self, game: &Game) -> Vec<Point> {
        let last = game
            .stones()
            .last()
            .map_or(game.size().centre(), |(point, _)| point);
        let (excluded, allowed): (Vec<_>, Vec<_>) = game
            .legal_moves()
            .partition(|&point| self.task.excluded.contains(point.into()));
        let mut moves = if allowed.is_empty() {
            excluded
        } else {
            allowed
        };
        sort_by_rank(&mut moves, |point| point.distance(last).into());
        moves
    }

    /// After each round `sift` orders the candidates, may drop some, and tells how many to report.
    fn survey(
        &mut self,
        game: &Game,
        candidates: Vec<Vec<Point>>,
        limits: &Limits,
        observer: &mut dyn Observer,
        sift: impl Fn(&mut Vec<Candidate>) -> usize,
    ) -> Result<Report, MoveError> {
        if candidates.is_empty() {
            return self.think(game, limits, observer);
        }
        let mut candidates: Vec<_> = candidates.into_iter().map(Candidate::new).collect();
        let mut stopper = Stopper::start(*limits, game.stones().count(), observer);
        let mut report = Report::of_move(candidates[0].line.moves[0], None);
        let mut round_nodes = FIRST_ROUND_NODES;
        loop {
            for candidate in candidates
                .iter_mut()
                .filter(|candidate| !candidate.is_settled)
            {
                stopper.check(report.nodes);
                if stopper.has_stopped() {
                    break;
                }
                let share = Limits {
                    nodes: Some(round_nodes.min(stopper.node_limit() - report.nodes)),
                    depth: limits.depth,
                    ..Limits::default()
                };
                let within = &mut Within {
                    stopper: &mut stopper,
                    nodes_before: report.nodes,
                };
                if let Some(found) = self.examine(game, candidate, &share, within) {
                    report.nodes += found.nodes;
                    report.depth = report.depth.max(found.depth);
                }
            }
            let shown = sift(&mut candidates);
            let lines = candidates.iter().map(|candidate| &candidate.line);
            let losing = lines
                .clone()
                .filter(|line| line.score.is_some_and(Score::is_loss));
            report.losing_moves = losing.map(|line| line.moves[0]).collect();
            report.lines = lines.take(shown).cloned().collect();
            report.time = stopper.time().elapsed();
            if stopper.has_stopped()
                || stopper.time().has_spent(1.0)
                || candidates.iter().all(|candidate| candidate.is_settled)
            {
                return Ok(report);
            }
            stopper.tell(&report);
            round_nodes = round_nodes.saturating_mul(GROWTH);
        }
    }

    /// Updates the candidate. There is no search if it ends the game.
    fn examine(
        &mut self,
        game: &Game,
        candidate: &mut Candidate,
        limits: &Limits,
        within: &mut Within,
    ) -> Option<Report> {
        let own = candidate.line.moves[..candidate.length].to_vec();
        let after = game
            .clone()
            .followed_by(&own)
            .expect("candidates are legal");
        let backed_up = |score: Score| own.iter().fold(score, |score, _| score.backed_up());
        if after.is_over() {
            candidate.line.score = Some(backed_up(Score::of_result(&after)));
            candidate.is_settled = true;
            return None;
        }
        let task = mem::replace(
            &mut self.task,
            Task {
                wants_score: true,
                ..Task::default()
            },
        );
        let found = self.think(&after, limits, within);
        self.task = task;
        let found = found.ok()?;
        candidate.is_settled =
            Some(found.nodes) < limits.nodes || found.score().is_some_and(Score::is_proven);
        // What a search says when it is cut short may be less than was known.
        if let Some(score) = found.score().filter(|_| !within.stopper.has_stopped()) {
            candidate.line.score = Some(backed_up(score));
            candidate.line.moves = [&own[..], &found.lines[0].moves].concat();
        }
        Some(found)
    }
}

impl Candidate {
    fn new(moves: Vec<Point>) -> Self {
        Self {
            length: moves.len(),
            line: Line { moves, score: None },
            is_settled: false,
        }
    }
}
