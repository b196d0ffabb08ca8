//! One game between two players: its opening, its clocks, and the ways that it ends off the board.
//! A game on one device and a game online share these rules.
//!
//! Under Swap2, the player who opens holds Black until someone chooses a colour. That first colour
//! is a player's *home side*, by which they are known through any swap.
//!
//! ```text
//! opener places X O X ─ other takes X or O ───────────────────┬─ O moves
//!                     └ other places O X ─ opener takes X or O ┘
//! ```

mod clock;
mod saved;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::clock::TimeControl;
pub(super) use self::saved::SavedContest;
use crate::formats::tree::{Ending, GameResult};
use crate::rules::{Game, MoveError, Point, Rule, Side, Size};

const SHORT_OPENING: usize = 3;
const LONG_OPENING: usize = 5;

/// What the players agree on before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ContestTerms {
    pub size: Size,
    pub rule: Rule,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap2: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
}

/// What the player on turn may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    Play(Point),
    /// Under Swap2: go on with this colour.
    Take(Side),
    /// Under Swap2: place two more stones, and leave the choice to the opener.
    AddTwo,
}

/// What the player on turn has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(
    tag = "kind",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub(crate) enum Stage {
    /// Place stone `number` of the `count` that this turn of the opening has.
    Place {
        number: usize,
        count: usize,
    },
    Choose {
        may_add_two: bool,
    },
    Play,
}

/// An end that the board does not show. A side in it is the loser's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EarlyEnd {
    Resigned(Side),
    OutOfTime(Side),
    /// The opponent claimed the win.
    Left(Side),
    Drawn,
    /// It counts for nobody.
    Void,
}

/// Why an act changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActError {
    Illegal(MoveError),
    WrongStage,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contest {
    terms: ContestTerms,
    game: Game,
    has_long_opening: bool,
    /// Under Swap2, once the colours are chosen: whether the opener has White.
    is_swapped: Option<bool>,
    /// By home side. Zero without a clock.
    time_left: [Duration; 2],
    early_end: Option<EarlyEnd>,
}

impl Contest {
    pub fn new(terms: ContestTerms) -> Self {
        Self {
            terms,
            game: Game::new(terms.size, terms.rule),
            has_long_opening: false,
            is_swapped: None,
            time_left: [terms.clock.map_or(Duration::ZERO, TimeControl::base); 2],
            early_end: None,
        }
    }

    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub fn terms(&self) -> ContestTerms {
        self.terms
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn early_end(&self) -> Option<EarlyEnd> {
        self.early_end
    }

    pub fn is_over(&self) -> bool {
        self.early_end.is_some() || self.game.is_over()
    }

    pub fn result(&self) -> Option<GameResult> {
        let loss = |loser: Side, ending| GameResult::Win(!loser, ending);
        Some(match self.early_end {
            None => return GameResult::of(&self.game),
            Some(EarlyEnd::Resigned(loser)) => loss(loser, Ending::Resignation),
            Some(EarlyEnd::OutOfTime(loser)) => loss(loser, Ending::Time),
            Some(EarlyEnd::Left(loser)) => loss(loser, Ending::Forfeit),
            Some(EarlyEnd::Drawn) => GameResult::Draw,
            Some(EarlyEnd::Void) => GameResult::Other("Void".into()),
        })
    }

    pub fn winner(&self) -> Option<Side> {
        self.result()?.winner()
    }

    /// Turns a player's present side into their home side, and the other way round.
    pub fn home(&self, side: Side) -> Side {
        if self.is_swapped == Some(true) {
            !side
        } else {
            side
        }
    }

    pub fn stage(&self) -> Stage {
        let stones = self.game.moves().len();
        let place = |before, end| Stage::Place {
            number: stones - before + 1,
            count: end - before,
        };
        match (stones, self.has_long_opening) {
            _ if !self.terms.swap2 || self.is_swapped.is_some() => Stage::Play,
            (..SHORT_OPENING, _) => place(0, SHORT_OPENING),
            (..LONG_OPENING, true) => place(SHORT_OPENING, LONG_OPENING),
            (_, is_long) => Stage::Choose {
                may_add_two: !is_long,
            },
        }
    }

    /// The side of the player who is to act. In the opening that need not be the next stone's.
    pub fn on_turn(&self) -> Side {
        match self.stage() {
            Stage::Play => self.game.to_move(),
            _ if (SHORT_OPENING..LONG_OPENING).contains(&self.game.moves().len()) => Side::White,
            _ => Side::Black,
        }
    }

    /// `None` without a clock.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        (self.terms.clock).map(|_| self.time_left[self.home(side).index()])
    }

