//! The options for reading a game file.

use crate::rules::{Rows, Rule, Size};

/// Which game of a file to [read](crate::Record::read), and what to assume where the file
/// does not say.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board, unless the file states it. The default is 15x15.
    pub size: Option<Size>,
    /// The rule, unless the file states it. The default is freestyle.
    pub rule: Option<Rule>,
    /// Which game, counted from 0.
    pub index: usize,
    /// How many of its moves to keep.
    pub after: Option<usize>,
    /// Where row 1 is, in a list of moves and in error messages.
    pub(crate) rows: Rows,
}
