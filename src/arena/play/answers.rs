//! What a line from an engine means, in the dialects that Piskvork accepts.

use crate::rules::Point;

/// How an engine answers `ABOUT`. The answer shows that it has dealt with the `INFO` lines before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AboutReply {
    /// With `name="..."` or `UNKNOWN`.
    Standard,
    FreeText,
    Silent,
}

impl AboutReply {
    pub(super) fn matches_line(self, line: &str) -> bool {
        let keyword = keyword(line);
        let is_standard =
            keyword == "UNKNOWN" || line.to_ascii_lowercase().replace(' ', "").contains("name=");
        !matches!(&*keyword, "MESSAGE" | "DEBUG" | "ERROR")
            && (is_standard || self != Self::Standard)
    }
}

/// Fivestone plays on after a bad setting, as other managers expect, and says so in these words.
const IGNORED_SETTING_PREFIXES: [&str; 2] = [
    "MESSAGE ignored INFO ",
    "MESSAGE ignored the unknown argument ",
];

pub(super) fn reports_ignored_setting(line: &str) -> bool {
    IGNORED_SETTING_PREFIXES
        .iter()
        .any(|start| line.starts_with(start))
}

pub(super) fn is_error(line: &str) -> bool {
    keyword(line) == "ERROR"
}

/// A line's first word, in capitals.
pub(super) fn keyword(line: &str) -> String {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.trim_end_matches(':').to_ascii_uppercase()
}

/// The `x,y` pairs that a line begins with, after any `SUGGEST`. One that no board holds is `None`.
pub(super) fn leading_points(line: &str) -> Vec<Option<Point>> {
    let mut rest = match line.split_once(char::is_whitespace) {
        Some((_, rest)) if is_suggestion(line) => rest,
        _ => line,
    };
    std::iter::from_fn(|| {
        let (x, after) = leading_number(rest)?;
        let (y, after) = leading_number(after.trim_start().strip_prefix(',')?)?;
        rest = after.trim_start_matches(',');
        Some(x.zip(y).map(|(x, y)| Point::new(x, y)))
    })
    .collect()
}

pub(super) fn has_points(line: &str) -> bool {
    !leading_points(line).is_empty()
}

/// Whether the engine waits for `PLAY` before it makes the move.
pub(super) fn is_suggestion(line: &str) -> bool {
    keyword(line) == "SUGGEST"
}

fn leading_number(text: &str) -> Option<(Option<u8>, &str)> {
    let text = text.trim_start();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    (rest.len() < digits.len()).then(|| (text[..text.len() - rest.len()].parse().ok(), rest))
}
