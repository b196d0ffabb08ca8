//! Decodes text files, and finds their lines, titles and comments.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::decoder;
use super::error::{FormatError, MAX_GAMES};
use crate::rules::Size;

/// What a spreadsheet leaves in a cell whose formula failed. It must not pass for a comment or a title.
const CELL_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// The content of a file.
pub(crate) struct Decoded {
    /// Without a byte-order mark, and with every line ending turned into `\n`.
    pub text: String,
    /// The name of the encoding, if the file has bytes that are invalid in it.
    pub lossy_encoding: Option<&'static str>,
}

/// Uses the encoding of the byte-order mark, or else the one that the file has `named`, or else UTF-8.
pub(crate) fn decode(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Result<Decoded, FormatError> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((named.unwrap_or(UTF_8), 0));
    let (text, is_lossy) = decoder::decode(&bytes[mark_length..], encoding);
    if text.contains('\0') {
        return Err(FormatError::NotText);
    }
    if is_lossy && named.is_some_and(has_ascii_trail_bytes) {
        let name = encoding.name();
        let cause = format!("it names the encoding {name}, and is not in it");
        return Err(FormatError::Malformed(cause));
    }
    Ok(Decoded {
        text: with_plain_line_endings(&text),
        lossy_encoding: is_lossy.then(|| encoding.name()),
    })
}

/// Whether a character's second byte can be ASCII, as in GBK or Shift_JIS. If so, a stray byte can
/// swallow the bracket or letter after it.
pub(super) fn has_ascii_trail_bytes(encoding: &'static Encoding) -> bool {
    encoding != UTF_8 && !encoding.is_single_byte()
}

pub(crate) fn with_plain_line_endings(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// A part of a file's text.
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    /// How many line endings come before it in the file.
    pub lines_before: usize,
}

impl<'a> Excerpt<'a> {
    /// Like [`numbered_lines`], with the numbers that they have in the file.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        numbered_lines(self.text).map(move |(number, line)| (self.lines_before + number, line))
    }

    pub fn whole(text: &'a str) -> Self {
        let lines_before = 0;
        Self { text, lines_before }
    }
}

/// How many line endings come before each of `starts`, which must be in order.
pub(super) fn lines_before(text: &str, starts: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut counted, mut lines) = (0, 0);
    let count = |start| {
        lines += text[counted..start].matches('\n').count();
        counted = start;
        lines
    };
    starts.map(count).collect()
}

/// The trimmed lines that are not blank, each with its number counted from 1.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(trim))
        .filter(|(_, line)| !line.is_empty())
}

/// The trimmed lines that are not blank, each with its range in the text.
pub(super) fn lines_with_ranges(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(move |line| {
        end += line.len();
        (end - line.len()..end, trim(line))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

/// Splits `text` before each line for which `is_start` holds. Text above the first is left out.
/// It stops one section past the limit on games.
pub(super) fn sections(text: &str, mut is_start: impl FnMut(&str) -> bool) -> Vec<Range<usize>> {
    let mut sections = Vec::<Range<usize>>::new();
    for (range, line) in lines_with_ranges(text) {
        if sections.len() > MAX_GAMES {
            break;
        } else if is_start(line) {
            sections.push(range);
        } else if let Some(section) = sections.last_mut() {
            section.end = range.end;
        }
    }
    sections
}

/// Whether a line is prose, such as `Club final, round 3`. One that has anything like `h8` or `7,7`
/// in it is not, so that a mistyped move is refused and never skipped.
pub(super) fn is_title(line: &str) -> bool {
    let line: String = line.chars().map(to_half_width).collect();
    // The `x19` of `19x19` is not a move.
    let has_move = has_digit_after(&line, |&mark| mark == b',')
        || words(&line).any(|word| {
            has_digit_after(word, u8::is_ascii_alphabetic) && parse_size(word).is_none()
        });
    let mut letters = line.split(|character: char| !character.is_alphabetic());
    let has_word = letters.any(|word| word.len() >= 3 && !word.eq_ignore_ascii_case("pass"));
    !has_move
        && !is_cell_error(&line)
        && (has_word || words(&line).any(|word| parse_size(word).is_some()))
}

fn has_digit_after(text: &str, is_mark: fn(&u8) -> bool) -> bool {
    let mut pairs = text.as_bytes().array_windows();
    pairs.any(|[first, second]| is_mark(first) && second.is_ascii_digit())
}

/// East Asian keyboards type full-width forms of ASCII, such as `ｈ８`.
fn to_half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from(b'!' + (u32::from(character) - u32::from('！')) as u8),
        _ => character,
    }
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|it: char| !it.is_alphanumeric() && !"-×".contains(it));
    words
        .map(|word| word.trim_matches('-'))
        .filter(|word| !word.is_empty())
}

/// Reads a word such as `19x19`.
pub(super) fn parse_size(word: &str) -> Option<Size> {
    let (width, height) = word.split_once(['x', 'X', '×'])?;
    Size::new(width.parse().ok()?, height.parse().ok()?)
}

/// Spreadsheets quote cells, pad rows, and may separate with semicolons or tabs.
pub(super) fn is_cell_separator(character: char) -> bool {
    character.is_whitespace() || ",;\"".contains(character)
}

/// A line of a list, without its `#` comment and a spreadsheet's padding.
pub(super) fn without_comment(line: &str) -> &str {
    let comment = line
        .find('#')
        .filter(|&start| !is_cell_error(&line[start..]));
    line[..comment.unwrap_or(line.len())].trim_matches(is_cell_separator)
}

fn is_cell_error(text: &str) -> bool {
    CELL_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Files that were joined end to end carry byte-order marks in the middle.
pub(crate) fn trim(line: &str) -> &str {
    line.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

/// `text` with a space for each control character, so that it stays on one line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
