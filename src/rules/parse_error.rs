//! The error for text that cannot be read.

/// Text that is not what it should be. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// A user's text for use in a message: quoted, short, and on one line.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let text = text.trim();
    let shown: String = text
        .chars()
        .take(LONGEST)
        .map(|character| {
            if character.is_control() {
                '?'
            } else {
                character
            }
        })
        .collect();
    let cut = if text.chars().nth(LONGEST).is_some() {
        "..."
    } else {
        ""
    };
    format!("\"{shown}{cut}\"")
}
