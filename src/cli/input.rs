//! The arguments that name a position, for every subcommand that studies one.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::output;
use crate::files;
use crate::formats::{FormatError, ReadOptions, Record};
use crate::rules::{Rule, Size};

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
    pub fn read(&self) -> Result<Record> {
        let record = self.record()?;
        let note = |note: String| output::remark(format_args!("note: {note}"));
        let (size, rule) = (record.game.size(), record.game.rule());
        if let games @ 2.. = record.games_in_file {
            note(format!(
                "this is game {} of {games}; --game picks one",
                self.game
            ));
        }
        if self.size.is_some_and(|asked| asked != size) {
            note(format!("the file states {size}, so --size is not used"));
        }
        if self.rule.is_some_and(|asked| asked != rule) {
            note(format!("the file states {rule}, so --rule is not used"));
        }
        Ok(record)
    }

    /// The words are one file, or moves.
    fn record(&self) -> Result<Record> {
        let options = ReadOptions {
            size: self.size,
            rule: self.rule,
            index: self.game.get() - 1,
            after: self.after,
        };
        let with_flag = |error| match (&error, self.after) {
            (FormatError::TooFewMoves(_), Some(after)) => anyhow!("--after {after}: {error}"),
            (FormatError::UnknownRule(_), _) => anyhow!("{error}: name one with --rule"),
            _ => error.into(),
        };
        let is_file =
            |word: &&Path| word.is_file() || word.to_string_lossy().contains(['.', '/', '\\']);
        if let Some(path) = self.words.iter().map(Path::new).find(is_file) {
            ensure!(self.words.len() == 1, "give one file, or moves alone");
            let record = Record::read(&files::read_bytes(path)?, &options).map_err(with_flag);
            return record.with_context(|| path.display().to_string());
        }
        let words: Vec<_> = self
            .words
            .iter()
            .map(|word| word.to_string_lossy())
            .collect();
        Record::read_moves(&words.join(" "), &options).map_err(with_flag)
    }
}
