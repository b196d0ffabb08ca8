//! The five rules, and which rows win under each.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::parse_error::{ParseError, quote};
use super::stone::Side;

/// What wins. As text, and in serde, it is a name such as `caro`. Its `INFO rule` number is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Five that the opponent does not block at both ends, or six or more.
    Caro,
    /// Exactly five that the opponent does not block at both ends.
    CaroExact,
    /// Five or more, but Black may not make six, a double four or a double three.
    Renju,
}

impl Rule {
    /// Every rule.
    ///
    /// ```
    /// assert!(fivestone::Rule::all().any(|rule| rule.to_string() == "caro"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    pub(crate) const ALL: [Self; 5] = [
        Self::Freestyle,
        Self::Standard,
        Self::Caro,
        Self::CaroExact,
        Self::Renju,
    ];

    /// The rule's `INFO rule` number.
    pub fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Caro => 8,
            Self::CaroExact => 9,
            Self::Renju => 4,
        }
    }

    /// Reads an `INFO rule` bit mask: 1 exactly five, 2 continuous game, 4 Renju, 8 Caro.
    fn from_code(code: u32) -> Option<Self> {
        const CONTINUOUS: u32 = 2;
        if code & u32::from(Self::Renju.code()) != 0 {
            return Some(Self::Renju);
        }
        Self::ALL
            .into_iter()
            .find(|rule| u32::from(rule.code()) == code & !CONTINUOUS)
    }

    /// `rules` without repeats, in their order.
    #[cfg(feature = "tools")]
    pub(crate) fn distinct(rules: &[Self]) -> Vec<Self> {
        let is_first = |&(place, rule): &(usize, &Self)| !rules[..place].contains(rule);
        rules
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, &rule)| rule)
            .collect()
    }

    /// The names of `rules`, joined by commas.
    #[cfg(feature = "tools")]
    pub(crate) fn list(rules: &[Self]) -> String {
        let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
        names.join(",")
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Caro => "caro",
            Self::CaroExact => "caro-exact",
            Self::Renju => "renju",
        }
    }

    /// Whether an unbroken row of `length` wins for `side`. It is `blocked` when an opposing
    /// stone touches both ends; the edge and dead stones block nothing.
    pub(crate) fn wins(self, side: Side, length: usize, blocked: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(blocked && self.is_caro()),
            6.. => match self {
                Self::Freestyle | Self::Caro => true,
                Self::Standard | Self::CaroExact => false,
                Self::Renju => side == Side::White,
            },
        }
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroExact)
    }

    /// Whether some empty points can be forbidden to `side`.
    pub(crate) fn has_fouls(self, side: Side) -> bool {
        self == Self::Renju && side == Side::Black
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
            .or_else(|| Self::from_code(text.parse().ok()?))
            .ok_or_else(|| {
                let known = Self::ALL.map(|rule| format!("{rule} ({})", rule.code()));
                ParseError(format!(
                    "{} is not a rule: use {}",
                    quote(text),
                    known.join(", ")
                ))
            })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Level, Point, Rule, Size};

    #[test]
    fn serde_writes_the_text_form_and_reads_every_spelling() {
        let values: (Rule, Size, Point, Level) =
            serde_json::from_str(r#"["9", "15", "h9", "Hard"]"#).unwrap();
        let json = serde_json::to_string(&values).unwrap();
        assert_eq!(json, r#"["caro-exact","15x15","7,8","hard"]"#);
        let error = serde_json::from_str::<Size>(r#""99""#).unwrap_err();
        assert!(error.to_string().contains("from 5 to 32"), "{error}");
    }
}
