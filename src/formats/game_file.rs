//! A file of one game or many. Its content tells the format.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::stated::Stated;
use super::text::{self, Decoded, Excerpt};
use super::title::Title;
use super::{FormatError, ReadOptions, Record};
use super::{gomotur, link, move_list, playok, psq, sgf, unsupported, yixin};
use crate::rules::{Size, quote};

/// Reads one game.
type Reader = fn(Excerpt, &ReadOptions) -> Result<Stated>;

/// A file's text, which has yet to be divided into games.
pub(crate) struct GameFile {
    decoded: Decoded,
    /// Whether a character may have taken a bracket with it, if the encoding is the wrong one.
    may_be_garbled: bool,
}

/// The games of a file. Each is read when it is asked for.
pub(crate) struct Games<'a> {
    reader: Reader,
    excerpts: Vec<Excerpt<'a>>,
    /// One for each game of a list of moves.
    titles: Vec<Title<'a>>,
    lossy_encoding: Option<&'static str>,
}

impl GameFile {
    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        text::check_length(bytes)?;
        unsupported::check(bytes).map_err(FormatError::malformed)?;
        let named = sgf::stated_encoding(bytes).map_err(FormatError::malformed)?;
        let decoded = text::decode(bytes, named)?;
        let may_be_garbled =
            decoded.lossy_encoding.is_some() || named.is_some_and(text::has_ascii_trail_bytes);
        Ok(Self {
            decoded,
            may_be_garbled,
        })
    }

    pub fn lossy_encoding(&self) -> Option<&'static str> {
        self.decoded.lossy_encoding
    }

    /// `size` is the board of a file that does not state one.
    pub fn games(&self, size: Option<Size>) -> Result<Games<'_>, FormatError> {
        let games = self.divide(size).map_err(FormatError::malformed)?;
        Ok(Games {
            lossy_encoding: self.lossy_encoding(),
            ..games
        })
    }

    fn divide(&self, size: Option<Size>) -> Result<Games<'_>> {
        let text = &*self.decoded.text;
        ensure!(!text::trim(text).is_empty(), "the file is empty");
        unsupported::check_text(text)?;
        // The first header decides, since a name or a comment after it may hold any text.
        let before_sgf = sgf::game_start(text).map(|start| &text[..start]);
        let mut lines = text::numbered_lines(before_sgf.unwrap_or(text));
        let header = lines.find(|(_, line)| psq::is_header(line) || playok::is_header(line));
        let whole = || std::iter::once(0..text.len()).collect();
        let (reader, places): (Reader, _) = if let Some((number, header)) = header {
            check_title(text, number)?;
            match psq::is_header(header) {
                true => (|game, _| psq::parse(game), psq::divide(text)),
                false => (playok::parse, playok::divide(text)),
            }
        } else if before_sgf.is_some() {
            (sgf::parse, sgf::divide(text, self.may_be_garbled)?)
        } else if gomotur::is_format_of(text) {
            (|game, _| gomotur::parse(game.text), whole())
        } else if yixin::is_format_of(text) {
            (|game, _| yixin::parse(game.text), whole())
        } else {
            return Games::listed(parse_list, text, size);
        };
        Ok(Games::new(reader, text, places))
    }
}

impl<'a> Games<'a> {
    /// Moves or links that were typed. No move at all is the empty board.
    pub fn typed(text: &'a str, size: Option<Size>) -> Result<Self, FormatError> {
        Self::listed(move_list::parse, text, size).map_err(FormatError::malformed)
    }

    fn new(reader: Reader, text: &'a str, places: Vec<Range<usize>>) -> Self {
        Self {
            reader,
            excerpts: Excerpt::all(text, places),
            titles: Vec::new(),
            lossy_encoding: None,
        }
    }

    fn listed(reader: Reader, text: &'a str, size: Option<Size>) -> Result<Self> {
        let (places, titles) = move_list::divide(text, size.unwrap_or_default())?
            .into_iter()
            .unzip();
        Ok(Self {
            titles,
            ..Self::new(reader, text, places)
        })
    }

    pub fn count(&self) -> usize {
        self.excerpts.len()
    }

    pub fn record(&self, options: &ReadOptions) -> Result<Record, FormatError> {
        let Some(&excerpt) = self.excerpts.get(options.index) else {
            let (wanted, count) = (options.index.saturating_add(1), self.count());
            return Err(FormatError::NoSuchGame { wanted, count });
        };
        let title = self.titles.get(options.index).copied().unwrap_or_default();
        let options = &ReadOptions {
            size: title.size.or(options.size),
            ..*options
        };
        let mut stated = (self.reader)(excerpt, options).map_err(FormatError::malformed)?;
        stated.rule = stated.rule.or(title.rule.map(String::from));
        Ok(Record {
            games_in_file: self.count(),
            lossy_encoding: self.lossy_encoding,
            ..stated.into_record(options)?
        })
    }
}

/// The lines above a file's first header are skipped, so they must hold no game.
pub(super) fn check_title(text: &str, header_line: usize) -> Result<()> {
    for (number, line) in text::numbered_lines(text).take_while(|&(it, _)| it < header_line) {
        ensure!(
            !psq::is_move(line) && !move_list::is_moves(line),
            "line {number}: {} is part of a game, and the header is on line {header_line}",
            quote(line)
        );
    }
    Ok(())
}

/// The last format that a file may be in.
fn parse_list(game: Excerpt, options: &ReadOptions) -> Result<Stated> {
    let stated = move_list::parse(game, options).and_then(|stated| {
        ensure!(!stated.turns.is_empty(), "it holds no moves");
        Ok(stated)
    });
    match link::is_link(game.text) {
        true => stated,
        false => stated.context("it is not .psq, SGF, PlayOK, .rec, .sav or a list of moves"),
    }
}