    /// The side whose clock runs. The clocks start with the first stone.
    pub fn running_clock(&self) -> Option<Side> {
        let is_running = self.terms.clock.is_some() && !self.game.moves().is_empty();
        (is_running && !self.is_over()).then(|| self.on_turn())
    }

    /// Charges the player on turn, who loses if that is all of their time.
    pub fn elapse(&mut self, time: Duration) {
        let Some(side) = self.running_clock() else {
            return;
        };
        let left = &mut self.time_left[self.home(side).index()];
        *left = left.saturating_sub(time);
        if left.is_zero() {
            self.early_end = Some(EarlyEnd::OutOfTime(side));
        }
    }

    /// The increment comes when the turn passes to the other player.
    pub fn act(&mut self, act: Act) -> Result<(), ActError> {
        if self.is_over() {
            return Err(ActError::Illegal(MoveError::GameOver));
        }
        let player = self.home(self.on_turn());
        match (act, self.stage()) {
            (Act::Play(point), Stage::Place { .. } | Stage::Play) => {
                self.game.play(point).map_err(ActError::Illegal)?;
            }
            (Act::Take(side), Stage::Choose { .. }) => self.is_swapped = Some(side != player),
            (Act::AddTwo, Stage::Choose { may_add_two: true }) => self.has_long_opening = true,
            _ => return Err(ActError::WrongStage),
        }
        if let Some(clock) = self
            .terms
            .clock
            .filter(|_| self.home(self.on_turn()) != player)
        {
            let left = &mut self.time_left[player.index()];
            *left = left.saturating_add(clock.increment());
        }
        Ok(())
    }

    /// For a player who takes over a seat. In a game that has ended, the clock stays as it stopped.
    #[cfg(feature = "server")]
    pub fn reset_clock(&mut self, side: Side) {
        if !self.is_over() {
            self.time_left[self.home(side).index()] = Self::new(self.terms).time_left[0];
        }
    }

    /// The game must not be over.
    pub fn end(&mut self, end: EarlyEnd) {
        self.early_end = Some(end);
    }

    /// Takes back a resignation or an agreed draw. Returns whether there was one.
    pub fn take_back_end(&mut self) -> bool {
        let is_chosen = |end: &mut _| matches!(end, EarlyEnd::Resigned(_) | EarlyEnd::Drawn);
        self.early_end.take_if(is_chosen).is_some()
    }

    /// The game before the last act of a player whose home side `is_wanted`, and the acts from that
    /// one on. The clocks keep their times, less the increments of those acts.
    pub fn undone(&self, is_wanted: impl Fn(Side) -> bool) -> Option<(Self, Vec<Act>)> {
        let (mut earlier, mut acts) = (self.clone(), Vec::new());
        loop {
            acts.insert(0, earlier.step_back()?);
            if is_wanted(earlier.home(earlier.on_turn())) {
                return Some((earlier, acts));
            }
        }
    }

    fn step_back(&mut self) -> Option<Act> {
        let (stones, next_player) = (self.game.moves().len(), self.home(self.on_turn()));
        let opening = if self.has_long_opening {
            LONG_OPENING
        } else {
            SHORT_OPENING
        };
        let act = if let Some(is_swapped) = self.is_swapped.take_if(|_| stones == opening) {
            Act::Take(if is_swapped {
                !self.on_turn()
            } else {
                self.on_turn()
            })
        } else if self.has_long_opening && stones == SHORT_OPENING {
            self.has_long_opening = false;
            Act::AddTwo
        } else {
            Act::Play(self.game.undo()?)
        };
        let player = self.home(self.on_turn());
        if let Some(clock) = self.terms.clock.filter(|_| player != next_player) {
            // An undo alone never puts a player out of time.
            let left = &mut self.time_left[player.index()];
            *left = (left.saturating_sub(clock.increment())).max(clock.increment().min(*left));
        }
        Some(act)
    }
}
