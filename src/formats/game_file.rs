//! A file of one game or many. Its content tells the format.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::psq::Psq;
use super::stated::Stated;
use super::{FormatError, ReadOptions, Record};
use super::{gomotur, move_list, playok, sgf, text, yixin};

/// Reads the game in one part of a file's text.
type Reader = fn(&str, Range<usize>, &ReadOptions) -> Result<Stated>;

pub(crate) struct GameFile {
    text: String,
    reader: Reader,
    /// Where each game is in the text.
    games: Vec<Range<usize>>,
}

impl GameFile {
    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        text::check_length(bytes)?;
        if bytes.starts_with(b"\xffRenLib") {
            let cause = "a RenLib library (.lib) cannot be read: export the game as SGF";
            return Err(FormatError::Malformed(cause.into()));
        }
        let text = match sgf::stated_encoding(bytes).map_err(FormatError::malformed)? {
            Some(encoding) => text::decode_from(encoding, bytes)?,
            None => text::decode(bytes)?,
        };
        let (reader, games) = divide(&text).map_err(FormatError::malformed)?;
        Ok(Self {
            text,
            reader,
            games,
        })
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn record(&self, options: &ReadOptions) -> Result<Record, FormatError> {
        let place = self.games.get(options.index).cloned();
        let stated = place.map(|place| (self.reader)(&self.text, place, options));
        let stated = stated.transpose().map_err(FormatError::malformed)?;
        Record::complete(stated.unwrap_or_default(), self.count(), options)
    }
}

fn divide(text: &str) -> Result<(Reader, Vec<Range<usize>>)> {
    let content = text::trim(text);
    ensure!(!content.is_empty(), "the file is empty");
    let reader: Reader = if Psq::is_format_of(text) {
        |text, _, _| Ok(Psq::parse(text)?.into())
    } else if playok::is_format_of(text) {
        return Ok((playok::parse, playok::divide(text)));
    } else if content.starts_with('<') && content.to_ascii_lowercase().contains("<database") {
        bail!("a RenjuNet database (.rif) cannot be read: export the game as SGF");
    } else if sgf::is_format_of(text) {
        return Ok((sgf::parse, sgf::divide(text)?));
    } else if gomotur::is_format_of(text) {
        |text, _, _| gomotur::parse(text)
    } else if yixin::is_format_of(text) {
        |text, _, _| yixin::parse(text)
    } else {
        |text, _, options| {
            let stated = move_list::parse(text, options);
            stated.context("it is not .psq, SGF, PlayOK, .rec, .sav or a list of moves")
        }
    };
    Ok((reader, std::iter::once(0..text.len()).collect()))
}
