//! The arguments that name a position, for every subcommand that studies one.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};

use super::output;
use crate::files;
use crate::formats::{FormatError, GameFile, ReadOptions, Record, is_link};
use crate::rules::{Notation, Rows, Rule, Size};

#[derive(clap::Args)]
pub(super) struct Input {
    /// A game file (.psq, SGF, PlayOK, .rec or .sav), a Gomocalc link, or moves such as h8i9
    #[arg(required = true, value_name = "FILE|MOVES")]
    pub words: Vec<OsString>,
    /// Unless the file states it: freestyle, standard, caro, caro-exact or renju [default: freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// Unless the file states it: such as 19 or 30x12 [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// Take only the first N moves
    #[arg(long, value_name = "N")]
    pub after: Option<usize>,
    /// Which game of the file; analyze also takes "all"
    #[arg(long, value_name = "N", default_value = "1")]
    pub game: Games,
    /// Where row 1 is, in the moves that are typed and printed
    #[arg(long, default_value = "top", ignore_case = true)]
    pub rows: Rows,
}

#[derive(Clone, Copy)]
pub(super) enum Games {
    One(NonZeroUsize),
    All,
}

impl FromStr for Games {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number) => Ok(Self::One(number)),
            Err(_) if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            Err(_) => Err("it must be a number from 1, or \"all\""),
        }
    }
}

impl Input {
    /// Also prints the notes on how it was read.
    pub fn read(&self) -> Result<Record> {
        let Games::One(number) = self.game else {
            anyhow::bail!("only analyze takes --game all");
        };
        let record = self.source()?.record(number.get() - 1)?;
        if let games @ 2.. = record.games_in_file {
            output::remark(format_args!(
                "note: this is game {number} of {games}; --game picks one"
            ));
        }
        Ok(record)
    }

    /// The words are one file, or moves.
    pub fn source(&self) -> Result<Source<'_>> {
        let is_file = |path: &&Path| path.is_file() || looks_like_a_path(&path.to_string_lossy());
        let Some(path) = self.words.iter().map(Path::new).find(is_file) else {
            return Ok(Source {
                input: self,
                file: None,
            });
        };
        ensure!(self.words.len() == 1, "give one file, or moves alone");
        let file = GameFile::decode(&files::read_bytes(path)?);
        let file = file.with_context(|| path.display().to_string())?;
        Ok(Source {
            input: self,
            file: Some((path, file)),
        })
    }

    pub fn notation(&self, record: &Record) -> Notation {
        Notation {
            size: record.game.size(),
            rows: self.rows,
        }
    }

    /// An output must not replace the game that was read.
    pub fn check_is_not(&self, output: &Path) -> Result<()> {
        let [read, written] =
            [Path::new(&self.words[0]), output].map(|path| path.canonicalize().ok());
        ensure!(
            read.is_none() || read != written,
            "{} is the file that is being read",
            output.display()
        );
        Ok(())
    }
}

pub(super) struct Source<'a> {
    input: &'a Input,
    file: Option<(&'a Path, GameFile)>,
}

impl Source<'_> {
    pub fn count(&self) -> usize {
        self.file.as_ref().map_or(1, |(_, file)| file.count())
    }

    /// Also says if the file overrules an option.
    pub fn record(&self, index: usize) -> Result<Record> {
        let &Input {
            size,
            rule,
            after,
            rows,
            ..
        } = self.input;
        let options = ReadOptions {
            size,
            rule,
            index,
            after,
            rows,
        };
        let with_flag = |error| match (&error, after) {
            (FormatError::TooFewMoves(_), Some(after)) => anyhow!("--after {after}: {error}"),
            (FormatError::UnknownRule(_), _) => anyhow!("{error}: name one with --rule"),
            _ => error.into(),
        };
        let record = if let Some((path, file)) = &self.file {
            let record = file.record(&options).map_err(with_flag);
            record.with_context(|| path.display().to_string())?
        } else {
            let words = self.input.words.join(" ".as_ref());
            Record::read_moves(&words.to_string_lossy(), &options).map_err(with_flag)?
        };
        let note = |stated: &dyn std::fmt::Display, flag| {
            output::remark(format_args!(
                "note: the file states {stated}, so --{flag} is not used"
            ));
        };
        if size.is_some_and(|asked| asked != record.game.size()) {
            note(&record.game.size(), "size");
        }
        if rule.is_some_and(|asked| asked != record.game.rule()) {
            note(&record.game.rule(), "rule");
        }
        Ok(record)
    }
}

/// A missing file must not be blamed for not being a move.
fn looks_like_a_path(word: &str) -> bool {
    let is_moves = Notation::from(Size::default()).parse_turns(word).is_ok();
    word.contains(['.', '/', '\\']) && !is_link(word) && !is_moves
}
