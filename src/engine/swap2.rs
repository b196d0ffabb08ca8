//! The Swap2 opening: one player sets three stones, and the other chooses a colour.

use std::time::Duration;

use web_time::Instant;

use super::Engine;
use super::scatter::{inner_point, scatter};
use crate::engine::order::sort_by_rank;
use crate::engine::search::{Control, Limits, Observer, Report, Score};
use crate::rules::{Game, MoveError, Point};

/// How many openings are judged in each round. The most balanced go on to the next.
const ROUNDS: [usize; 3] = [24, 6, 2];
/// For each judgement, if nothing else limits it.
const LONGEST_JUDGEMENT: Duration = Duration::from_secs(2);
const OPENING_RADIUS: u8 = 3;
/// For choosing a colour on behalf of a level that has no score of its own. They take under a millisecond.
const GLANCE_NODES: u64 = 200;

pub(crate) enum Swap2 {
    Propose(Vec<Point>),
    /// Take the colour that is not to move.
    Swap,
    Play(Report),
}

/// For a run of searches that share one limit: once the observer interrupts one, all are stopped.
struct StopLatch<'a> {
    observer: &'a mut dyn Observer,
    has_stopped: bool,
}

impl Observer for StopLatch<'_> {
    fn poll(&mut self) -> Control {
        self.has_stopped |= self.observer.poll() != Control::Continue;
        if self.has_stopped {
            Control::Stop
        } else {
            Control::Continue
        }
    }
}

impl Engine {
    /// For an empty board, or one with the opponent's three or five stones.
    ///
    /// Adding two stones is never chosen: that hands the choice of colour back, which can be
    /// worth no more than making it.
    pub(crate) fn swap2(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Swap2, MoveError> {
        if game.stones().next().is_none() {
            return self
                .balanced_opening(
                    game,
                    limits,
                    &mut StopLatch {
                        observer,
                        has_stopped: false,
                    },
                )
                .map(Swap2::Propose);
        }
        let report = self.think(game, limits, observer)?;
        let glance = Limits {
            nodes: Some(GLANCE_NODES),
            ..Limits::default()
        };
        let score = match report.score() {
            Some(score) => score,
            None => self.search(game, &glance, &mut ())?.score(),
        };
        Ok(if score.is_worse() {
            Swap2::Swap
        } else {
            Swap2::Play(report)
        })
    }

    fn balanced_opening(
        &mut self,
        empty: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Point>, MoveError> {
        let mut random = self.random(0);
        let candidate = || {
            let centre = inner_point(empty.size(), &mut random);
            scatter(empty.clone(), centre, OPENING_RADIUS, 3, &mut random)
        };
        let candidates = std::iter::repeat_with(candidate).flatten();
        let mut openings: Vec<_> = candidates.take(ROUNDS[0]).map(|game| (0, game)).collect();
        // Only master has a score to balance by, and the time for it.
        if !self.plays_as_master(empty.rule()) {
            return Ok(openings[0].1.moves().to_vec());
        }
        let time = limits.usual_time(0).map(|time| time / 4 * 3);
        let started = Instant::now();
        for count in ROUNDS {
            let parts = (ROUNDS.len() * count) as u32;
            let turn = Some(time.map_or(LONGEST_JUDGEMENT, |time| {
                LONGEST_JUDGEMENT.min(time / parts)
            }));
            let share = Limits {
                turn,
                nodes: limits.nodes.map(|nodes| nodes / u64::from(parts)),
                depth: limits.depth,
                ..Limits::default()
            };
            openings.truncate(count);
            for (imbalance, game) in &mut openings {
                if time.is_some_and(|time| started.elapsed() >= time) {
                    *imbalance = i32::MAX;
                    continue;
                }
                *imbalance = match self.search(game, &share, observer)?.score() {
                    Score::Estimate(value) => value.abs(),
                    Score::Mate(_) => i32::MAX,
                };
            }
            sort_by_rank(&mut openings, |&(imbalance, _)| imbalance.into());
        }
        Ok(openings[0].1.moves().to_vec())
    }
}
