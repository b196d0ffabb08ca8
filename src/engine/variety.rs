//! Choosing among moves that are about equal, so that a memorised line does not win again.

use rand::RngExt;

use super::board::Position;
use super::search::{Limits, Observer, Report, Score, Task};
use super::{Engine, Random};
use crate::rules::{Game, MoveError};

/// `master` varies its moves while the board has fewer stones than this.
const OPENING_STONES: usize = 8;
const OPENING_LINES: usize = 4;
/// About two points of winning chance in a level game.
const OPENING_SLACK: i32 = 15;

impl Engine {
    /// `master`'s move against a person.
    pub(super) fn search_with_variety(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Report<Score>, MoveError> {
        let stones = game.stones().count();
        if stones >= OPENING_STONES || self.task.multi_pv > 1 {
            return self.search(game, limits, observer);
        }
        if stones == 0 {
            // The centre is the only candidate, so one iteration finds it.
            let limits = Limits {
                depth: Some(1),
                ..*limits
            };
            return self.search(game, &limits, observer);
        }
        let task = Task {
            multi_pv: OPENING_LINES,
            ..self.task
        };
        let report = self.with_task(task, |engine| engine.search(game, limits, observer))?;
        let random = &mut self.random(Position::new(game).hash());
        Ok(choose_line(report, OPENING_SLACK, random))
    }
}

/// Keeps one of the lines that score within `slack` of the best. A win is never traded, nor a long
/// defence for a short one.
pub(super) fn choose_line(
    mut report: Report<Score>,
    slack: i32,
    random: &mut Random,
) -> Report<Score> {
    let equals = match report.score() {
        // Until an iteration has finished, the later lines have no scores of their own.
        Score::Estimate(best) if report.depth.is_some() => (report.lines.iter())
            .filter(|line| line.score >= Score::Estimate(best - slack))
            .count(),
        _ => 1,
    };
    // Drawn as a `u32`, which is the same on every platform.
    let chosen = random.random_range(0..equals as u32);
    report.lines = vec![report.lines.swap_remove(chosen as usize)];
    report
}
