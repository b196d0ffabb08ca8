//! Why a game file cannot be read or written.

use crate::rules::{IllegalMove, Notation, Rule, Size};

pub(crate) const MAX_FILE_MIB: usize = 64;
pub(super) const MAX_GAMES: usize = 1_000_000;

/// Why a game file cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The file is over 64 MiB.
    #[error("it is over the limit of {MAX_FILE_MIB} MiB")]
    TooLarge,
    /// The file is binary, or in an encoding that it does not name.
    #[error("it is not text: save it as UTF-8, or as UTF-16 with a byte-order mark")]
    NotText,
    /// The file breaks its format, at the place that the message names.
    #[error("{0}")]
    Malformed(String),
    /// The file holds fewer games than were asked for.
    #[error("there is no game {wanted}: the file holds {count}")]
    #[non_exhaustive]
    NoSuchGame {
        /// The game that was asked for, counted from 1.
        wanted: usize,
        /// How many games the file holds.
        count: usize,
    },
    /// The game has only this many moves, and more were asked for.
    #[error("the game ends at move {0}")]
    TooFewMoves(usize),
    /// The file names this unknown rule, and no rule was given to use instead.
    #[error("its rule {} is unknown", crate::rules::quote(.0))]
    UnknownRule(String),
    /// A move breaks the rule.
    #[error("under the {rule} rule on {size}: {illegal}")]
    #[non_exhaustive]
    Illegal {
        /// The rule in force.
        rule: Rule,
        /// The board in force.
        size: Size,
        /// The move.
        illegal: IllegalMove,
    },
    /// The game has passes or stones that were set up, which cannot be written in this format.
    #[error("this format holds only moves, and the game has stones set up or passes")]
    SetUpStones,
}

impl FormatError {
    pub(super) fn malformed(error: anyhow::Error) -> Self {
        Self::Malformed(format!("{error:#}"))
    }

    pub(super) fn named_in(mut self, notation: Notation) -> Self {
        if let Self::Illegal { illegal, .. } = &mut self {
            *illegal = illegal.named_in(notation);
        }
        self
    }
}

pub(super) fn check_game_count(count: usize) -> anyhow::Result<()> {
    anyhow::ensure!(
        count <= MAX_GAMES,
        "it is over the limit of {MAX_GAMES} games"
    );
    Ok(())
}
