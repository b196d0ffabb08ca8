//! The syntax of SGF: finds the games of a file, and the tokens of each.
//!
//! ```text
//! (;SZ[15];B[hh](;W[ii];B[gg])(;W[ih]))
//!  └────── main line ────────┘ the first `)` of a game ends it
//! ```

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::properties;
use crate::formats::error::check_game_count;
use crate::formats::text::Excerpt;
use crate::formats::tree::MAX_DEPTH;
use crate::rules::quote;

/// Each may take a pass through the whole file to find.
const MAX_DAMAGED_GAMES: usize = 10;
/// Only the first node of a game has these.
const ROOT_PROPERTIES: [&str; 4] = ["GM[", "FF[", "SZ[", "CA["];

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

pub(super) struct Property<'a> {
    pub name: Cow<'a, str>,
    /// The values with their brackets and escapes, as in `[aa][bb]`.
    pub spelled: &'a str,
}

impl<'a> Property<'a> {
    /// Each with its escapes.
    pub fn spelled_values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut scanner = Scanner { rest: self.spelled };
        std::iter::from_fn(move || scanner.skip('[').then(|| scanner.value().ok())?)
    }

    pub fn values(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.spelled_values().map(unescape)
    }

    /// The values, a line each.
    pub fn text(&self) -> String {
        self.values().collect::<Vec<_>>().join("\n")
    }
}

/// A game whose syntax is broken counts too, so that the others can be read. If the text
/// `may_be_garbled`, a value that has lost its closing bracket is refused.
pub(in crate::formats) fn split_games(
    text: &str,
    may_be_garbled: bool,
) -> Result<Vec<Range<usize>>> {
    let (mut games, mut end, mut damaged) = (Vec::new(), 0, 0);
    loop {
        let start = game_start(&text[end..]).map(|start| end + start);
        check_outside(text, end..start.unwrap_or(text.len()), games.len())?;
        let Some(start) = start else {
            return Ok(games);
        };
        let mut is_garbled = false;
        let scanned = scan(Excerpt::whole(text), start, |token| {
            if may_be_garbled && let Token::Property(property) = token {
                is_garbled = property.values().any(|it| has_swallowed_a_property(&it));
            }
            ensure!(
                !is_garbled,
                "a text runs on into the next property: CA must name the file's encoding"
            );
            Ok(())
        });
        damaged += usize::from(scanned.is_err());
        end = match scanned {
            Err(_) if !is_garbled && damaged <= MAX_DAMAGED_GAMES => next_root(text, start),
            scanned => scanned?,
        };
        games.push(start..end);
        check_game_count(games.len())?;
    }
}

/// Where the game after the one at `start` begins, or else the text's end.
fn next_root(text: &str, start: usize) -> usize {
    let is_root = |&index: &usize| {
        let node = text[index + 1..].trim_start().strip_prefix(';');
        let first = node.and_then(|node| node.trim_start().get(..3));
        let is_first = |name: &&str| first.is_some_and(|it| it.eq_ignore_ascii_case(name));
        ROOT_PROPERTIES.iter().any(is_first)
    };
    let openings = text[start..].match_indices('(').skip(1);
    let mut openings = openings.map(|(index, _)| start + index);
    openings.find(is_root).unwrap_or(text.len())
}

/// Any text may come between games, except the rest of a game that a stray `)` ended early.
fn check_outside(text: &str, range: Range<usize>, games_before: usize) -> Result<()> {
    let outside = &text[range.clone()];
    let stone = outside
        .as_bytes()
        .array_windows()
        .position(|&[side, open, x, y, close]| {
            b"BWbw".contains(&side)
                && [open, close] == *b"[]"
                && x.is_ascii_alphabetic()
                && y.is_ascii_alphabetic()
        });
    // If that rest begins with a variation, it is taken for another game, and only its `)` is left.
    let bracket = outside
        .find(')')
        .filter(|&index| games_before > 1 && outside[..index].trim().is_empty());
    if let Some(index) = stone.or(bracket) {
        bail!(
            "line {}: {} is outside any game: the round brackets do not match",
            text[..range.start + index].matches('\n').count() + 1,
            quote(&outside[index..])
        );
    }
    Ok(())
}

