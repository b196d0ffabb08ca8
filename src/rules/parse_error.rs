//! The error for text that cannot be read.

/// Text that cannot be read. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// A user's text for use in a message: quoted, short, and on one line.
pub(crate) fn quote(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let mut characters = text.trim().chars();
    let shown: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    let ellipsis = characters.next().map_or("", |_| "...");
    format!("\"{}{ellipsis}\"", shown.replace(char::is_control, "?"))
}
