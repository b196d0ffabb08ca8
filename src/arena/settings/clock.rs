//! One engine's clock for one game.
//!
//! Each move may run over the turn time by the tolerance. What it takes beyond that is a debt,
//! which quicker moves pay off, and which may not exceed the reserve. So the reserve covers a stall
//! on a busy machine, but not an engine that is always slow.
//! The match clock may fall below zero by the tolerance and the reserve, once in a game.

use std::time::Duration;

use super::limits::EngineLimits;

pub(crate) struct Clock<'a> {
    limits: &'a EngineLimits,
    /// The match time and the increments so far.
    granted: Option<Duration>,
    spent: Duration,
    debt: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(limits: &'a EngineLimits) -> Self {
        Self {
            limits,
            granted: limits.match_time.map(Duration::from_millis),
            spent: Duration::ZERO,
            debt: Duration::ZERO,
        }
    }

    pub fn time_left(&self) -> Duration {
        self.time_left_with(Duration::ZERO)
    }

    /// What the engine is told that its next move may take.
    pub fn allowed(&self) -> Duration {
        let turn_time = Duration::from_millis(self.limits.turn_time);
        self.time_left().min(turn_time)
    }

    /// The next move is late if it takes longer than this.
    pub fn limit(&self) -> Duration {
        let margin =
            Duration::from_millis(self.limits.tolerance.saturating_add(self.limits.reserve));
        let turn = Duration::from_millis(self.limits.turn_time) + margin;
        self.time_left_with(margin)
            .min(turn.saturating_sub(self.debt))
    }

    pub fn charge(&mut self, taken: Duration) {
        let [turn_time, tolerance, increment] = [
            self.limits.turn_time,
            self.limits.tolerance,
            self.limits.increment,
        ]
        .map(Duration::from_millis);
        self.debt = (self.debt.saturating_add(taken)).saturating_sub(turn_time + tolerance);
        self.spent = self.spent.saturating_add(taken);
        self.granted = self.granted.map(|time| time.saturating_add(increment));
    }

    fn time_left_with(&self, margin: Duration) -> Duration {
        let left = |granted: Duration| granted.saturating_add(margin).saturating_sub(self.spent);
        self.granted.map_or(Duration::MAX, left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::settings::limits::{DEFAULT_RESERVE, default_tolerance};

    fn turn(turn_time: u64) -> EngineLimits {
        EngineLimits {
            turn_time,
            tolerance: default_tolerance(turn_time),
            reserve: DEFAULT_RESERVE,
            ..EngineLimits::default()
        }
    }

    fn with_tolerance(tolerance: u64, limits: EngineLimits) -> EngineLimits {
        EngineLimits {
            tolerance,
            reserve: 0,
            ..limits
        }
    }

    /// The number of the first move that is late, among 100 that take `times` over and over.
    fn first_late(limits: EngineLimits, times: &[u64]) -> Option<usize> {
        let mut clock = Clock::new(&limits);
        (1..=100)
            .zip(times.iter().cycle())
            .find_map(|(number, &ms)| {
                let taken = Duration::from_millis(ms);
                let is_late = taken > clock.limit();
                clock.charge(taken);
                is_late.then_some(number)
            })
    }

    #[test]
    fn a_habit_of_overspending_is_late_and_a_stall_now_and_then_is_not() {
        assert_eq!(first_late(turn(20), &[200]), Some(2));
        assert_eq!(first_late(turn(20), &[50]), Some(11));
        assert_eq!(first_late(turn(20), &[300]), Some(1));
        assert_eq!(first_late(turn(20), &[24]), None);
        let stalling = [[15; 24].as_slice(), &[250]].concat();
        assert_eq!(first_late(turn(20), &stalling), None);
        assert_eq!(first_late(turn(5000), &[5250]), None);
    }

    #[test]
    fn a_tolerance_without_a_reserve_holds_for_each_move() {
        assert_eq!(first_late(with_tolerance(250, turn(20)), &[270]), None);
        assert_eq!(first_late(with_tolerance(0, turn(20)), &[21]), Some(1));
    }

    #[test]
    fn the_match_clock_carries_its_debt() {
        let game = |increment| EngineLimits {
            match_time: Some(1000),
            increment,
            ..turn(1000)
        };
        assert_eq!(first_late(game(0), &[200]), Some(7));
        for (increment, late) in [(0, Some(7)), (100, Some(12)), (200, None)] {
            assert_eq!(
                first_late(with_tolerance(250, game(increment)), &[200]),
                late
            );
        }
    }
}
