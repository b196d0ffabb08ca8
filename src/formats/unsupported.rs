//! Recognises formats that cannot be read, so that the error can name them.

use anyhow::{Result, ensure};

use super::text;

/// Yixin-Board compresses its database.
const LZ4_FRAME: &[u8] = b"\x04\x22\x4d\x18";

pub(super) fn check_binary(bytes: &[u8]) -> Result<()> {
    ensure!(
        !bytes.starts_with(LZ4_FRAME),
        "a compressed file such as Yixin-Board's database (.db) cannot be read: export the game as SGF"
    );
    Ok(())
}

pub(super) fn check_text(text: &str) -> Result<()> {
    ensure!(
        !text::trim(text).starts_with('<') || !text.to_ascii_lowercase().contains("<database"),
        "a RenjuNet database (.rif) cannot be read: export the game as SGF"
    );
    Ok(())
}
