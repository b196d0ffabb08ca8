//! Text as people save it: UTF-8 or UTF-16, with any line ending.

use super::error::{FormatError, LARGEST_FILE_MIB};

/// The text of a file, without its byte-order mark and with every line ending turned into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, FormatError> {
    if bytes.len() > LARGEST_FILE_MIB << 20 {
        return Err(FormatError::TooLarge);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(FormatError::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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
