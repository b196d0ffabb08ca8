//! Balanced openings: random stones round the centre, kept if a search finds them level.

use std::ops::RangeInclusive;

use fxhash::FxHashSet;
use rand::{RngExt, SeedableRng};

use crate::engine::Random;
use crate::engine::scatter::scatter;
use crate::formats::openings::Opening;
use crate::rules::{Game, Point, Rule, Size};
use crate::{Control, Engine, Limits, Observer, Report, Score};

/// A recipe counts as used up when an opening takes this many times the usual candidates.
/// Chance alone does that once in e^20 openings.
const PATIENCE: usize = 20;
/// What an opening is taken to need at least, in candidates.
const MIN_USUAL_CANDIDATES: usize = 100;
/// Far more than the longest book takes.
const MAX_CANDIDATES: usize = 500_000;
const HASH_BYTES: usize = 8 << 20;

/// What the openings should be like.
#[derive(Clone)]
pub(crate) struct Recipe {
    pub stones: RangeInclusive<u8>,
    /// How many steps from the centre a stone may be.
    pub radius: u8,
    /// For the search that judges each one.
    pub nodes: u64,
    /// The largest score, for either side, that counts as level.
    pub margin: u16,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            stones: 3..=6,
            radius: 3,
            nodes: 10_000,
            margin: 60,
        }
    }
}

/// Openings that all differ, even turned, mirrored or played in another order.
/// One version of the engine makes the same ones from a seed on every machine.
pub(crate) struct Generator {
    empty: Game,
    recipe: Recipe,
    random: Random,
    engine: Engine,
    seen: FxHashSet<Vec<(usize, Point)>>,
    sieve: Sieve,
}

impl Generator {
    pub fn new(size: Size, rule: Rule, recipe: Recipe, seed: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_hash_bytes(HASH_BYTES);
        Self {
            empty: Game::new(size, rule),
            recipe,
            random: Random::seed_from_u64(seed),
            engine,
            seen: FxHashSet::default(),
            sieve: Sieve::default(),
        }
    }

    /// Whether all of `openings` are among its candidates, which do not depend on the engine.
    pub fn proposes(mut self, mut openings: FxHashSet<Opening>) -> bool {
        (0..MAX_CANDIDATES).any(|_| {
            if let Some(game) = self.propose() {
                openings.remove(game.moves());
            }
            openings.is_empty()
        })
    }

    fn propose(&mut self) -> Option<Game> {
        let (centre, stones) = (
            self.empty.size().centre(),
            self.random.random_range(self.recipe.stones.clone()),
        );
        scatter(
            self.empty.clone(),
            centre,
            self.recipe.radius,
            stones,
            &mut self.random,
        )
    }

    fn try_candidate(&mut self) -> Option<Opening> {
        let game = self.propose()?;
        let is_wanted = self.seen.insert(canonical_form(&game)) && self.stays_level(&game);
        is_wanted.then(|| game.moves().to_vec())
    }

    fn stays_level(&mut self, game: &Game) -> bool {
        let limits = Limits {
            nodes: Some(self.recipe.nodes),
            ..Limits::default()
        };
        let mut watch = Watch {
            margin: i32::from(self.recipe.margin),
            has_strayed: false,
        };
        self.engine.clear();
        let report = self.engine.think(game, &limits, &mut watch);
        !watch.has_strayed && report.is_ok_and(|report| is_within(&report, watch.margin))
    }
}

/// Ends a search whose score strays. That turns most openings down cheaply, and also the sharp
/// ones, whose score swings with depth and is level at the end only by chance.
struct Watch {
    margin: i32,
    has_strayed: bool,
}

impl Observer for Watch {
    fn poll(&mut self) -> Control {
        Control::stop_if(self.has_strayed)
    }

    fn progress(&mut self, report: &Report) {
        let band = match report.nodes {
            ..200 => return,
            200..3000 => self.margin + 60,
            3000.. => self.margin + 30,
        };
        self.has_strayed |= !is_within(report, band);
    }
}

fn is_within(report: &Report, margin: i32) -> bool {
    matches!(report.score(), Some(Score::Estimate(score)) if score.abs() <= margin)
}

impl Iterator for Generator {
    type Item = Opening;

    fn next(&mut self) -> Option<Opening> {
        let mut sieve = self.sieve;
        let opening = sieve.find(|| self.try_candidate());
        self.sieve = sieve;
        opening
    }
}

/// Tells a recipe that is used up from one that seldom gives an opening.
#[derive(Clone, Copy, Default)]
struct Sieve {
    candidates: usize,
    openings: usize,
}

impl Sieve {
    fn find(&mut self, mut try_candidate: impl FnMut() -> Option<Opening>) -> Option<Opening> {
        let usual = (self.candidates / self.openings.max(1)).max(MIN_USUAL_CANDIDATES);
        let (tries, opening) =
            (1..=PATIENCE * usual).find_map(|tries| Some((tries, try_candidate()?)))?;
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
        let image = game.moves().iter().enumerate().map(|(ply, point)| {
            let x = if bits & 1 == 0 {
                point.x
            } else {
                width - 1 - point.x
            };
            let y = if bits & 2 == 0 {
                point.y
            } else {
                height - 1 - point.y
            };
            (
                ply % 2,
                if bits & 4 == 0 {
                    Point::new(x, y)
                } else {
                    Point::new(y, x)
                },
            )
        });
        let mut image: Vec<_> = image.collect();
        image.sort_unstable();
        image
    });
    images.min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recipe_that_seldom_gives_an_opening_is_not_given_up() {
        let (mut sieve, mut random) = (Sieve::default(), Random::seed_from_u64(1));
        let seldom = || sieve.find(|| random.random_ratio(1, 500).then(Opening::new));
        assert_eq!(std::iter::from_fn(seldom).take(1000).count(), 1000);
    }

    #[test]
    fn a_recipe_that_gives_none_is_soon_given_up() {
        let mut candidates = 0;
        let opening = Sieve::default().find(|| {
            candidates += 1;
            None
        });
        assert_eq!((opening, candidates), (None, 2000));
    }
}
