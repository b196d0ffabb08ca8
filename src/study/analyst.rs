//! Searches for the study of a game. With one thread and a node limit, every run on every machine
//! finds the same.

use std::cmp::Reverse;

use crate::engine::Engine;
use crate::engine::search::{Control, Limits, Line, Observer, Report, Score};
use crate::formats::tree::Continuation;
use crate::rules::{Game, Point};

/// For each move that completes a proven line. Most are in the table, and take none.
const COMPLETION_NODES: u64 = 200_000;

/// Searches share a transposition table, so their order affects the results.
pub(crate) struct Analyst<'a> {
    engine: Engine,
    limits: Limits,
    /// Once it has said to stop, it must say so to every later search.
    observer: &'a mut dyn Observer,
}

impl<'a> Analyst<'a> {
    pub fn new(engine: Engine, limits: Limits, observer: &'a mut dyn Observer) -> Self {
        Self {
            engine,
            limits,
            observer,
        }
    }

    /// Whether the observer has said to stop. Every search then ends at once.
    pub fn has_stopped(&mut self) -> bool {
        self.observer.poll() == Control::Stop
    }

    /// Up to `count` lines, the best first; none if there is no legal move.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub fn lines(&mut self, game: &Game, count: usize) -> Vec<Continuation> {
        let lines = self.search(game, count, self.limits);
        self.all_completed(game, lines)
    }

    /// A line for each move that is not proven to lose, the best first. The moves that there was
    /// no time to look at come beside them.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub fn defences(&mut self, game: &Game) -> (Vec<Continuation>, Vec<Point>) {
        let report = self.engine.defences(game, &self.limits, self.observer).ok();
        let Some(report) = report.filter(|_| !game.is_over()) else {
            return Default::default();
        };
        let lines = report.lines.into_iter().map(Continuation::from);
        let holding = lines.filter(|line| !line.score.is_loss()).collect();
        (self.all_completed(game, holding), report.unexamined)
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
        let line = self.search(game, 1, limits).pop();
        self.engine.exclude([]);
        line.filter(|line| !excluded.contains(&line.moves[0]))
    }

    /// The solver's win for the side to move, within the limits of one search.
    #[cfg(feature = "messages")]
    pub(super) fn forced_win(&mut self, game: &Game) -> Option<Continuation> {
        let usual = crate::engine::solver::SolveOptions::default();
        let options = crate::engine::solver::SolveOptions {
            nodes: self.limits.nodes.unwrap_or(usual.nodes),
            time: self.limits.turn,
            ..usual
        };
        let report = self.engine.solve(game, &options, self.observer).ok()?;
        let proof = report.proofs.first()?;
        Some(Continuation {
            moves: proof.line(game),
            score: Score::Mate(proof.plies() as i32),
        })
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
        let limits = Limits::of_nodes(COMPLETION_NODES);
        self.engine.set_lines(1);
        let (mut played, mut next) = (game.clone(), Some(first));
        while next.is_some_and(|point| played.play(point).is_ok()) {
            let report = self.engine.search(&played, &limits, &mut ()).ok();
            let keeps_the_win =
                |report: &Report<Score>| played.to_move() != winner || report.score().is_win();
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

    /// Sorts the lines again, since completing one can lengthen its proof.
    fn all_completed(&mut self, game: &Game, lines: Vec<Continuation>) -> Vec<Continuation> {
        let lines = lines.into_iter().map(|line| self.completed(game, line));
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|line| Reverse(line.score));
        lines
    }

    fn search(&mut self, game: &Game, count: usize, limits: Limits) -> Vec<Continuation> {
        self.engine.set_lines(count);
        let report = self.engine.search(game, &limits, self.observer).ok();
        let report = report.filter(|_| !game.is_over());
        let lines = report.into_iter().flat_map(|report| report.lines);
        lines.map(Continuation::from).collect()
    }
}

impl From<Line<Score>> for Continuation {
    fn from(Line { moves, score }: Line<Score>) -> Self {
        Self { moves, score }
    }
}

impl Continuation {
    /// The report's lines that have a score.
    #[cfg(any(feature = "tools", feature = "messages"))]
    pub fn all_of(report: &Report) -> impl Iterator<Item = Self> {
        report.lines.iter().filter_map(|line| {
            Some(Self {
                score: line.score?,
                moves: line.moves.clone(),
            })
        })
    }
}
