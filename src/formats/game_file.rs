//! Recognises a file's format by its content, and splits the file into games.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::error::{MAX_FILE_MIB, check_game_count};
use super::parsed_game::ParsedGame;
use super::results::{self, MatchTerms};
use super::text::{self, Excerpt};
use super::title::Title;
use super::{FormatError, ReadOptions, Record};
use super::{gomotur, link, move_list, playok, pos, psq, renlib, sgf, unsupported, yixin};
use crate::rules::{Size, quote};

impl Record {
    /// Reads .psq, SGF, PlayOK, .rec, .sav, .pos, RenLib's .lib, the results of a match, links or
    /// lists of moves, of at most 64 MiB. The content tells the format.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, FormatError> {
        GameFile::open(bytes, options.size)?.record(options)
    }
}

/// The games of a file. Each is parsed only when it is asked for.
pub(crate) struct GameFile {
    kind: FileKind,
    /// Empty in a binary format.
    text: String,
    games: Vec<GameSpan>,
    /// The encoding that the text was read in, if some of its bytes are invalid in that encoding.
    pub lossy_encoding: Option<&'static str>,
}

enum FileKind {
    Psq,
    PlayOk,
    Sgf,
    Gomotur,
    Yixin,
    Results(MatchTerms),
    /// Moves from the command line, which may be none.
    #[cfg(feature = "tools")]
    Typed,
    /// A text in no other format.
    List,
    Pos(Vec<u8>),
    RenLib(Vec<u8>),
}

/// Where a game is in the text.
#[derive(Default)]
struct GameSpan {
    range: Range<usize>,
    lines_before: usize,
    /// In a list of moves, what the titles above the game state.
    title: Title,
}

impl GameFile {
    /// `size` is the board of a file that does not state one.
    pub fn open(bytes: &[u8], size: Option<Size>) -> Result<Self, FormatError> {
        if bytes.len() > MAX_FILE_MIB << 20 {
            return Err(FormatError::TooLarge);
        }
        if renlib::is_format_of(bytes) {
            return Ok(Self::binary(FileKind::RenLib(bytes.into())));
        } else if pos::is_format_of(bytes) {
            return Ok(Self::binary(FileKind::Pos(bytes.into())));
        }
        unsupported::check_binary(bytes).map_err(FormatError::malformed)?;
        let (mut decoded, mut named) = (text::decode(bytes, None)?, None);
        // In any other format, what looks like SGF's `CA` is a part of a name or a comment.
        if is_sgf(&decoded.text) {
            named = sgf::stated_encoding(bytes).map_err(FormatError::malformed)?;
        }
        if named.is_some() {
            decoded = text::decode(bytes, named)?;
        }
        // Decoding may have merged an SGF bracket into the character before it.
        let may_be_garbled =
            decoded.lossy_encoding.is_some() || named.is_some_and(text::has_ascii_trail_bytes);
        let split = split_games(&decoded.text, size, may_be_garbled);
        let (kind, games) = split.map_err(FormatError::malformed)?;
        Ok(Self {
            lossy_encoding: decoded.lossy_encoding,
            ..Self::of_text(kind, decoded.text, games)
        })
    }

    /// Moves or links that a user typed. A text without moves gives the empty board.
    #[cfg(feature = "tools")]
    pub fn typed(text: String, size: Option<Size>) -> Result<Self, FormatError> {
        let games = move_list::split_games(&text, size.unwrap_or_default());
        let games = games.map_err(FormatError::malformed)?;
        Ok(Self::of_text(FileKind::Typed, text, games))
    }

    fn binary(kind: FileKind) -> Self {
        Self::of_text(kind, String::new(), vec![Default::default()])
    }

