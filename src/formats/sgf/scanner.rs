//! The syntax of SGF: finds the games of a file, and the properties on the main line of each.
//!
//! ```text
//! (;SZ[15];B[hh](;W[ii];B[gg])(;W[ih]))
//!  └────── main line ────────┘ the first `)` of a game ends it
//! ```

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::properties;
use crate::formats::text::{self, Excerpt};
use crate::rules::quote;

/// If the text `may_be_garbled`, a value that has lost its closing bracket is refused.
pub(in crate::formats) fn split_games(
    text: &str,
    may_be_garbled: bool,
) -> Result<Vec<Range<usize>>> {
    let (mut games, mut end) = (Vec::new(), 0);
    let file = Excerpt {
        text,
        lines_before: 0,
    };
    loop {
        let start = game_start(&text[end..]).map(|start| end + start);
        check_outside(text, end..start.unwrap_or(text.len()), games.len())?;
        let Some(start) = start else {
            return Ok(games);
        };
        end = scan(file, start, |_, _, value| {
            ensure!(
                !(may_be_garbled && has_swallowed_a_property(value)),
                "a text runs on into the next property: CA must name the file's encoding"
            );
            Ok(())
        })?;
        games.push(start..end);
    }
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

/// Calls `visit` with the node number, name and value of each property on the main line of the game
/// at `start`. Returns where the game ends.
pub(super) fn scan(
    Excerpt { text, lines_before }: Excerpt,
    start: usize,
    visit: impl FnMut(usize, &str, &str) -> Result<()>,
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

impl Scanner<'_> {
    fn game(&mut self, mut visit: impl FnMut(usize, &str, &str) -> Result<()>) -> Result<()> {
        let (mut depth, mut node) = (0, 0);
        let mut is_main_line = true;
        loop {
            if self.skip('(') {
                depth += 1;
            } else if self.skip(')') {
                depth -= 1;
                is_main_line = false;
                if depth == 0 {
                    return Ok(());
                }
            } else if self.skip(';') {
                node += 1;
            } else {
                let name = self.name()?;
                while self.skip('[') {
                    let value = self.value()?;
                    if is_main_line {
                        visit(node, &name, text::trim(&value))?;
                    }
                }
            }
        }
    }

    fn skip(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(symbol);
        after.map(|after| self.rest = after).is_some()
    }

    fn name(&mut self) -> Result<String> {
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
        // Old files pad the capitals with small letters, as in `SiZe`.
        let capitals = name.replace(|letter: char| letter.is_ascii_lowercase(), "");
        Ok(if capitals.is_empty() || name.len() <= 2 {
            name.to_ascii_uppercase()
        } else {
            capitals
        })
    }

    fn value(&mut self) -> Result<String> {
        let mut value = String::new();
        let mut characters = self.rest.chars();
        loop {
            match characters.next().context("a [ has no ] to close it")? {
                ']' => break,
                '\\' => value.extend(characters.next().filter(|&next| next != '\n')),
                character => value.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(value)
    }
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
