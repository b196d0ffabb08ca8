//! Reads text files.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::formats::MAX_FILE_MIB;
use crate::formats::text::{self, Decoded};

/// For a file that is read whole, and holds no games.
const MAX_TEXT_MIB: usize = 8;

/// Streams a file of any length as UTF-8, without its byte-order mark. Invalid bytes pass unchanged,
/// so that a line cut off in the middle of a character keeps its length.
pub(crate) fn open_text(path: &Path) -> Result<impl BufRead + use<>> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(open(path)?);
    Ok(BufReader::new(decoded))
}

/// Reads at most one byte more than `formats` accepts, which is enough for it to refuse the file.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?
        .take((MAX_FILE_MIB << 20) as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// For the program's own files. For a user's, call [`read_decoded`] and report any lost characters.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(read_decoded(path)?.text)
}

pub(crate) fn read_decoded(path: &Path) -> Result<Decoded> {
    let (bytes, name) = (read_bytes(path)?, path.display());
    ensure!(
        bytes.len() <= MAX_TEXT_MIB << 20,
        "{name}: it is over the limit of {MAX_TEXT_MIB} MiB"
    );
    text::decode(&bytes, None).with_context(|| name.to_string())
}

fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}
