//! What a search may spend.

use std::time::Duration;

/// Limits on one search; the first one reached ends it. The default is no limit at all.
///
/// ```
/// let mut limits = fivestone::Limits::default();
/// limits.turn = Some(std::time::Duration::from_millis(200));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time within which the move is due.
    pub turn: Option<Duration>,
    /// The time left for the whole game.
    pub clock: Option<Duration>,
    /// What each move adds to the clock.
    pub increment: Duration,
    /// The deepest pass, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
}

/// Limits turned into times since the search began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// What an ordinary move should take, when time saved is of use later.
    pub target: Option<Duration>,
    /// When to stop, come what may.
    pub deadline: Option<Duration>,
}

/// Kept back for the pipe, the scheduler and the 16 ms steps of the Windows clock.
const OVERHEAD: Duration = Duration::from_millis(20);
/// A move may take this many times its target.
const STRETCH: u32 = 4;

impl Limits {
    /// What an ordinary move takes.
    pub(crate) fn usual_time(&self, stones: usize) -> Option<Duration> {
        let Budget { target, deadline } = self.budget(stones);
        [target, deadline].into_iter().flatten().min()
    }

    pub(super) fn budget(&self, stones: usize) -> Budget {
        let usable = |time: Duration| time - (OVERHEAD + time / 50).min(time / 5 * 2);
        let turn = self.turn.map(usable);
        let Some(clock) = self.clock else {
            return Budget {
                target: None,
                deadline: turn,
            };
        };
        // Most games are decided early, but one that is not may fill the board.
        let moves_left = 18 + stones as u32 / 8;
        let spare = clock
            .saturating_sub(OVERHEAD * moves_left / 2)
            .max(clock / 4);
        let target = (spare / moves_left).saturating_add(self.increment / 4 * 3);
        let deadline = target.saturating_mul(STRETCH).min(usable(clock) / 3);
        Budget {
            target: Some(target.min(deadline)),
            deadline: Some(turn.map_or(deadline, |turn| turn.min(deadline))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(turn: u64, clock: Option<u64>) -> Budget {
        let turn = Some(Duration::from_millis(turn));
        Limits {
            turn,
            clock: clock.map(Duration::from_millis),
            ..Limits::default()
        }
        .budget(10)
    }

    #[test]
    fn a_turn_without_a_clock_is_mostly_used() {
        assert_eq!(
            budget(200, None),
            Budget {
                target: None,
                deadline: Some(Duration::from_millis(176))
            }
        );
        assert_eq!(budget(0, None).deadline, Some(Duration::ZERO));
        assert_eq!(
            budget(200, Some(i32::MAX as u64)).deadline,
            Some(Duration::from_millis(176))
        );
    }

    #[test]
    fn the_clock_lasts_for_a_full_board_even_if_every_move_runs_to_its_deadline() {
        let mut clock = Duration::from_secs(12);
        for stones in (0..400).step_by(2) {
            let limits = Limits {
                clock: Some(clock),
                ..Limits::default()
            };
            let spent = limits.budget(stones).deadline.unwrap();
            assert!(spent < clock / 2);
            clock -= spent;
        }
    }
}