/// Calls `visit` with each token of the game at `start`. Returns where the game ends.
pub(super) fn scan<'a>(
    Excerpt { text, lines_before }: Excerpt<'a>,
    start: usize,
    visit: impl FnMut(Token<'a>) -> Result<()>,
) -> Result<usize> {
    let mut scanner = Scanner {
        rest: &text[start..],
    };
    let result = scanner.game(visit);
    let end = text.len() - scanner.rest.len();
    let line = || lines_before + text[..end].matches('\n').count() + 1;
    result.with_context(|| format!("line {}", line()))?;
    Ok(end)
}

/// The format allows any text before a game.
pub(in crate::formats) fn game_start(text: &str) -> Option<usize> {
    let mut openings = text.match_indices('(').map(|(index, _)| index);
    openings.find(|index| text[index + 1..].trim_start().starts_with(';'))
}

struct Scanner<'a> {
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    fn game(&mut self, mut visit: impl FnMut(Token<'a>) -> Result<()>) -> Result<()> {
        let mut depth = 0;
        loop {
            visit(if self.skip('(') {
                ensure!(
                    depth <= MAX_DEPTH,
                    "variations are nested over the limit of {MAX_DEPTH} deep"
                );
                depth += 1;
                Token::Open
            } else if self.skip(')') {
                if depth <= 1 {
                    return Ok(());
                }
                depth -= 1;
                Token::Close
            } else if self.skip(';') {
                Token::Node
            } else {
                Token::Property(self.property()?)
            })?;
        }
    }

    fn skip(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(symbol);
        after.map(|after| self.rest = after).is_some()
    }

    fn property(&mut self) -> Result<Property<'a>> {
        let name = self.name()?;
        let (start, mut after) = (self.rest.trim_start(), self.rest);
        while self.skip('[') {
            self.value()?;
            after = self.rest;
        }
        self.rest = after;
        let spelled = &start[..start.len() - after.len()];
        Ok(Property { name, spelled })
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        ensure!(!self.rest.is_empty(), "the file ends before its game does");
        // The format has only letters, but Renju programs write `5A`.
        let after = self
            .rest
            .trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        let name = &self.rest[..self.rest.len() - after.len()];
        ensure!(
            !name.is_empty() && after.trim_start().starts_with('['),
            "{} is not a property like B[hh]",
            quote(self.rest)
        );
        self.rest = after;
        let is_small = |letter: char| letter.is_ascii_lowercase();
        if !name.contains(is_small) {
            return Ok(name.into());
        }
        // Old files pad the capitals with small letters, as in `SiZe`.
        let capitals = name.replace(is_small, "");
        Ok(Cow::Owned(match capitals.is_empty() || name.len() <= 2 {
            true => name.to_ascii_uppercase(),
            false => capitals,
        }))
    }

    /// The text up to the next `]` that is not escaped.
    fn value(&mut self) -> Result<&'a str> {
        let mut is_escaped = false;
        let length = self.rest.bytes().position(|byte| {
            let is_end = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        let (value, rest) = self
            .rest
            .split_at(length.context("a [ has no ] to close it")?);
        self.rest = &rest[1..];
        Ok(value)
    }
}

/// A backslash makes the next character plain, and removes a line break.
pub(super) fn unescape(spelled: &str) -> Cow<'_, str> {
    if !spelled.contains('\\') {
        return spelled.into();
    }
    let (mut text, mut characters) = (String::new(), spelled.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&next| next != '\n')),
            _ => text.push(character),
        }
    }
    text.into()
}

/// A value that was never closed ends with the bracket of the next move: `C[oops;W[aa]`.
pub(super) fn has_swallowed_a_move(value: &str) -> bool {
    let Some((_, node)) = value.rsplit_once(';') else {
        return false;
    };
    let point = node
        .trim_start()
        .strip_prefix(['B', 'W'])
        .and_then(|rest| rest.strip_prefix('['));
    point.is_some_and(|point| point.len() == 2 && point.bytes().all(|it| it.is_ascii_alphabetic()))
}

/// Under a wrong encoding, a character can swallow the closing bracket: `C[...?;B[hh]`.
fn has_swallowed_a_property(value: &str) -> bool {
    value.rsplit_once('[').is_some_and(|(before, after)| {
        let text = before.trim_end_matches(|letter: char| letter.is_ascii_uppercase());
        let name = &before[text.len()..];
        let last =
            text.trim_end_matches(|mark: char| mark.is_whitespace() || "];()".contains(mark));
        // Prose has lone letters too, as in "figure B[".
        properties::is_known(name)
            && (name.len() > 1 || after.is_ascii())
            && !after.contains(']')
            && last.ends_with(|last: char| !last.is_ascii())
    })
}
