//! Recognises formats that cannot be read, so that the error can name them.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::text;

/// Yixin-Board compresses its database.
const LZ4_FRAME: &[u8] = b"\x04\x22\x4d\x18";
/// The number of points in a .pos file's board, which is always 15x15.
const POS_POINTS: u8 = 225;

pub(super) fn check_binary(bytes: &[u8]) -> Result<()> {
    let format = if bytes.starts_with(b"\xffRenLib") {
        "a RenLib library (.lib)"
    } else if bytes.starts_with(LZ4_FRAME) {
        "a compressed file such as Yixin-Board's database (.db)"
    } else if is_pos(bytes) {
        "a binary position (.pos)"
    } else {
        return Ok(());
    };
    bail!("{format} cannot be read: export the game as SGF")
}

pub(super) fn check_text(text: &str) -> Result<()> {
    ensure!(
        !text::trim(text).starts_with('<') || !text.to_ascii_lowercase().contains("<database"),
        "a RenjuNet database (.rif) cannot be read: export the game as SGF"
    );
    Ok(())
}

/// A byte with the number of moves, and then a byte for each.
fn is_pos(bytes: &[u8]) -> bool {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    bytes.split_first().is_some_and(|(&count, points)| {
        usize::from(count) == points.len()
            && points.iter().all(|&point| point < POS_POINTS)
            && BTreeSet::from_iter(points).len() == points.len()
            && !bytes.iter().all(is_text)
    })
}
