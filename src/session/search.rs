//! The searches that a session waits for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::engine::levels::Level;
use crate::engine::search::{Limits, Observer};
use crate::engine::swap2::Swap2;
use crate::rules::{Game, MoveError, Point};

/// How long `master` thinks about a move or a hint, if its clock allows.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(2);
/// For judging an offer of a draw, at any level.
const DRAW_NODES: u64 = 20_000;
/// The computer takes a draw if the person's winning chance is at least the first of these, or the
/// second once the board holds `LATE_STONES`.
const CLEAR_LEAD: f64 = 0.75;
const NO_DEFICIT: f64 = 0.45;
const LATE_STONES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchRequest {
    pub game: Game,
    pub level: Level,
    /// `None` for a move or a hint.
    pub question: Option<Question>,
    pub time: Duration,
}

/// What the computer is asked, other than for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Question {
    /// The first three stones of Swap2.
    Opening,
    Colour,
    /// The person, who is to move, has offered one.
    Draw,
}

/// The answer to a [`Question`]. A friend on the same device answers an offer of a draw so too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    Opening([Point; 3]),
    TakesBlack(bool),
    Draw(bool),
}

impl Question {
    /// The engine must be set to the computer's level.
    pub fn decide(
        self,
        game: &Game,
        engine: &mut Engine,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Result<Decision, MoveError> {
        if self == Self::Draw {
            let report = engine.search(game, &Limits::of_nodes(DRAW_NODES), observer)?;
            let is_late = game.moves().len() >= LATE_STONES;
            let enough = if is_late { NO_DEFICIT } else { CLEAR_LEAD };
            return Ok(Decision::Draw(report.score().winning_chance() >= enough));
        }
        Ok(match engine.swap2(game, limits, observer)? {
            Swap2::Propose(stones) => Decision::Opening([stones[0], stones[1], stones[2]]),
            // White is to move after three stones, and after five.
            Swap2::Swap => Decision::TakesBlack(true),
            Swap2::Play(_) => Decision::TakesBlack(false),
        })
    }
}
