//! Moves as people type them, or at the end of a Gomocalc link.

use anyhow::Result;

use super::stated::Stated;
use super::{ReadOptions, text};
use crate::rules::{Notation, Rows};

pub(crate) fn is_link(text: &str) -> bool {
    let text = text::trim(text).to_ascii_lowercase();
    let starts = ["http://", "https://", "gomocalc.com/", "www.gomocalc.com/"];
    starts.iter().any(|start| text.starts_with(start))
}

pub(super) fn parse(text: &str, options: &ReadOptions) -> Result<Stated> {
    let (moves, rows) = match text.rsplit_once('/') {
        Some((_, moves)) if is_link(text) => (moves, Rows::Bottom),
        _ => (text, options.rows),
    };
    let size = options.size.unwrap_or_default();
    Ok(Stated {
        turns: Notation { size, rows }.parse_turns(moves)?,
        ..Stated::default()
    })
}
