//! `master` under a node limit, so that every run on every machine finds the same.

use crate::engine::Engine;
use crate::engine::search::{Limits, Observer, Report, Score};
use crate::rules::{Game, Point};

/// A line of play, scored for the side that begins it.
pub(crate) struct Continuation {
    /// Never empty.
    pub moves: Vec<Point>,
    pub score: Score,
}

/// Searches share a transposition table, so their order affects the results.
pub(crate) struct Analyst {
    engine: Engine,
    nodes: u64,
}

impl Analyst {
    pub fn new(nodes: u64) -> Self {
        Self {
            engine: Engine::new(),
            nodes,
        }
    }

    /// Up to `count` lines, the best first; none if there is no legal move.
    pub fn lines(&mut self, game: &Game, count: usize) -> Vec<Continuation> {
        self.search(game, count, self.nodes)
    }

    /// The same, from a search several times as long.
    pub fn deeper_lines(&mut self, game: &Game, count: usize) -> Vec<Continuation> {
        self.search(game, count, self.nodes.saturating_mul(4))
    }

    fn search(&mut self, game: &Game, count: usize, nodes: u64) -> Vec<Continuation> {
        let limits = Limits {
            nodes: Some(nodes),
            ..Limits::default()
        };
        let mut last_iteration = LastIteration(None);
        self.engine.set_lines(count);
        let result = self.engine.think(game, &limits, &mut last_iteration).ok();
        // An iteration that was cut short leaves lines unscored or out of order.
        let is_won = |report: &Report| matches!(report.score(), Some(Score::Mate(1..)));
        let report = match result {
            Some(report) if count == 1 && is_won(&report) => Some(report),
            _ => last_iteration.0.or(result),
        };
        let lines = report.into_iter().flat_map(|report| report.lines);
        lines
            .filter_map(|line| {
                Some(Continuation {
                    score: line.score?,
                    moves: line.moves,
                })
            })
            .collect()
    }
}

struct LastIteration(Option<Report>);

impl Observer for LastIteration {
    fn progress(&mut self, report: &Report) {
        self.0 = Some(report.clone());
    }
}
