//! Recognises a file's format by its content, and splits the file into games.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::parsed_game::ParsedGame;
use super::text::{self, Decoded, Excerpt};
use super::title::Title;
use super::{FormatError, ReadOptions, Record};
use super::{gomotur, link, move_list, playok, psq, sgf, unsupported, yixin};
use crate::rules::{Size, quote};

type ParseGame = fn(Excerpt, &ReadOptions) -> Result<ParsedGame>;

impl Record {
    /// Reads .psq, SGF, PlayOK, .rec, .sav, Gomocalc links or lists of moves, of at most 8 MiB.
    /// The content tells the format.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, FormatError> {
        let file = GameFile::decode(bytes)?;
        file.games(options.size)?.record(options)
    }
}

/// A file's text, not yet split into games.
pub(crate) struct GameFile {
    decoded: Decoded,
    /// Whether decoding may have merged an SGF bracket into the character before it.
    may_be_garbled: bool,
}

/// The games of a file. Each is parsed only when it is asked for.
pub(crate) struct Games<'a> {
    parse: ParseGame,
    excerpts: Vec<Excerpt<'a>>,
    /// In a list of moves, what the titles above each game state. Empty in the other formats.
    titles: Vec<Title<'a>>,
    lossy_encoding: Option<&'static str>,
}

impl GameFile {
    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        text::check_length(bytes)?;
        unsupported::check_binary(bytes).map_err(FormatError::malformed)?;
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
        let games = self.split_games(size).map_err(FormatError::malformed)?;
        Ok(Games {
            lossy_encoding: self.lossy_encoding(),
            ..games
        })
    }

    fn split_games(&self, size: Option<Size>) -> Result<Games<'_>> {
        let text = &*self.decoded.text;
        ensure!(!text::trim(text).is_empty(), "the file is empty");
        unsupported::check_text(text)?;
        // The first header decides, since a name or a comment after it may hold any text.
        let before_sgf = sgf::game_start(text).map(|start| &text[..start]);
        let mut lines = text::numbered_lines(before_sgf.unwrap_or(text));
        let header = lines.find(|(_, line)| psq::is_header(line) || playok::is_header(line));
        let whole = || std::iter::once(0..text.len()).collect();
        let (parse, ranges): (ParseGame, _) = if let Some((number, header)) = header {
            check_lines_above_header(text, number)?;
            match psq::is_header(header) {
                true => (|game, _| psq::parse(game), psq::split_games(text)),
                false => (playok::parse, playok::split_games(text)),
            }
        } else if before_sgf.is_some() {
            (sgf::parse, sgf::split_games(text, self.may_be_garbled)?)
        } else if gomotur::is_format_of(text) {
            (|game, _| gomotur::parse(game.text), whole())
        } else if yixin::is_format_of(text) {
            (|game, _| yixin::parse(game.text), whole())
        } else {
            return Games::from_list(parse_fallback, text, size);
        };
        Ok(Games::new(parse, text, ranges))
    }
}

impl<'a> Games<'a> {
    /// Moves or links that a user typed. A text without moves gives the empty board.
    #[cfg(feature = "tools")]
    pub fn typed(text: &'a str, size: Option<Size>) -> Result<Self, FormatError> {
        Self::from_list(move_list::parse, text, size).map_err(FormatError::malformed)
    }

    fn new(parse: ParseGame, text: &'a str, ranges: Vec<Range<usize>>) -> Self {
        Self {
            parse,
            excerpts: Excerpt::all(text, ranges),
            titles: Vec::new(),
            lossy_encoding: None,
        }
    }

    fn from_list(parse: ParseGame, text: &'a str, size: Option<Size>) -> Result<Self> {
        let (ranges, titles) = move_list::split_games(text, size.unwrap_or_default())?
            .into_iter()
            .unzip();
        Ok(Self {
            titles,
            ..Self::new(parse, text, ranges)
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
        let mut parsed = (self.parse)(excerpt, options).map_err(FormatError::malformed)?;
        parsed.rule = parsed.rule.or(title.rule.map(String::from));
        Ok(Record {
            games_in_file: self.count(),
            lossy_encoding: self.lossy_encoding,
            ..Record::from_parsed(parsed, options)?
        })
    }
}

/// The lines above a file's first header are skipped, so they must hold no game.
pub(super) fn check_lines_above_header(text: &str, header_line: usize) -> Result<()> {
    for (number, line) in text::numbered_lines(text).take_while(|&(it, _)| it < header_line) {
        ensure!(
            !psq::is_move(line) && !move_list::is_moves(line),
            "line {number}: {} is part of a game, and the header is on line {header_line}",
            quote(line)
        );
    }
    Ok(())
}

/// A file in no other format must be a list of moves, so an error names all that was tried.
fn parse_fallback(game: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    let parsed = move_list::parse(game, options).and_then(|parsed| {
        ensure!(!parsed.turns.is_empty(), "it holds no moves");
        Ok(parsed)
    });
    match link::is_link(game.text) {
        true => parsed,
        false => parsed.context("it is not .psq, SGF, PlayOK, .rec, .sav or a list of moves"),
    }
}