    fn of_text(kind: FileKind, text: String, games: Vec<(Range<usize>, Title)>) -> Self {
        let lines = text::lines_before(&text, games.iter().map(|(range, _)| range.start));
        let spans = games.into_iter().zip(lines);
        let span = |((range, title), lines_before)| GameSpan {
            range,
            lines_before,
            title,
        };
        Self {
            kind,
            games: spans.map(span).collect(),
            text,
            lossy_encoding: None,
        }
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn record(&self, options: &ReadOptions) -> Result<Record, FormatError> {
        let Some(span) = self.games.get(options.index) else {
            let (wanted, count) = (options.index.saturating_add(1), self.count());
            return Err(FormatError::NoSuchGame { wanted, count });
        };
        let options = &ReadOptions {
            size: span.title.size.or(options.size),
            ..*options
        };
        let (mut parsed, is_lossy) = self.parse(span, options).map_err(FormatError::malformed)?;
        if let (None, Some(name)) = (parsed.rule, &span.title.rule) {
            parsed.tree.facts.rule_name = name.to_string();
        }
        Ok(Record {
            games_in_file: self.count(),
            lossy_encoding: self.lossy_encoding.or(is_lossy.then_some("UTF-8")),
            ..Record::from_parsed(parsed, options)?
        })
    }

    /// Also returns whether a binary format held text that is not UTF-8.
    fn parse(&self, span: &GameSpan, options: &ReadOptions) -> Result<(ParsedGame, bool)> {
        let game = Excerpt {
            text: &self.text[span.range.clone()],
            lines_before: span.lines_before,
        };
        let parsed = match &self.kind {
            FileKind::Psq => psq::parse(game),
            FileKind::PlayOk => playok::parse(game, options),
            FileKind::Sgf => sgf::parse(game, options),
            FileKind::Gomotur => gomotur::parse(game.text),
            FileKind::Yixin => yixin::parse(game.text),
            FileKind::Results(terms) => results::parse(game, *terms),
            #[cfg(feature = "tools")]
            FileKind::Typed => move_list::parse(game, options),
            FileKind::List => parse_list(game, options),
            FileKind::Pos(bytes) => pos::parse(bytes),
            FileKind::RenLib(bytes) => return renlib::parse(bytes),
        };
        Ok((parsed?, false))
    }
}

type Games = Vec<(Range<usize>, Title)>;

fn split_games(text: &str, size: Option<Size>, may_be_garbled: bool) -> Result<(FileKind, Games)> {
    ensure!(!text::trim(text).is_empty(), "the file is empty");
    unsupported::check_text(text)?;
    let whole = || std::iter::once(0..text.len()).collect();
    let (kind, ranges): (_, Vec<_>) = if results::is_format_of(text) {
        let (terms, ranges) = results::split_games(text)?;
        (FileKind::Results(terms), ranges)
    } else if let Some((number, header)) = first_header(text) {
        check_lines_above_header(text, number)?;
        match psq::is_header(header) {
            true => (FileKind::Psq, psq::split_games(text)),
            false => (FileKind::PlayOk, playok::split_games(text)),
        }
    } else if is_sgf(text) {
        (FileKind::Sgf, sgf::split_games(text, may_be_garbled)?)
    } else if gomotur::is_format_of(text) {
        (FileKind::Gomotur, whole())
    } else if yixin::is_format_of(text) {
        (FileKind::Yixin, whole())
    } else {
        let games = move_list::split_games(text, size.unwrap_or_default())?;
        return Ok((FileKind::List, games));
    };
    check_game_count(ranges.len())?;
    let untitled = |range| (range, Title::default());
    Ok((kind, ranges.into_iter().map(untitled).collect()))
}

/// The header of a .psq or PlayOK game and its line, unless an SGF game comes before it. The first
/// decides, since a name or a comment after it may hold any text.
fn first_header(text: &str) -> Option<(usize, &str)> {
    let before_sgf = &text[..sgf_start(text).unwrap_or(text.len())];
    text::numbered_lines(before_sgf).find(|(_, line)| is_header(line))
}

fn is_header(line: &str) -> bool {
    psq::is_header(line) || playok::is_header(line)
}

/// Where the first SGF game starts, unless a PlayOK header or another format's comment quotes it.
fn sgf_start(text: &str) -> Option<usize> {
    let start = sgf::game_start(text)?;
    let (range, line) = text::lines_with_ranges(text).find(|(range, _)| start < range.end)?;
    let is_other_format = |(_, line)| is_header(line) || move_list::begins_a_game(line);
    // A `#` may also be a part of a title, as in `Game #1 (;GM[4]`.
    let is_comment =
        text[range.start..start].contains('#') && text::numbered_lines(text).any(is_other_format);
    (!is_comment && !playok::is_header(line)).then_some(start)
}

fn is_sgf(text: &str) -> bool {
    sgf_start(text).is_some() && !results::is_format_of(text) && first_header(text).is_none()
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

/// A file in no other format must be a list of moves. One that does not begin like moves may have
/// been meant as anything, so its error names all that was tried.
fn parse_list(game: Excerpt, options: &ReadOptions) -> Result<ParsedGame> {
    if link::is_link(game.text) {
        return move_list::parse(game, options);
    }
    let parsed = move_list::parse(game, options).and_then(|parsed| {
        ensure!(!parsed.turn_nodes().is_empty(), "it holds no moves");
        Ok(parsed)
    });
    match move_list::begins_with_a_move(game.text) {
        true => parsed,
        false => {
            parsed.context("it is not .psq, SGF, PlayOK, .rec, .sav, .pos, .lib or a list of moves")
        }
    }
}
