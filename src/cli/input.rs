//! The arguments that name a position, for every subcommand that studies one.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail, ensure};
use clap::builder::PossibleValue;

use super::output;
use super::weights::WeightsOption;
use crate::arena::results::ResultsReader;
use crate::files::{self, Outputs};
use crate::formats::{FormatError, GameFile, Games, ReadOptions, Record, is_link};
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
    pub game: Selection,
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
    /// Reads the one game that is asked for, and prints any notes on how it was read.
    pub fn read(&self) -> Result<Record> {
        let Selection::One(number) = self.game else {
            bail!("only analyze takes --game all");
        };
        let source = self.source()?;
        let record = self.record(&self.games(&source)?, number.get() - 1)?;
        if let games @ 2.. = record.games_in_file {
            output::remark(format_args!(
                "note: this is game {number} of {games}; --game picks one"
            ));
        }
        Ok(record)
    }

    /// The file's text or the typed moves. Prints a note if decoding lost characters.
    pub fn source(&self) -> Result<Source> {
        let Some(path) = self.path() else {
            let words = Vec::from_iter(self.words.iter().map(|word| word.to_string_lossy()));
            let has_link = words.iter().any(|word| is_link(word));
            return Ok(Source::Typed(words.join(if has_link { "\n" } else { " " })));
        };
        ensure!(self.words.len() == 1, "give one file, or moves alone");
        ensure!(
            !ResultsReader::is_results_file(path),
            "{0} holds the results of a match: make a game file of it with \
             `fivestone export {0} --sgf games.sgf`",
            path.display()
        );
        let file =
            GameFile::decode(&files::read_bytes(path)?).map_err(|error| self.explain(error))?;
        note_loss(path, file.lossy_encoding());
        Ok(Source::File(file))
    }

    pub fn games<'a>(&self, source: &'a Source) -> Result<Games<'a>> {
        let games = match source {
            Source::File(file) => file.games(self.size),
            Source::Typed(text) => Games::typed(text, self.size),
        };
        games.map_err(|error| self.explain(error))
    }

    /// Prints a note if the file overrules an option.
    pub fn record(&self, games: &Games, index: usize) -> Result<Record> {
        let options = ReadOptions {
            size: self.size,
            rule: self.rule,
            index,
            after: self.after,
            rows: self.rows,
        };
        let record = games
            .record(&options)
            .map_err(|error| self.explain(error))?;
        let note = |stated: &dyn std::fmt::Display, flag| {
            output::remark(format_args!(
                "note: the file states {stated}, so --{flag} is not used"
            ));
        };
        if self.size.is_some_and(|asked| asked != record.game.size()) {
            note(&record.game.size(), "size");
        }
        if self.rule.is_some_and(|asked| asked != record.game.rule()) {
            note(&record.game.rule(), "rule");
        }
        Ok(record)
    }

    pub fn notation(&self, record: &Record) -> Notation {
        Notation {
            size: record.game.size(),
            rows: self.rows,
        }
    }

    /// The outputs of this run, none of which may replace the game file or the weights.
    pub fn outputs(&self, force: bool, weights: &WeightsOption) -> Outputs {
        let inputs = self.path().into_iter().chain(weights.path.as_deref());
        Outputs::new(force, inputs)
    }

    /// The file that the arguments name, or `None` if they are moves.
    fn path(&self) -> Option<&Path> {
        let is_file = |path: &&Path| path.is_file() || looks_like_a_path(&path.to_string_lossy());
        self.words.iter().map(Path::new).find(is_file)
    }

    /// Adds the file's name, and the option that has to do with the error.
    fn explain(&self, error: FormatError) -> anyhow::Error {
        let error = match (&error, self.after) {
            (FormatError::TooFewMoves(_), Some(after)) => anyhow!("--after {after}: {error}"),
            (FormatError::UnknownRule(_), _) => anyhow!("{error}: name one with --rule"),
            _ => error.into(),
        };
        match self.path() {
            Some(path) => error.context(path.display().to_string()),
            None => error,
        }
    }
}

pub(super) enum Source {
    File(GameFile),
    Typed(String),
}

/// Reads a text file that a user wrote. Prints a note if decoding lost characters.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let decoded = files::read_decoded(path)?;
    note_loss(path, decoded.lossy_encoding);
    Ok(decoded.text)
}

fn note_loss(path: &Path, lossy_encoding: Option<&str>) {
    if let Some(encoding) = lossy_encoding {
        output::remark(format_args!(
            "note: {} has bytes that are not in the encoding {encoding}, and \u{fffd} stands for \
             them: save it as UTF-8 to keep those characters",
            path.display()
        ));
    }
}

/// So that a missing file is reported as missing, and not as a bad move.
fn looks_like_a_path(word: &str) -> bool {
    let is_moves = Notation::from(Size::default()).parse_turns(word).is_ok();
    word.contains(['.', '/', '\\']) && !is_link(word) && !is_moves
}
