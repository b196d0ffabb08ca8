//! The keys of `INFO`.

use std::str::FromStr;
use std::time::Duration;

use super::search_messages::MessageFormat;
use crate::engine::MAX_THREADS;
use crate::engine::levels::Level;
use crate::engine::search::MAX_CONTEMPT;
#[cfg(feature = "tune")]
use crate::engine::search::tunable;
use crate::rules::{ParseError, Rule, quote};

/// A year is as good as no limit, and cannot overflow in sums.
pub(super) const UNLIMITED_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LevelChoice {
    Fixed(Level),
    /// The turn time picks the level.
    Auto,
    /// `master`, which treats every opponent as an engine.
    Tournament,
}

impl FromStr for LevelChoice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.trim().eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::Fixed)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Info {
    Limit(Limit),
    MaxMemory(Option<u64>),
    HashBytes(Option<u64>),
    AgainstHuman(bool),
    Rule(Rule),
    /// A plain 2: freestyle in a continuous game, but Renju to Yixin-Board.
    RuleTwo,
    Level(LevelChoice),
    Seed(u64),
    Threads(usize),
    Pondering(bool),
    Contempt(i8),
    DrawAfter(u64),
    ShowDetail(u64),
    MessageFormat(MessageFormat),
    /// An index into `tunable::ALL`, and that constant's new value.
    #[cfg(feature = "tune")]
    Tunable(usize, i32),
}

/// The keys that act at once on a running search. `None` lifts a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    Turn(Duration),
    Match(Option<Duration>),
    TimeLeft(Duration),
    Increment(Duration),
    Depth(Option<u32>),
    Nodes(Option<u64>),
}

impl Info {
    /// `Ok(None)` for a key that means nothing to this engine.
    pub fn parse(key: &str, value: &str) -> Result<Option<Self>, ParseError> {
        let number = |min: i128| {
            let number = value.parse::<i128>().ok().filter(|&number| number >= min);
            let number = number.ok_or_else(|| {
                ParseError(format!("{} is not a whole number in range", quote(value)))
            })?;
            Ok(number.clamp(0, u64::MAX.into()) as u64)
        };
        let time = |min| Ok(Duration::from_millis(number(min)?).min(UNLIMITED_TIME));
        // 0 and -1 both mean no limit.
        let optional = || Ok(Some(number(-1)?).filter(|&number| number > 0));
        Ok(Some(match key {
            "timeout_turn" => Self::Limit(Limit::Turn(time(0)?)),
            "timeout_match" => Self::Limit(Limit::Match(Some(time(0)?).filter(|it| !it.is_zero()))),
            "time_left" => Self::Limit(Limit::TimeLeft(time(i128::MIN)?)),
            "time_increment" => Self::Limit(Limit::Increment(time(0)?)),
            "max_depth" => Self::Limit(Limit::Depth(
                optional()?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            )),
            "max_node" => Self::Limit(Limit::Nodes(optional()?)),
            "max_memory" => Self::MaxMemory(optional()?),
            "hash_size" => Self::HashBytes(optional()?.map(|kib| kib.saturating_mul(1024))),
            "game_type" => Self::AgainstHuman(number(0)? == 0),
            "rule" if value == "2" => Self::RuleTwo,
            "rule" => Self::Rule(value.parse()?),
            "level" => Self::Level(value.parse()?),
            "elo" => Self::Level(LevelChoice::Fixed(Level::Rated(value.parse()?))),
            "seed" => Self::Seed(number(0)?),
            "thread_num" => Self::Threads(number(-1)?.clamp(1, MAX_THREADS as u64) as usize),
            "pondering" => Self::Pondering(number(0)? > 0),
            "contempt" => {
                let range = -MAX_CONTEMPT..=MAX_CONTEMPT;
                let contempt = value.parse().ok().filter(|number| range.contains(number));
                let error = || {
                    format!(
                        "{} is not from -{MAX_CONTEMPT} to {MAX_CONTEMPT}",
                        quote(value)
                    )
                };
                Self::Contempt(contempt.ok_or_else(|| ParseError(error()))?)
            }
            "draw_after" => Self::DrawAfter(number(-1)?),
            "show_detail" => Self::ShowDetail(number(0)?),
            "messages" => Self::MessageFormat(value.parse()?),
            #[cfg(feature = "tune")]
            _ if let Some(index) = tunable::ALL
                .iter()
                .position(|it| it.name.eq_ignore_ascii_case(key)) =>
            {
                let range = &tunable::ALL[index].range;
                let number = value.parse().ok().filter(|number| range.contains(number));
                let error = || ParseError(format!("{} is not in {range:?}", quote(value)));
                Self::Tunable(index, number.ok_or_else(error)?)
            }
            _ => return Ok(None),
        }))
    }
}
