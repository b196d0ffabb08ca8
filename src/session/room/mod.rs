//! An online game between two people: what each may do, and what needs both to agree.

mod saved;
mod seats;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use self::seats::{Role, Seats};
use super::contest::{Act, ActError, Contest, ContestTerms, EarlyEnd};
use crate::rules::{Mark, MoveError, Point, Side};

/// Something that one player asks for, and that happens only if the other agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Offer {
    /// Takes back the asker's last move, with any reply to it.
    Undo,
    Rematch,
    Draw,
}

/// What a player may do once the other has been away for the server's wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Claim {
    Win,
    NoResult,
    /// Frees the other's seat. A game under way counts for nobody.
    Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RoomCommand {
    /// `ply` is how many moves the player saw, so that a late move cannot land on another position.
    Play {
        point: Point,
        ply: usize,
    },
    /// Under Swap2.
    Take(Mark),
    AddTwo,
    Ask(Offer),
    Agree(Offer),
    /// Also withdraws one's own offer.
    Decline,
    Resign,
    Claim(Claim),
}

/// For how long a player's opponent has been away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    None,
    Short,
    /// For the server's wait, or longer.
    Long,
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
#[serde(into = "saved::SavedRoom", try_from = "saved::SavedRoom")]
pub(crate) struct Room {
    contest: Contest,
    pub seats: Seats,
    /// Who opens this game.
    opener: Role,
    /// By role: the wins in this room's earlier games.
    earlier_wins: [u32; 2],
    offer: Option<(Role, Offer)>,
    /// The offer that the last command declined.
    declined: Option<(Role, Offer)>,
    /// The server's time up to which the clocks have been charged.
    charged_until: Duration,
}

impl Room {
    pub fn new(terms: ContestTerms, opener: Role) -> Self {
        Self {
            contest: Contest::new(terms),
            seats: Seats::default(),
            opener,
            earlier_wins: [0, 0],
            offer: None,
            declined: None,
            charged_until: Duration::ZERO,
        }
    }

    /// Brings the clocks up to the server's time. It must come before any other change.
    pub fn advance_to(&mut self, now: Duration) {
        if self.running_clock().is_some() {
            self.contest.elapse(now.saturating_sub(self.charged_until));
            self.offer.take_if(|_| self.contest.is_over());
        }
        if self.contest.terms().clock.is_some() {
            self.charged_until = now;
        }
    }

    /// No clock runs while a seat is free.
    pub fn running_clock(&self) -> Option<Side> {
        self.contest
            .running_clock()
            .filter(|_| self.seats.are_taken())
    }

    /// The server's time at which the player on turn loses.
    pub fn deadline(&self) -> Option<Duration> {
        let left = self.contest.time_left(self.running_clock()?)?;
        Some(self.charged_until.saturating_add(left))
    }

