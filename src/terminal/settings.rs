//! What the user chooses on the set-up screen or with flags.

use crate::Level;
use crate::rules::{Rule, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Opponent {
    Computer,
    Friend,
}

impl Opponent {
    pub(super) const ALL: [Self; 2] = [Self::Computer, Self::Friend];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Computer => "computer",
            Self::Friend => "friend",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    pub opponent: Opponent,
    pub level: Level,
    /// The user's side against the computer.
    pub side: Side,
    pub size: Size,
    pub rule: Rule,
    pub click_twice: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            opponent: Opponent::Computer,
            level: Level::Medium,
            side: Side::Black,
            size: Size::default(),
            rule: Rule::Freestyle,
            click_twice: false,
        }
    }
}

impl Settings {
    /// The computer's side, if it plays.
    pub fn computer(self) -> Option<Side> {
        (self.opponent == Opponent::Computer).then_some(!self.side)
    }

    /// Whether a game begun under these settings can go on under `other`.
    pub fn suits_same_game(self, other: Self) -> bool {
        (self.size, self.rule, self.computer()) == (other.size, other.rule, other.computer())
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
        }
    }
}

/// The settings given on the command line; the others stay as they were saved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Changes {
    pub opponent: Option<Opponent>,
    pub level: Option<Level>,
    pub side: Option<Side>,
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub click_twice: Option<bool>,
}
