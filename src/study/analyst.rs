//! `master` as the study of a game needs it. Under a node limit, every run on every machine finds
//! the same.

use crate::engine::Engine;
use crate::engine::search::{Control, Limits, Observer, Report, Score};
use crate::rules::{Game, Point};

/// For each move that completes a proven line. Most are in the table, and take none.
const COMPLETION_NODES: u64 = 200_000;

/// A line of play, scored for the side that begins it.
#[derive(Clone, Debug)]
pub(crate) struct Continuation {
    /// Empty only if the game is over.
    pub moves: Vec<Point>,
    pub score: Score,
}

/// Searches share a transposition table, so their order affects the results.
pub(crate) struct Analyst<'a> {
    engine: Engine,
    limits: Limits,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Analyst<'a> {
    pub fn new(engine: Engine, limits: Limits, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            engine,
            limits,
            must_stop,
        }
    }

    /// Once it has, every search ends at once.
    pub fn has_stopped(&self) -> bool {
        (self.must_stop)()
    }

    /// Up to `count` lines, the best first; none if there is no legal move. `progress` sees each
    /// iteration.
    pub fn lines(
        &mut self,
        game: &Game,
        count: usize,
        progress: &mut dyn FnMut(&Report),
    ) -> Vec<Continuation> {
        let lines = self.search(game, count, self.limits, progress);
        lines
            .into_iter()
            .map(|line| self.completed(game, line))
            .collect()
    }

    /// A line for each move that is not proven to lose, the best first. The moves that there was
    /// no time to look at come beside them.
    pub fn defences(
        &mut self,
        game: &Game,
        progress: &mut dyn FnMut(&Report),
    ) -> (Vec<Continuation>, Vec<Point>) {
        let mut follower = Follower {
            progress,
            must_stop: self.must_stop,
        };
        let report = self.engine.defences(game, &self.limits, &mut follower).ok();
        let Some(report) = report.filter(|_| !game.is_over()) else {
            return Default::default();
        };
        let unscored = report.lines.iter().filter(|line| line.score.is_none());
        let unscored = unscored.map(|line| line.moves[0]).collect();
        let lines = Continuation::all_of(&report).filter(|line| !line.score.is_loss());
        (
            lines.map(|line| self.completed(game, line)).collect(),
            unscored,
        )
    }

    /// The best line that begins with none of `excluded`, from a search `scale` times as long.
    pub(super) fn best_line(
        &mut self,
        game: &Game,
        excluded: &[Point],
        scale: u32,
    ) -> Option<Continuation> {
        let limits = Limits {
            nodes: self
                .limits
                .nodes
                .map(|nodes| nodes.saturating_mul(scale.into())),
            turn: self.limits.turn.map(|time| time * scale),
            ..self.limits
        };
        self.engine.exclude(excluded.iter().copied());
        let line = self.search(game, 1, limits, &mut |_| {}).pop();
        self.engine.exclude([]);
        line.filter(|line| !excluded.contains(&line.moves[0]))
    }

    /// A proven line is played out to the five, against the longest defence that is found.
    pub fn completed(&mut self, game: &Game, mut line: Continuation) -> Continuation {
        let (Score::Mate(plies), Some(&first)) = (line.score, line.moves.first()) else {
            return line;
        };
        let winner = if plies > 0 {
            game.to_move()
        } else {
            !game.to_move()
        };
        let limits = Limits {
            nodes: Some(COMPLETION_NODES),
            ..Limits::default()
        };
        self.engine.set_lines(1);
        let (mut played, mut next) = (game.clone(), Some(first));
        while next.is_some_and(|point| played.play(point).is_ok()) {
            let report = self.engine.think(&played, &limits, &mut ()).ok();
            let keeps_the_win = |report: &Report| {
                played.to_move() != winner || report.score().is_some_and(Score::is_win)
            };
            next = report
                .filter(keeps_the_win)
                .map(|report| report.best_move());
        }
        if played.winner() == Some(winner) {
            line.moves = played.moves()[game.moves().len()..].to_vec();
            // The table may have lost the shorter proof, and the score must fit the line.
            line.score = Score::Mate(plies.signum() * plies.abs().max(line.moves.len() as i32));
        }
        line
    }

    fn search(
        &mut self,
        game: &Game,
        count: usize,
        limits: Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Vec<Continuation> {
        let mut last_iteration = None;
        let mut follower = Follower {
            progress: &mut |report| progress(last_iteration.insert(report.clone())),
            must_stop: self.must_stop,
        };
        self.engine.set_lines(count);
        let result = self.engine.think(game, &limits, &mut follower).ok();
        // An iteration that was cut short leaves lines unscored or out of order.
        let report = match result {
            Some(report) if count == 1 && report.score().is_some_and(Score::is_win) => Some(report),
            _ => last_iteration.or(result),
        };
        report.iter().flat_map(Continuation::all_of).collect()
    }
}

impl Continuation {
    /// The report's lines that have a score.
    pub fn all_of(report: &Report) -> impl Iterator<Item = Self> {
        report.lines.iter().filter_map(|line| {
            Some(Self {
                score: line.score?,
                moves: line.moves.clone(),
            })
        })
    }
}

/// Shows a search's iterations to one function, and asks another whether to stop.
pub(crate) struct Follower<'a> {
    pub progress: &'a mut dyn FnMut(&Report),
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Observer for Follower<'_> {
    fn progress(&mut self, report: &Report) {
        (self.progress)(report);
    }

    fn poll(&mut self) -> Control {
        Control::stop_if((self.must_stop)())
    }
}
