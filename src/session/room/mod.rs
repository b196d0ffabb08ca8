//! An online game between two people: their seats, what each may do, and what needs both to agree.

mod saved;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::rules::{Game, MoveError, Point, Rule, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// Made the room.
    Host,
    Guest,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Something that one player asks for, and that happens only if the other agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Offer {
    /// Takes back the asker's last move, with any reply to it.
    Undo,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoomCommand {
    /// `ply` is how many moves the player saw, so that a late move cannot land on another position.
    Play {
        point: Point,
        ply: usize,
    },
    Ask(Offer),
    Agree(Offer),
    /// Also withdraws one's own offer.
    Decline,
    Resign,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomError {
    Illegal(MoveError),
    OutOfTurn,
    /// The game is not in the state that the command was meant for.
    NotNow,
}

/// The database stores it as JSON, so a change to its fields needs a new schema version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Room {
    #[serde(flatten, with = "saved::GameAsMoves")]
    game: Game,
    /// By role: the secret of the browser that holds the seat.
    secrets: [Option<String>; 2],
    black: Role,
    /// By role: the wins in this room's earlier games.
    earlier_wins: [u32; 2],
    resigned: Option<Role>,
    offer: Option<(Role, Offer)>,
}

impl Room {
    pub fn new(size: Size, rule: Rule, black: Role, host_secret: String) -> Self {
        Self {
            game: Game::new(size, rule),
            secrets: [Some(host_secret), None],
            black,
            earlier_wins: [0, 0],
            resigned: None,
            offer: None,
        }
    }

    /// The seat that `secret` holds, or else the free one, which it takes. `None` means a watcher.
    pub fn join(&mut self, secret: &str) -> Option<Role> {
        Role::BOTH.into_iter().find(|&player| {
            self.secrets[player as usize].get_or_insert_with(|| secret.into()) == secret
        })
    }

    pub fn apply(&mut self, player: Role, command: RoomCommand) -> Result<(), RoomError> {
        match command {
            RoomCommand::Play { point, ply } => self.play(player, point, ply)?,
            RoomCommand::Ask(offer) | RoomCommand::Agree(offer)
                if self.offer == Some((player.other(), offer)) =>
            {
                self.accept(player.other(), offer);
            }
            RoomCommand::Ask(offer) if self.may_ask(player, offer) => {
                self.offer = Some((player, offer));
                return Ok(());
            }
            RoomCommand::Decline if self.offer.is_some() => {}
            RoomCommand::Resign if self.may_resign() => self.resigned = Some(player),
            _ => return Err(RoomError::NotNow),
        }
        self.offer = None;
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn offer(&self) -> Option<(Role, Offer)> {
        self.offer
    }

    pub fn resigned(&self) -> Option<Role> {
        self.resigned
    }

    pub fn has_joined(&self, player: Role) -> bool {
        self.secrets[player as usize].is_some()
    }

    pub fn side(&self, player: Role) -> Side {
        if player == self.black {
            Side::Black
        } else {
            Side::White
        }
    }

    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.is_over()
    }

    pub fn winner(&self) -> Option<Side> {
        let by_resignation = self.resigned.map(|loser| !self.side(loser));
        by_resignation.or_else(|| self.game.winner())
    }

    /// Includes the game on the board while that has a winner.
    pub fn wins(&self, player: Role) -> u32 {
        let has_won = self.winner() == Some(self.side(player));
        self.earlier_wins[player as usize].saturating_add(has_won.into())
    }

    pub fn may_play(&self, player: Role) -> bool {
        !self.is_over() && self.game.to_move() == self.side(player)
    }

    pub fn may_ask(&self, player: Role, offer: Offer) -> bool {
        let is_possible = match offer {
            Offer::Undo => self.resigned.is_none() && self.last_move_of(player).is_some(),
            Offer::Rematch => self.is_over(),
        };
        is_possible && self.offer.is_none() && self.has_joined(Role::Guest)
    }

    pub fn may_resign(&self) -> bool {
        !self.is_over() && self.has_joined(Role::Guest)
    }

    fn play(&mut self, player: Role, point: Point, ply: usize) -> Result<(), RoomError> {
        if self.is_over() {
            Err(RoomError::Illegal(MoveError::GameOver))
        } else if !self.may_play(player) {
            Err(RoomError::OutOfTurn)
        } else if ply != self.game.moves().len() {
            Err(RoomError::NotNow)
        } else {
            self.game.play(point).map_err(RoomError::Illegal)
        }
    }

    fn accept(&mut self, asker: Role, offer: Offer) {
        match offer {
            Offer::Undo => {
                if let Some(index) = self.last_move_of(asker) {
                    self.game = self.game.rewound_to(index);
                }
            }
            Offer::Rematch => {
                self.earlier_wins = Role::BOTH.map(|player| self.wins(player));
                self.game = self.game.rewound_to(0);
                (self.black, self.resigned) = (self.black.other(), None);
            }
        }
    }

    fn last_move_of(&self, player: Role) -> Option<usize> {
        (0..self.game.moves().len()).rfind(|&index| self.game.mover(index) == self.side(player))
    }
}