    /// `absence` is that of the player's opponent.
    pub fn apply(
        &mut self,
        player: Role,
        command: RoomCommand,
        absence: Absence,
    ) -> Result<(), RoomError> {
        let (offer, mut declined) = (self.offer, None);
        self.offer = match command {
            RoomCommand::Play { ply, .. }
                if self.may_act(player) && ply != self.contest.game().moves().len() =>
            {
                return Err(RoomError::NotNow);
            }
            RoomCommand::Play { point, .. } => self.act(player, Act::Play(point))?,
            RoomCommand::Take(mark) => self.act(player, Act::Take(Mark::X.owner_of(mark)))?,
            RoomCommand::AddTwo => self.act(player, Act::AddTwo)?,
            // Two requests that cross agree, unless they are to undo, which means another move to each.
            RoomCommand::Ask(kind @ (Offer::Rematch | Offer::Draw)) | RoomCommand::Agree(kind)
                if offer == Some((player.other(), kind)) =>
            {
                self.accept(player.other(), kind);
                None
            }
            RoomCommand::Ask(kind) if self.may_ask(player, kind) => Some((player, kind)),
            RoomCommand::Decline if offer.is_some() => {
                declined = offer.filter(|&(asker, _)| asker != player);
                None
            }
            RoomCommand::Resign if self.may_resign() => {
                self.contest.end(EarlyEnd::Resigned(self.side(player)));
                None
            }
            RoomCommand::Claim(claim) if self.may_claim(player, claim, absence) => {
                self.claim(player.other(), claim);
                None
            }
            _ => return Err(RoomError::NotNow),
        };
        self.declined = declined;
        Ok(())
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    pub fn offer(&self) -> Option<(Role, Offer)> {
        self.offer
    }

    pub fn declined(&self) -> Option<(Role, Offer)> {
        self.declined
    }

    pub fn side(&self, player: Role) -> Side {
        self.contest.home(self.home(player))
    }

    /// Includes the game on the board while that has a winner.
    pub fn wins(&self, player: Role) -> u32 {
        let has_won = self.contest.winner() == Some(self.side(player));
        self.earlier_wins[player as usize].saturating_add(has_won.into())
    }

    pub fn may_act(&self, player: Role) -> bool {
        !self.contest.is_over() && self.contest.on_turn() == self.side(player)
    }

    /// A rematch takes the place of a request to undo, so whoever wants one need not answer that.
    pub fn may_ask(&self, player: Role, kind: Offer) -> bool {
        let is_free = match self.offer {
            Some((_, pending)) => (pending, kind) == (Offer::Undo, Offer::Rematch),
            None => true,
        };
        let is_possible = match kind {
            Offer::Undo => self.contest.early_end().is_none() && self.undone(player).is_some(),
            Offer::Rematch => self.contest.is_over(),
            Offer::Draw => self.is_under_way() && self.declined != Some((player, kind)),
        };
        is_possible && is_free && self.seats.are_taken()
    }

    pub fn may_resign(&self) -> bool {
        !self.contest.is_over() && self.seats.are_taken()
    }

    /// A win needs a game in which both have played. Without one at stake, a seat is freed at once.
    pub fn may_claim(&self, player: Role, claim: Claim, absence: Absence) -> bool {
        let is_allowed = match (claim, absence) {
            (_, Absence::None) => false,
            (Claim::Seat, _) => absence == Absence::Long || !self.is_at_stake(player.other()),
            (_, Absence::Short) => false,
            (Claim::Win, _) => self.is_under_way(),
            (Claim::NoResult, _) => self.is_at_stake(player.other()),
        };
        is_allowed && self.seats.are_taken()
    }

    /// The game as it would be after this player's undo.
    pub fn undone(&self, player: Role) -> Option<Contest> {
        Some(self.contest.undone(|home| home == self.home(player))?.0)
    }

    fn home(&self, player: Role) -> Side {
        Side::BOTH[usize::from(player != self.opener)]
    }

    fn is_under_way(&self) -> bool {
        Role::BOTH
            .into_iter()
            .all(|player| self.is_at_stake(player))
    }

    /// Whether the game goes on, and the player has played in it.
    fn is_at_stake(&self, player: Role) -> bool {
        !self.contest.is_over() && self.undone(player).is_some()
    }

    /// Returns the offer that still stands: a player may offer a draw, and then move.
    fn act(&mut self, player: Role, act: Act) -> Result<Option<(Role, Offer)>, RoomError> {
        if !self.contest.is_over() && !self.may_act(player) {
            return Err(RoomError::OutOfTurn);
        }
        self.contest.act(act).map_err(|error| match error {
            ActError::Illegal(error) => RoomError::Illegal(error),
            ActError::WrongStage => RoomError::NotNow,
        })?;
        Ok((self.offer).filter(|&offer| offer == (player, Offer::Draw) && !self.contest.is_over()))
    }

    fn accept(&mut self, asker: Role, kind: Offer) {
        match kind {
            Offer::Undo => self.contest = self.undone(asker).unwrap_or(self.contest.clone()),
            Offer::Draw => self.contest.end(EarlyEnd::Drawn),
            Offer::Rematch => {
                self.earlier_wins = Role::BOTH.map(|player| self.wins(player));
                self.contest = Contest::new(self.contest.terms());
                self.opener = self.opener.other();
            }
        }
    }

    fn claim(&mut self, leaver: Role, claim: Claim) {
        if claim == Claim::Win {
            self.contest.end(EarlyEnd::Left(self.side(leaver)));
        } else if self.is_at_stake(leaver) {
            self.contest.end(EarlyEnd::Void);
        }
        if claim == Claim::Seat {
            self.seats.free(leaver);
            self.contest.reset_clock(self.side(leaver));
        }
    }
}
