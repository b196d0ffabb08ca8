//! The arguments that name a position, for every subcommand that studies one.

use std::ffi::OsString;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::output;
use crate::rules::{Rule, Size};
use crate::study::source::{Reader, Source};

#[derive(clap::Args)]
pub(super) struct Input {
    /// A .psq or SGF file, or moves such as h8i9 with a1 at the top left
    #[arg(required = true, value_name = "FILE|MOVES")]
    words: Vec<OsString>,
    /// Unless the file states it: freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// Unless the file states it: such as 19 or 30x12 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Take only the first N moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,
    /// Which game of an SGF file
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
}

impl Input {
    /// Also prints the notes on how it was read.
    pub fn read(&self) -> Result<Source> {
        let reader = Reader {
            size: self.size,
            rule: self.rule,
            game: self.game.get(),
            after: self.after,
        };
        let source = reader.read(&self.words)?;
        for note in &source.notes {
            output::remark(format_args!("note: {note}"));
        }
        Ok(source)
    }
}
