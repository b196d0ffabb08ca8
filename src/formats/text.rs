//! Text as people save it: UTF-8 or UTF-16, with any line ending.

use encoding_rs::{Encoding, UTF_8};

use super::error::{FormatError, LARGEST_FILE_MIB};

/// The text of a file, without its byte-order mark and with every line ending turned into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    decode_from(UTF_8, bytes)
}

/// The same, for a file that names its encoding.
pub(super) fn decode_from(
    encoding: &'static Encoding,
    bytes: &[u8],
) -> Result<String, FormatError> {
    check_length(bytes)?;
    let (text, _, has_errors) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(FormatError::NotText);
    }
    // In UTF-8 a stray byte cannot take a bracket or a letter with it.
    if has_errors && encoding != UTF_8 {
        let cause = format!(
            "it names the encoding {}, and is not in it",
            encoding.name()
        );
        return Err(FormatError::Malformed(cause));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(super) fn check_length(bytes: &[u8]) -> Result<(), FormatError> {
    let fits = bytes.len() <= LARGEST_FILE_MIB << 20;
    fits.then_some(()).ok_or(FormatError::TooLarge)
}

/// The trimmed lines that are not blank, each with its number counted from 1.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(trim))
        .filter(|(_, line)| !line.is_empty())
}

/// Files that were joined end to end carry byte-order marks in the middle.
pub(crate) fn trim(line: &str) -> &str {
    line.trim_matches(|character: char| character.is_whitespace() || character == '\u{feff}')
}

/// `text` with a space for each control character, so that it stays on one line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
