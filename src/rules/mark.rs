//! The marks X and O. Black is X unless the players choose that O goes first.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::stone::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Mark {
    #[default]
    X,
    O,
}

impl Mark {
    /// The mark of `side`, in a game where this mark goes first.
    #[cfg_attr(not(any(feature = "tools", feature = "messages")), expect(dead_code))]
    pub fn of(self, side: Side) -> Self {
        if side == Side::Black { self } else { !self }
    }

    /// The side that has `mark`, in a game where this mark goes first.
    #[cfg_attr(not(feature = "messages"), expect(dead_code))]
    pub fn owner_of(self, mark: Self) -> Side {
        if mark == self {
            Side::Black
        } else {
            Side::White
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl Not for Mark {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}
