//! Two people who play from afar: their seats, what each may do, and what needs the other's consent.

mod saved;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::rules::{Game, MoveError, Point, Rule, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Player {
    /// Made the room.
    Host,
    Guest,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What happens only if both want it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Offer {
    /// Takes back the asker's last move, with any reply to it.
    Undo,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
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

/// Why an action changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    Illegal(MoveError),
    OutOfTurn,
    /// The game is not in the state that the action was meant for.
    NotNow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    game: Game,
    /// By player: what proves the seat theirs.
    secrets: [Option<String>; 2],
    black: Player,
    /// By player, in the games before this one.
    earlier_wins: [u32; 2],
    resigned: Option<Player>,
    offer: Option<(Player, Offer)>,
}

impl Room {
    pub fn new(size: Size, rule: Rule, black: Player, hosts_secret: String) -> Self {
        Self {
            game: Game::new(size, rule),
            secrets: [Some(hosts_secret), None],
            black,
            earlier_wins: [0, 0],
            resigned: None,
            offer: None,
        }
    }

    /// The seat that `secret` holds, or takes now. `None` is for someone who can only watch.
    pub fn seat(&mut self, secret: &str) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| {
            self.secrets[player as usize].get_or_insert_with(|| secret.into()) == secret
        })
    }

    pub fn apply(&mut self, player: Player, action: Action) -> Result<(), Objection> {
        match action {
            Action::Play { point, ply } => self.play(player, point, ply)?,
            Action::Ask(offer) | Action::Agree(offer)
                if self.offer == Some((player.other(), offer)) =>
            {
                self.carry_out(player.other(), offer);
            }
            Action::Ask(offer) if self.may_ask(player, offer) => {
                self.offer = Some((player, offer));
                return Ok(());
            }
            Action::Decline if self.offer.is_some() => {}
            Action::Resign if self.may_resign() => self.resigned = Some(player),
            _ => return Err(Objection::NotNow),
        }
        self.offer = None;
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn offer(&self) -> Option<(Player, Offer)> {
        self.offer
    }

    pub fn resigned(&self) -> Option<Player> {
        self.resigned
    }

    pub fn has_joined(&self, player: Player) -> bool {
        self.secrets[player as usize].is_some()
    }

    pub fn side(&self, player: Player) -> Side {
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

    /// The game on the board counts for as long as it has a winner.
    pub fn wins(&self, player: Player) -> u32 {
        let has_won = self.winner() == Some(self.side(player));
        self.earlier_wins[player as usize].saturating_add(has_won.into())
    }

    pub fn may_play(&self, player: Player) -> bool {
        !self.is_over() && self.game.to_move() == self.side(player)
    }

    pub fn may_ask(&self, player: Player, offer: Offer) -> bool {
        let is_possible = match offer {
            Offer::Undo => self.resigned.is_none() && self.last_move_of(player).is_some(),
            Offer::Rematch => self.is_over(),
        };
        is_possible && self.offer.is_none() && self.has_joined(Player::Guest)
    }

    pub fn may_resign(&self) -> bool {
        !self.is_over() && self.has_joined(Player::Guest)
    }

    fn play(&mut self, player: Player, point: Point, ply: usize) -> Result<(), Objection> {
        if self.is_over() {
            Err(Objection::Illegal(MoveError::GameOver))
        } else if !self.may_play(player) {
            Err(Objection::OutOfTurn)
        } else if ply != self.game.moves().len() {
            Err(Objection::NotNow)
        } else {
            self.game.play(point).map_err(Objection::Illegal)
        }
    }

    fn carry_out(&mut self, asker: Player, offer: Offer) {
        match offer {
            Offer::Undo => {
                if let Some(index) = self.last_move_of(asker) {
                    self.game = self.game.rewound_to(index);
                }
            }
            Offer::Rematch => {
                self.earlier_wins = Player::BOTH.map(|player| self.wins(player));
                self.game = self.game.rewound_to(0);
                (self.black, self.resigned) = (self.black.other(), None);
            }
        }
    }

    fn last_move_of(&self, player: Player) -> Option<usize> {
        (0..self.game.moves().len()).rfind(|&index| self.game.mover(index) == self.side(player))
    }
}
