//! Scores many moves, each by a search of its own, in rounds that grow longer. MultiPV would do
//! the same in a time that grows with the square of their number.

use std::cmp::Reverse;

use super::Engine;
use super::search::{Limits, Line, Observer, Report, Score, StopWhen, Stopper, Task, value};
use crate::engine::order::sort_by_int;
use crate::rules::{Game, MoveError, Point};

/// The nodes for each candidate in the first round. Each later round has [`GROWTH`] times as many.
const FIRST_ROUND_NODES: u64 = 300;
const GROWTH: u64 = 3;
/// A balancing search halves its candidates after each round, down to this many.
const FINALISTS: usize = 3;
/// How many points are tried for the first move of a pair, and for the second.
const PAIR_WIDTHS: [usize; 2] = [9, 36];

/// One or more moves, and the play expected after them.
struct SurveyEntry {
    /// It has no score until it has been examined.
    line: Line,
    /// How many moves of the line are the candidate itself.
    length: usize,
    /// Whether a longer search would tell no more.
    is_settled: bool,
}

impl Engine {
    /// A line for every move that is not proven to lose, the best first. If all lose, the one
    /// that holds out longest. The report lists apart the moves that there was no time for.
    pub(crate) fn defences(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        let moves = self
            .nearest_moves(game)
            .into_iter()
            .map(|point| vec![point]);
        self.survey(game, moves.collect(), limits, observer, |candidates| {
            candidates.sort_by_key(|candidate| Reverse(candidate.line.score));
            let holding = candidates.partition_point(SurveyEntry::holds);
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
    ) -> Result<Report<Score>, MoveError> {
        let firsts = self.nearest_moves(game);
        let mut candidates = Vec::new();
        if is_pair {
            for &first in firsts.iter().take(PAIR_WIDTHS[0]) {
                let mut after = game.clone();
                after.play(first)?;
                let seconds = self.nearest_moves(&after).into_iter().take(PAIR_WIDTHS[1]);
                candidates.extend(seconds.map(|second| vec![first, second]));
            }
        }
        if candidates.is_empty() {
            candidates.extend(firsts.into_iter().map(|point| vec![point]));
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
    ) -> Result<Report<Score>, MoveError> {
        self.survey(game, candidates, limits, observer, |candidates| {
            let distance = |score| value::from_score(score).abs_diff(target);
            sort_by_int(candidates, |candidate| {
                candidate.line.score.map_or(u32::MAX, distance).into()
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
        sort_by_int(&mut moves, |point| point.distance(last).into());
        moves
    }

    /// After each round `select` orders the candidates, those with a score first. It may drop some,
    /// and tells how many to report.
    fn survey(
        &mut self,
        game: &Game,
        candidates: Vec<Vec<Point>>,
        limits: &Limits,
        observer: &mut dyn Observer,
        select: impl Fn(&mut Vec<SurveyEntry>) -> usize,
    ) -> Result<Report<Score>, MoveError> {
        if candidates.is_empty() {
            return self.search(game, limits, observer);
        }
        let mut candidates: Vec<_> = candidates.into_iter().map(SurveyEntry::new).collect();
        let mut stopper = Stopper::start(*limits, game.stones().count(), observer);
        let (mut nodes, mut depth, mut round_nodes) = (0, None, FIRST_ROUND_NODES);
        loop {
            // Even after a stop it goes on, by static evals, until it has a move to recommend.
            let mut has_answer = candidates.iter().any(SurveyEntry::holds);
            for candidate in candidates
                .iter_mut()
                .filter(|candidate| !candidate.is_settled)
            {
                let has_stopped = stopper.check(nodes);
                if has_stopped && has_answer {
                    break;
                }
                let nodes_left = match has_stopped {
                    true => 0,
                    false => stopper.node_limit() - nodes,
                };
                let share = Limits {
                    depth: limits.depth,
                    ..Limits::of_nodes(round_nodes.min(nodes_left))
                };
                if let Some(found) =
                    self.search_candidate(game, candidate, &share, &mut stopper, nodes)?
                {
                    nodes += found.nodes;
                    depth = depth.max(found.depth);
                }
                has_answer |= candidate.holds();
            }
            let shown = select(&mut candidates);
            let first_moves = |is_wanted: fn(Option<Score>) -> bool| {
                let lines = candidates.iter().map(|candidate| &candidate.line);
                let wanted = lines.filter(|line| is_wanted(line.score));
                wanted.map(|line| line.moves[0]).collect()
            };
            let lines = candidates.iter().filter_map(SurveyEntry::scored_line);
            let report = Report {
                lines: lines.take(shown).collect(),
                depth,
                nodes,
                time: stopper.time().elapsed(),
                losing_moves: first_moves(|score| score.is_some_and(Score::is_loss)),
                unexamined: first_moves(|score| score.is_none()),
            };
            if stopper.has_stopped()
                || stopper.time().has_spent(1.0)
                || candidates.iter().all(|candidate| candidate.is_settled)
            {
                return Ok(report);
            }
            stopper.report_progress(report.into());
            round_nodes = round_nodes.saturating_mul(GROWTH);
        }
    }

    /// Searches one candidate within `limits`, or until the whole survey's `stopper` stops.
    /// `None` if the candidate ends the game, and so needs no search.
    fn search_candidate(
        &mut self,
        game: &Game,
        candidate: &mut SurveyEntry,
        limits: &Limits,
        stopper: &mut Stopper,
        nodes_before: u64,
    ) -> Result<Option<Report<Score>>, MoveError> {
        let own = candidate.line.moves[..candidate.length].to_vec();
        let after = game
            .clone()
            .followed_by(&own)
            .expect("candidates are legal");
        let backed_up = |score: Score| own.iter().fold(score, |score, _| score.backed_up());
        if after.is_over() {
            candidate.line.score = Some(backed_up(Score::of_result(&after)));
            candidate.is_settled = true;
            return Ok(None);
        }
        let task = Task {
            wants_score: true,
            ..Task::default()
        };
        let observer = &mut StopWhen(|| stopper.check(nodes_before));
        let found = self.with_task(task, |engine| engine.search(&after, limits, observer))?;
        candidate.is_settled = Some(found.nodes) < limits.nodes || found.score().is_proven();
        // What a search says when it is cut short may be less than was known.
        if candidate.line.score.is_none() || !stopper.has_stopped() {
            candidate.line.score = Some(backed_up(found.score()));
            candidate.line.moves = [&own[..], &found.lines[0].moves].concat();
        }
        Ok(Some(found))
    }
}

impl SurveyEntry {
    fn new(moves: Vec<Point>) -> Self {
        Self {
            length: moves.len(),
            line: Line { moves, score: None },
            is_settled: false,
        }
    }

    /// Whether it has been examined, and not proven to lose.
    fn holds(&self) -> bool {
        self.line.score.is_some_and(|score| !score.is_loss())
    }

    fn scored_line(&self) -> Option<Line<Score>> {
        Some(Line {
            score: self.line.score?,
            moves: self.line.moves.clone(),
        })
    }
}
