//! The settings of play, and the seats that follow from them.

use serde::Deserialize;

use super::mark::Mark;
use crate::engine::levels::Level;
use crate::rules::{Rule, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opponent {
    Computer,
    Friend,
}

impl Opponent {
    pub(crate) const ALL: [Self; 2] = [Self::Computer, Self::Friend];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Computer => "computer",
            Self::Friend => "friend",
        }
    }
}

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlaySettings {
    pub opponent: Opponent,
    pub level: Level,
    /// The user's side against the computer.
    pub side: Side,
    pub size: Size,
    pub rule: Rule,
    pub click_twice: bool,
    /// Black's.
    pub first_mark: Mark,
    /// Whether the players take turns at going first.
    pub alternates: bool,
}

impl Default for PlaySettings {
    fn default() -> Self {
        Self {
            opponent: Opponent::Computer,
            level: Level::Medium,
            side: Side::Black,
            size: Size::default(),
            rule: Rule::Freestyle,
            click_twice: false,
            first_mark: Mark::X,
            alternates: false,
        }
    }
}

impl PlaySettings {
    /// The computer's side, if it plays.
    pub fn computer(self) -> Option<Side> {
        (self.opponent == Opponent::Computer).then_some(!self.side)
    }

    pub fn seat(self, side: Side) -> Seat {
        if self.computer() == Some(side) {
            Seat::Computer(self.level)
        } else {
            Seat::Person
        }
    }

    /// Goes between a Caro rule and its counterpart without blocking.
    pub fn toggle_block_both_ends(&mut self) {
        self.rule = match self.rule {
            Rule::Freestyle | Rule::Renju => Rule::Caro,
            Rule::Standard => Rule::CaroExact,
            Rule::Caro => Rule::Freestyle,
            Rule::CaroExact => Rule::Standard,
        };
    }

    /// Whether a game begun under these settings can go on under `other`.
    pub fn suits_same_game(self, other: Self) -> bool {
        let terms = |of: Self| (of.size, of.rule, of.computer(), of.first_mark);
        terms(self) == terms(other)
    }

    /// For the game after one that was played under these.
    pub(super) fn for_next_game(mut self) -> Self {
        match self.opponent {
            _ if !self.alternates => {}
            Opponent::Computer => self.side = !self.side,
            // Friends keep their marks, by which their score is counted.
            Opponent::Friend => self.first_mark = !self.first_mark,
        }
        self
    }

    pub fn with(self, changes: Changes) -> Self {
        // To name a level is to ask for the computer.
        let implied = changes.level.map(|_| Opponent::Computer);
        Self {
            opponent: changes.opponent.or(implied).unwrap_or(self.opponent),
            level: changes.level.unwrap_or(self.level),
            side: changes.side.unwrap_or(self.side),
            size: changes.size.unwrap_or(self.size),
            rule: changes.rule.unwrap_or(self.rule),
            click_twice: changes.click_twice.unwrap_or(self.click_twice),
            first_mark: changes.first_mark.unwrap_or(self.first_mark),
            alternates: changes.alternates.unwrap_or(self.alternates),
        }
    }
}

/// New values for some settings; the others stay as they are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Changes {
    pub opponent: Option<Opponent>,
    pub level: Option<Level>,
    pub side: Option<Side>,
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub click_twice: Option<bool>,
    pub first_mark: Option<Mark>,
    pub alternates: Option<bool>,
}
