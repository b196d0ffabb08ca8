//! One engine's clock for one game.
//!
//! Each move may run over the turn time by the tolerance. What it takes beyond that is a debt,
//! which quicker moves pay off, and which may not exceed the reserve. So the reserve covers a busy
//! machine, but not a habit. The match clock forgives the same amounts only once.

use std::time::Duration;

use super::terms::Terms;

pub(super) struct Clock<'a> {
    terms: &'a Terms,
    /// The match time and the increments so far.
    granted: Option<Duration>,
    spent: Duration,
    debt: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(terms: &'a Terms) -> Self {
        Self {
            terms,
            granted: terms.match_time.map(Duration::from_millis),
            spent: Duration::ZERO,
            debt: Duration::ZERO,
        }
    }

    pub fn time_left(&self) -> Duration {
        self.time_left_with(Duration::ZERO)
    }

    /// What the engine is told that its next move may take.
    pub fn allowed(&self) -> Duration {
        let turn_time = Duration::from_millis(self.terms.turn_time);
        self.time_left().min(turn_time)
    }

    /// The next move is late if it takes longer than this.
    pub fn limit(&self) -> Duration {
        let margin = Duration::from_millis(self.terms.tolerance.saturating_add(self.terms.reserve));
        let turn = Duration::from_millis(self.terms.turn_time) + margin;
        self.time_left_with(margin)
            .min(turn.saturating_sub(self.debt))
    }

    pub fn charge(&mut self, taken: Duration) {
        let [turn_time, tolerance, increment] = [
            self.terms.turn_time,
            self.terms.tolerance,
            self.terms.increment,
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
    use clap::Parser;

    use super::*;
    use crate::arena::terms::TermOptions;

    /// The number of the first move that is late, among 100 that take `times` over and over.
    fn first_late(options: &str, times: &[u64]) -> Option<usize> {
        let options = TermOptions::parse_from(format!("terms {options}").split(' '));
        let terms = Terms::new(&options, &options).unwrap();
        let mut clock = Clock::new(&terms);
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
        assert_eq!(first_late("--turn-time 20", &[200]), Some(2));
        assert_eq!(first_late("--turn-time 20", &[50]), Some(11));
        assert_eq!(first_late("--turn-time 20", &[300]), Some(1));
        assert_eq!(first_late("--turn-time 20", &[24]), None);
        let stalling = [[15; 24].as_slice(), &[250]].concat();
        assert_eq!(first_late("--turn-time 20", &stalling), None);
        assert_eq!(first_late("--turn-time 5000", &[5250]), None);
    }

    #[test]
    fn a_given_tolerance_holds_for_each_move_and_has_no_reserve() {
        assert_eq!(first_late("--turn-time 20 --tolerance 250", &[270]), None);
        assert_eq!(first_late("--turn-time 20 --tolerance 0", &[21]), Some(1));
    }

    #[test]
    fn the_match_clock_carries_its_debt() {
        assert_eq!(first_late("--match-time 1000", &[200]), Some(7));
        let fixed = "--match-time 1000 --tolerance 250";
        assert_eq!(first_late(fixed, &[200]), Some(7));
        assert_eq!(
            first_late(&format!("{fixed} --increment 100"), &[200]),
            Some(12)
        );
        assert_eq!(
            first_late(&format!("{fixed} --increment 200"), &[200]),
            None
        );
    }
}
