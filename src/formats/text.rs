//! Text files as people save them: UTF-8 or UTF-16, with any line ending.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

const LARGEST_FILE_MIB: u64 = 8;

/// A file as a stream of UTF-8, without its byte-order mark.
pub(crate) fn open(path: &Path) -> Result<impl BufRead + use<>> {
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file);
    Ok(BufReader::new(decoded))
}

/// A whole file of at most 8 MiB, with every line ending turned into `\n`.
pub(crate) fn read(path: &Path) -> Result<String> {
    let name = path.display();
    let limit = LARGEST_FILE_MIB << 20;
    let mut bytes = Vec::new();
    open(path)?
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{name} is over the limit of {LARGEST_FILE_MIB} MiB"
    );
    ensure!(
        !bytes.contains(&0),
        "{name} is not text: save it as UTF-8, or as UTF-16 with a byte-order mark"
    );
    let text = String::from_utf8_lossy(&bytes);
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

/// Opens a file for writing, unless that would replace one.
pub(crate) fn create(path: &Path) -> Result<impl Write + use<>> {
    File::create_new(path).with_context(|| format!("cannot create {}", path.display()))
}

/// `text` with a space for each control character, so that it stays on one line.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
