//! Makes openings from random stones, and keeps those that a search finds balanced.

use std::cell::Cell;
use std::ops::RangeInclusive;

use fxhash::FxHashSet;
use rand::{RngExt, SeedableRng};

use crate::engine::Random;
use crate::engine::scatter::{near_edge, scatter};
use crate::engine::search::StopWhen;
use crate::formats::openings::Opening;
use crate::rules::{Game, Point, Rule, Size};
use crate::{Engine, Limits, Report, Score};

/// The generator gives up when an opening takes this many times the mean number of candidates.
/// Chance alone does that once in e^20 openings.
const GIVE_UP_FACTOR: usize = 20;
const MIN_MEAN_CANDIDATES: usize = 100;
const HASH_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub(crate) struct OpeningCriteria {
    pub stones: RangeInclusive<u8>,
    /// How many steps from the centre a stone may be.
    pub radius: u8,
    /// Whether the stones are a close group at an edge instead.
    pub is_near_edge: bool,
    /// For the search that judges each one.
    pub nodes: u64,
    /// The largest score, for either side, that counts as balanced.
    pub margin: u16,
}

impl Default for OpeningCriteria {
    fn default() -> Self {
        Self {
            stones: 3..=6,
            radius: 3,
            is_near_edge: false,
            nodes: 10_000,
            margin: 60,
        }
    }
}

/// Openings that all differ, even turned, mirrored or played in another order.
/// One version of the engine makes the same ones from a seed on every machine.
pub(crate) struct Generator {
    empty: Game,
    criteria: OpeningCriteria,
    random: Random,
    engine: Engine,
    seen: FxHashSet<Vec<(usize, Point)>>,
    attempts: Attempts,
}

impl Generator {
    pub fn new(size: Size, rule: Rule, criteria: OpeningCriteria, seed: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_hash_bytes(HASH_BYTES);
        Self {
            empty: Game::new(size, rule),
            criteria,
            random: Random::seed_from_u64(seed),
            engine,
            seen: FxHashSet::default(),
            attempts: Attempts::default(),
        }
    }

    fn try_candidate(&mut self) -> Option<Opening> {
        let (empty, stones) = (self.empty.clone(), self.criteria.stones.clone());
        let game = if self.criteria.is_near_edge {
            near_edge(empty, stones, &mut self.random)?
        } else {
            let (centre, radius) = (empty.size().centre(), self.criteria.radius);
            let stones = self.random.random_range(stones);
            scatter(empty, centre, radius, stones, &mut self.random)?
        };
        let is_wanted = self.seen.insert(canonical_form(&game)) && self.stays_balanced(&game);
        is_wanted.then(|| game.moves().to_vec())
    }

    /// The search ends as soon as its score is far from even. That rejects most candidates cheaply.
    /// It also rejects the sharp ones, whose score swings with depth and ends even only by chance.
    fn stays_balanced(&mut self, game: &Game) -> bool {
        let (margin, has_strayed) = (i32::from(self.criteria.margin), Cell::new(false));
        let mut observer = StopWhen(|| has_strayed.get()).on_progress(|report| {
            let band = match report.nodes {
                ..200 => return,
                200..3000 => margin + 60,
                3000.. => margin + 30,
            };
            has_strayed.set(has_strayed.get() || !is_within(report, band));
        });
        let limits = Limits::of_nodes(self.criteria.nodes);
        self.engine.clear();
        let report = self.engine.think(game, &limits, &mut observer);
        !has_strayed.get() && report.is_ok_and(|report| is_within(&report, margin))
    }
}

fn is_within(report: &Report, margin: i32) -> bool {
    matches!(report.score(), Some(Score::Estimate(score)) if score.abs() <= margin)
}

impl Iterator for Generator {
    type Item = Opening;

    fn next(&mut self) -> Option<Opening> {
        let mut attempts = self.attempts;
        let opening = attempts.find(|| self.try_candidate());
        self.attempts = attempts;
        opening
    }
}

/// Counts the candidates so far, to tell whether openings are rare or have run out.
#[derive(Clone, Copy, Default)]
struct Attempts {
    candidates: usize,
    openings: usize,
}

impl Attempts {
    fn find(&mut self, mut try_candidate: impl FnMut() -> Option<Opening>) -> Option<Opening> {
        let mean = (self.candidates / self.openings.max(1)).max(MIN_MEAN_CANDIDATES);
        let (tries, opening) =
            (1..=GIVE_UP_FACTOR * mean).find_map(|tries| Some((tries, try_candidate()?)))?;
        self.candidates += tries;
        self.openings += 1;
        Some(opening)
    }
}

/// The same list of sides and points for every position that a symmetry of the board leads to.
fn canonical_form(game: &Game) -> Vec<(usize, Point)> {
    let (width, height) = (game.size().width(), game.size().height());
    // One bit each: mirror x, mirror y, and on a square board exchange the two.
    let symmetries = 0..if width == height { 8 } else { 4 };
    let images = symmetries.map(|bits| {
        let transform = |&Point { x, y }: &Point| {
            let x = if bits & 1 == 0 { x } else { width - 1 - x };
            let y = if bits & 2 == 0 { y } else { height - 1 - y };
            let (x, y) = if bits & 4 == 0 { (x, y) } else { (y, x) };
            Point::new(x, y)
        };
        let sides = (0..2).cycle();
        let mut image: Vec<_> = sides.zip(game.moves().iter().map(transform)).collect();
        image.sort_unstable();
        image
    });
    images.min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn criteria_that_are_seldom_met_are_not_given_up() {
        let (mut attempts, mut random) = (Attempts::default(), Random::seed_from_u64(1));
        let seldom = || attempts.find(|| random.random_ratio(1, 500).then(Opening::new));
        assert_eq!(std::iter::from_fn(seldom).take(1000).count(), 1000);
    }

    #[test]
    fn criteria_that_are_never_met_are_soon_given_up() {
        let mut candidates = 0;
        let opening = Attempts::default().find(|| {
            candidates += 1;
            None
        });
        assert_eq!((opening, candidates), (None, 2000));
    }
}
