//! All that outlives the program: the settings, the score and the game on the board.

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::rules::{Game, MoveError, Outcome, Point, Side};
use crate::study::labels::mover;

/// Games won. Draws are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// The user's, against the computer.
    pub wins: u32,
    pub losses: u32,
    /// Between friends.
    pub x_wins: u32,
    pub o_wins: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sitting {
    pub settings: Settings,
    /// It includes the game on the board for as long as that has a winner.
    pub tally: Tally,
    pub game: Game,
}

impl Sitting {
    /// An empty board.
    pub fn new(settings: Settings, tally: Tally) -> Self {
        Self {
            settings,
            tally,
            game: Game::new(settings.size, settings.rule),
        }
    }

    /// Renju's Black also loses when only forbidden points are left.
    pub fn winner(&self) -> Option<Side> {
        match self.game.outcome() {
            Some(Outcome::Win { winner, .. }) => Some(*winner),
            Some(Outcome::Draw) => None,
            None => self.is_over().then(|| !self.game.to_move()),
        }
    }

    pub fn is_over(&self) -> bool {
        self.game.legal_moves().next().is_none()
    }

    pub fn is_computers_turn(&self) -> bool {
        self.settings.computer() == Some(self.game.to_move()) && !self.is_over()
    }

    /// Whether a new game would throw away something that the user played.
    pub fn is_in_progress(&self) -> bool {
        self.last_human_move().is_some() && !self.is_over()
    }

    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.game.play(point)?;
        self.count(1);
        Ok(())
    }

    /// Takes back the last human move, with any reply to it and any result, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let index = self.last_human_move()?;
        let point = self.game.moves()[index];
        self.count(-1);
        while self.game.moves().len() > index {
            self.game.undo();
        }
        Some(point)
    }

    fn last_human_move(&self) -> Option<usize> {
        (0..self.game.moves().len()).rfind(|&index| self.settings.computer() != Some(mover(index)))
    }

    /// Changes the winner's count, if there is a winner.
    fn count(&mut self, change: i32) {
        let count = match (self.winner(), self.settings.computer()) {
            (None, _) => return,
            (Some(Side::Black), None) => &mut self.tally.x_wins,
            (Some(Side::White), None) => &mut self.tally.o_wins,
            (winner, computer) if winner == computer => &mut self.tally.losses,
            _ => &mut self.tally.wins,
        };
        *count = count.saturating_add_signed(change);
    }
}
