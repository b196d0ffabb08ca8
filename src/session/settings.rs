//! The settings of play, and the seats that follow from them.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_with::serde_conv;

use super::contest::{ContestTerms, TimeControl};
use crate::engine::levels::{Level, Rating};
use crate::rules::{Mark, Rule, Side, Size, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// How far a win or a loss moves the rating under "match my strength".
const RATING_STEP: i32 = 100;

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person,
    Computer(Level),
}

/// Its fields are keys of the save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlaySettings {
    #[serde(with = "OpponentAsName")]
    pub opponent: Opponent,
    pub level: Level,
    /// The user's home side against the computer: Black if they open.
    #[serde(with = "SideAsMark")]
    pub side: Side,
    pub size: Size,
    pub rule: Rule,
    pub click_twice: bool,
    /// Black's mark.
    #[serde(default, skip_serializing_if = "Mark::is_default")]
    pub first_mark: Mark,
    /// Whether the players take turns at going first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alternates: bool,
    /// Whether the computer's rating moves after each game, towards the user's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub matches_strength: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap2: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// Whether "block both ends" was switched on under Renju, and so returns to it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_renju: bool,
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
            matches_strength: false,
            swap2: false,
            clock: None,
            was_renju: false,
        }
    }
}

impl PlaySettings {
    /// The computer's home side, if it plays.
    pub fn computer(self) -> Option<Side> {
        (self.opponent == Opponent::Computer).then_some(!self.side)
    }

    pub(super) fn terms(self) -> ContestTerms {
        ContestTerms {
            size: self.size,
            rule: self.rule,
            swap2: self.swap2,
            clock: self.clock,
        }
    }

    pub(super) fn seat(self, home: Side) -> Seat {
        if self.computer() == Some(home) {
            Seat::Computer(self.level)
        } else {
            Seat::Person
        }
    }

    /// Where the slider stands: at the rating nearest to the level's.
    pub fn rating(self) -> Rating {
        (self.level.elo()).map_or(Rating::MAX, |elo| Rating::nearest(elo.into()))
    }

    /// The computer's rating after a game that `winner` won, if it is to move.
    pub(super) fn rating_after(self, winner: Side) -> Option<Rating> {
        let step = if winner == self.computer()? {
            -RATING_STEP
        } else {
            RATING_STEP
        };
        let moved = Rating::nearest(i32::from(self.rating().get()) + step);
        (self.matches_strength && matches!(self.level, Level::Rated(_))).then_some(moved)
    }

    /// Switches between a Caro rule and the same rule without blocked fives.
    pub fn toggle_block_both_ends(&mut self) {
        let was_renju = std::mem::replace(&mut self.was_renju, self.rule == Rule::Renju);
        self.rule = match self.rule {
            Rule::Caro if was_renju => Rule::Renju,
            Rule::Freestyle | Rule::Renju => Rule::Caro,
            Rule::Standard => Rule::CaroExact,
            Rule::Caro => Rule::Freestyle,
            Rule::CaroExact => Rule::Standard,
        };
    }

    /// Whether a game begun under these settings can go on under `other`.
    pub fn can_continue_under(self, other: Self) -> bool {
        let fixed = |of: Self| (of.terms(), of.computer(), of.first_mark);
        fixed(self) == fixed(other)
    }

    /// The settings of the next game. They differ only if the players alternate.
    pub(super) fn for_next_game(mut self) -> Self {
        match self.opponent {
            _ if !self.alternates => {}
            Opponent::Computer => self.side = !self.side,
            // Friends keep their marks, by which their score is counted.
            Opponent::Friend => self.first_mark = !self.first_mark,
        }
        self
    }

    pub fn with(self, changes: SettingChanges) -> Self {
        // Choosing a level also chooses the computer as the opponent.
        let implied = changes.level.map(|_| Opponent::Computer);
        // Only a rating can follow the user's strength.
        let level = match changes.matches_strength {
            Some(true) => Level::Rated(self.rating()),
            _ => self.level,
        };
        let level = changes.level.unwrap_or(level);
        let matches_strength = changes.matches_strength.unwrap_or(self.matches_strength);
        Self {
            opponent: changes.opponent.or(implied).unwrap_or(self.opponent),
            level,
            matches_strength: matches_strength && matches!(level, Level::Rated(_)),
            side: changes.side.unwrap_or(self.side),
            size: changes.size.unwrap_or(self.size),
            rule: changes.rule.unwrap_or(self.rule),
            click_twice: changes.click_twice.unwrap_or(self.click_twice),
            first_mark: changes.first_mark.unwrap_or(self.first_mark),
            alternates: changes.alternates.unwrap_or(self.alternates),
            swap2: changes.swap2.unwrap_or(self.swap2),
            clock: changes.clock.unwrap_or(self.clock),
            was_renju: self.was_renju && changes.rule.is_none(),
        }
    }
}

/// New values for some settings; the others stay as they are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SettingChanges {
    pub opponent: Option<Opponent>,
    pub level: Option<Level>,
    pub side: Option<Side>,
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    pub click_twice: Option<bool>,
    pub first_mark: Option<Mark>,
    pub alternates: Option<bool>,
    pub matches_strength: Option<bool>,
    pub swap2: Option<bool>,
    pub clock: Option<Option<TimeControl>>,
}

serde_conv!(
    OpponentAsName,
    Opponent,
    |opponent: &Opponent| opponent.name(),
    |text| parse_choice(text, Opponent::ALL, Opponent::name)
);
serde_conv!(
    pub(super) SideAsMark,
    Side,
    |side: &Side| side.mark(),
    |text| parse_choice(text, Side::BOTH, Side::mark)
);

/// The one of two choices that `text` names, in any letter case, since people edit the save.
fn parse_choice<T: Copy, N: ToString>(
    text: String,
    choices: [T; 2],
    name: fn(T) -> N,
) -> Result<T> {
    let names = choices.map(|choice| name(choice).to_string());
    let is_named = |name: &String| name.eq_ignore_ascii_case(text.trim());
    let index = names.iter().position(is_named);
    let index = index.with_context(|| format!("{} is not {}", quote(&text), names.join(" or ")))?;
    Ok(choices[index])
}
