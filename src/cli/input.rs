//! The arguments that name a position, for every subcommand that studies one.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValue;

use super::game_files::{GamePlace, GameReader, Visit, describe_loss, list_files};
use super::output;
use super::weights::WeightsOption;
use crate::files::{self, Outputs};
use crate::formats::link::is_link;
use crate::formats::{GameFile, ReadOptions, Record, is_typed_move};
use crate::rules::{Notation, Rows, Rule, Size};

#[derive(clap::Args)]
pub(super) struct Input {
    /// A game file such as .psq or SGF, the results of a match, a link, or moves such as h8i9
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
    /// Which game of the file; analyze also takes "all" [default: 1]
    #[arg(long, value_name = "N")]
    pub game: Option<Selection>,
    /// Where row 1 is, in the moves that are typed and printed
    #[arg(long, default_value = "top", ignore_case = true)]
    pub rows: Rows,
}

impl clap::ValueEnum for Rows {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Top, Self::Bottom]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
        }))
    }
}

/// The value of `--game`.
#[derive(Clone, Copy)]
pub(super) enum Selection {
    One(NonZeroUsize),
    All,
}

impl FromStr for Selection {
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
    /// Reads the one game that is asked for, and prints any notes on how it was read. `files` are
    /// those of [`Self::files`].
    pub fn read(&self, files: &[PathBuf]) -> Result<Record> {
        ensure!(files.len() <= 1, "only analyze takes several files");
        let number = match self.game {
            Some(Selection::All) => bail!("only analyze takes --game all"),
            Some(Selection::One(number)) => number.get(),
            None => 1,
        };
        Ok(self.read_one(files, number)?.1)
    }

    /// There must be at most one of `files`.
    pub fn read_one(&self, files: &[PathBuf], number: usize) -> Result<(GamePlace, Record)> {
        let mut first = None;
        self.read_games(files, Some(number), &mut |found| {
            first.get_or_insert(found?);
            Ok(())
        })?;
        let (place, record) = first.with_context(|| format!("the match has no game {number}"))?;
        let among = match place.count {
            Some(1) => return Ok((place, record)),
            Some(games) => games.to_string(),
            None => "the match".into(),
        };
        output::remark(format_args!(
            "note: this is game {number} of {among}; --game picks one"
        ));
        Ok((place, record))
    }

    /// Reads the games of `files`, or without any the moves that were typed.
    pub fn read_games(&self, files: &[PathBuf], number: Option<usize>, visit: Visit) -> Result<()> {
        let mut reader = GameReader::new(ReadOptions {
            size: self.size,
            rule: self.rule,
            index: 0,
            after: self.after,
            rows: self.rows,
        });
        if !files.is_empty() {
            return reader.read_files(files, number, visit);
        }
        let words = Vec::from_iter(self.words.iter().map(|word| word.to_string_lossy()));
        let has_link = words.iter().any(|word| is_link(word));
        let typed = GameFile::typed(words.join(if has_link { "\n" } else { " " }), self.size)?;
        reader.read_games(&typed, None, number, visit)
    }

    /// The game that `--sgf` writes could be taken for a whole copy.
    pub fn note_later_moves_left_out(&self) {
        if let Some(after) = self.after {
            output::remark(format_args!(
                "note: with --after, the SGF has nothing of the file past move {after}"
            ));
        }
    }

    pub fn notation(&self, record: &Record) -> Notation {
        Notation {
            size: record.game.size(),
            rows: self.rows,
        }
    }

    /// The files that the arguments name, with those in folders. There are none if they are moves.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let is_path = |word: &&OsString| names_a_path(word.as_ref());
        let paths = Vec::from_iter(self.words.iter().filter(is_path));
        ensure!(
            paths.is_empty() || paths.len() == self.words.len(),
            "give files or moves, not both"
        );
        list_files(&paths)
    }

    /// The outputs of this run, none of which may replace a game file or the weights.
    pub fn outputs(force: bool, files: &[PathBuf], weights: &WeightsOption) -> Outputs {
        Outputs::new(force, files.iter().chain(&weights.path))
    }
}

/// Reads a text file that a user wrote. Prints a note if decoding lost characters.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let decoded = files::read_decoded(path)?;
    if let Some(encoding) = decoded.lossy_encoding {
        output::remark(format_args!("note: {}", describe_loss(path, encoding)));
    }
    Ok(decoded.text)
}

/// Also if it only looks like one, so that a missing file is reported as missing, not as a bad move.
fn names_a_path(path: &Path) -> bool {
    let word = path.to_string_lossy();
    let is_moves = is_link(&word) || is_typed_move(&word);
    path.is_file() || (!is_moves && (path.is_dir() || word.contains(['.', '/', '\\'])))
}
