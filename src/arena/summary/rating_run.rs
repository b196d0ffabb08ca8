//! An engine's games against the dial: whom it meets next, and the rating that they give.

use fxhash::FxHashMap;
use serde::Serialize;

use super::wdl::Wdl;
use crate::Rating;
use crate::arena::results::GameRecord;
use crate::arena::settings::MatchSettings;
use crate::arena::statistics::{Estimate, Performance};

const FIRST_GUESS: f64 = 1600.0;
/// The test is made after every game, so each must err far less often than one time in twenty.
const SURE_DEVIATIONS: f64 = 3.5;

/// A side of the dial's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Beyond {
    Below,
    Above,
}

pub(crate) struct RatingRun {
    /// The engine's.
    pub results: Wdl,
    performance: Performance,
    /// The dial's rating in each round that has begun.
    rounds: FxHashMap<u32, Rating>,
}

impl RatingRun {
    pub fn new() -> Self {
        Self {
            results: Wdl::default(),
            performance: Performance::new(FIRST_GUESS),
            rounds: FxHashMap::default(),
        }
    }

    /// The engine is the first player of `settings`. Games that were not against the dial are left out.
    pub fn add(&mut self, settings: &MatchSettings, record: &GameRecord) {
        let Some(dial) = record.dial else { return };
        let half_points = match record.loser() {
            Some(loser) if record.name(loser) == settings.players[0].name => 0,
            Some(_) => 2,
            None => 1,
        };
        self.rounds.insert(settings.round(record.game), dial);
        self.record(dial, half_points);
    }

    fn record(&mut self, dial: Rating, half_points: usize) {
        self.results.record(half_points);
        if half_points != 1 {
            self.performance.add(dial.get().into(), half_points == 2);
        }
    }

    /// Both games of a round have one opponent, who should make an even score.
    pub fn opponent(&mut self, round: u32) -> Rating {
        let even = || Rating::nearest(self.performance.value().round() as i32);
        *self.rounds.entry(round).or_insert_with(even)
    }

    /// `None` until the engine has won a game and lost one.
    pub fn estimate(&self) -> Option<Estimate> {
        self.performance.estimate()
    }

    /// Set once the engine is surely outside the dial's range, so that more games would tell nothing.
    pub fn beyond(&self) -> Option<Beyond> {
        let above = |end: Rating| self.performance.deviations_above(end.get().into());
        if above(Rating::MAX) > SURE_DEVIATIONS {
            Some(Beyond::Above)
        } else if above(Rating::MIN) < -SURE_DEVIATIONS {
            Some(Beyond::Below)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::Random;

    fn simulate(elo: f64, seed: u64) -> RatingRun {
        let (mut run, mut random) = (RatingRun::new(), Random::seed_from_u64(seed));
        for game in 0..200 {
            let dial = run.opponent(game / 2);
            let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(dial.get()) - elo) / 400.0));
            run.record(dial, 2 * usize::from(random.random_bool(chance)));
            if run.beyond().is_some() {
                break;
            }
        }
        run
    }

    #[test]
    fn the_interval_is_narrow_and_holds_the_true_rating_about_nineteen_times_in_twenty() {
        let mut misses = 0;
        for seed in 0..200 {
            let elo = 850.0 + 7.5 * seed as f64;
            let run = simulate(elo, seed);
            let Estimate { value, low, high } = run.estimate().unwrap();
            assert_eq!(run.beyond(), None);
            assert!(low < value && value < high && high - low < 110.0, "{elo}");
            misses += u32::from(!(low..high).contains(&elo));
        }
        assert!((3..=18).contains(&misses), "{misses}");
    }

    #[test]
    fn an_engine_far_outside_the_range_is_told_so_early() {
        for (elo, side) in [(3200.0, Beyond::Above), (0.0, Beyond::Below)] {
            let run = simulate(elo, 1);
            assert_eq!(run.beyond(), Some(side));
            assert!(run.results.games() <= 24);
        }
    }
}
