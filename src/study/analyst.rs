//! `master` under a node limit, so that every run on every machine finds the same.

use crate::engine::Engine;
use crate::engine::search::{Control, Limits, Observer, Report, Score};
use crate::rules::{Game, Point};

/// A line of play, scored for the side that begins it.
pub(crate) struct Continuation {
    /// Never empty.
    pub moves: Vec<Point>,
    pub score: Score,
}

/// Searches share a transposition table, so their order affects the results.
pub(crate) struct Analyst<'a> {
    engine: Engine,
    nodes: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Analyst<'a> {
    pub fn new(nodes: u64) -> Self {
        Self::stoppable(Engine::new(), nodes, &|| false)
    }

    /// Once it `must_stop`, every search ends at once, with lines that are worth nothing.
    pub fn stoppable(engine: Engine, nodes: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            engine,
            nodes,
            must_stop,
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
        let mut observer = LastIteration {
            report: None,
            must_stop: self.must_stop,
        };
        self.engine.set_lines(count);
        let result = self.engine.think(game, &limits, &mut observer).ok();
        // An iteration that was cut short leaves lines unscored or out of order.
        let is_won = |report: &Report| matches!(report.score(), Some(Score::Mate(1..)));
        let report = match result {
            Some(report) if count == 1 && is_won(&report) => Some(report),
            _ => observer.report.or(result),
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

struct LastIteration<'a> {
    report: Option<Report>,
    must_stop: &'a dyn Fn() -> bool,
}

impl Observer for LastIteration<'_> {
    fn progress(&mut self, report: &Report) {
        self.report = Some(report.clone());
    }

    fn poll(&mut self) -> Control {
        Control::stop_if((self.must_stop)())
    }
}
