//! The Swap2 opening: one player sets three stones, and the other chooses a colour.

use std::time::Duration;

use super::Engine;
use super::scatter::{inner_point, scatter};
use crate::engine::search::{Control, Limits, Observer, Report, StopWhen};
use crate::rules::{Game, MoveError, Point};

/// How many random openings are compared.
const OPENINGS: usize = 24;
const OPENING_STONES: u8 = 3;
/// For the comparison, if nothing else limits it.
const MAX_TIME: Duration = Duration::from_secs(60);
const OPENING_RADIUS: u8 = 3;
/// For choosing a colour on behalf of a level that has no score of its own. They take under a millisecond.
const COLOUR_CHOICE_NODES: u64 = 200;

pub(crate) enum Swap2 {
    Propose(Vec<Point>),
    /// Take the colour that is not to move.
    Swap,
    Play(Report),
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
            // New limits would be for a whole move, so they too end the search.
            let observer = &mut StopWhen(|| observer.poll() != Control::Continue);
            let opening = self.balanced_opening(game, limits, observer)?;
            return Ok(Swap2::Propose(opening));
        }
        let report = self.think(game, limits, observer)?;
        let score = match report.score() {
            Some(score) => score,
            None => self
                .search(game, &Limits::of_nodes(COLOUR_CHOICE_NODES), &mut ())?
                .score(),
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
            scatter(
                empty.clone(),
                centre,
                OPENING_RADIUS,
                OPENING_STONES,
                &mut random,
            )
        };
        let candidates = std::iter::repeat_with(candidate).flatten();
        let moves = |game: Game| game.moves().to_vec();
        let mut openings: Vec<_> = candidates.take(OPENINGS).map(moves).collect();
        // Only master has a score to balance by, and the time for it.
        if !self.plays_as_master(empty.rule()) {
            return Ok(openings.swap_remove(0));
        }
        let time = limits.usual_time(0).map_or(MAX_TIME, |time| time / 4 * 3);
        let limits = Limits {
            turn: Some(time.min(MAX_TIME)),
            clock: None,
            ..*limits
        };
        let report = self.nearest_to(0, empty, openings, &limits, observer)?;
        Ok(report.lines[0].moves[..OPENING_STONES.into()].to_vec())
    }
}
