//! Finds the `CA` property, which names the encoding. It must be found before the file is parsed:
//! in Shift_JIS, GBK and Big5, the second byte of a character may be `\` or `]`.

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::rules::quote;

const MAX_LABEL_BYTES: usize = 40;

/// `None` if the file names none, or if a byte-order mark or plain ASCII leaves no doubt.
pub(in crate::formats) fn stated_encoding(bytes: &[u8]) -> Result<Option<&'static Encoding>> {
    if bytes.is_ascii() || Encoding::for_bom(bytes).is_some() {
        return Ok(None);
    }
    let mut stated = None;
    for label in (1..bytes.len()).filter_map(|index| label_at(bytes, index)) {
        let encoding = Encoding::for_label_no_replacement(label).with_context(|| {
            let label = quote(&String::from_utf8_lossy(label));
            format!("its encoding {label} is unknown: save it as UTF-8 with a byte-order mark")
        })?;
        // The label was readable as ASCII, so the file is not in UTF-16 even if it says so.
        let encoding = encoding.output_encoding();
        // No other encoding is valid UTF-8 by chance, so a later `CA` is only text within a value.
        if stated.is_none() && encoding == encoding_rs::UTF_8 && str::from_utf8(bytes).is_ok() {
            return Ok(Some(encoding));
        }
        let first = *stated.get_or_insert(encoding);
        ensure!(
            first == encoding,
            "its games name two encodings, {} and {}: keep them in two files",
            first.name(),
            encoding.name()
        );
    }
    Ok(stated)
}

/// The value of a `CA` that begins at `index`.
fn label_at(bytes: &[u8], index: usize) -> Option<&[u8]> {
    let (name, rest) = bytes[index..].split_at_checked(2)?;
    if !name.eq_ignore_ascii_case(b"CA") || !b";]".contains(bytes[..index].trim_ascii_end().last()?)
    {
        return None;
    }
    let value = rest.trim_ascii_start().strip_prefix(b"[")?;
    let length = value
        .iter()
        .take(MAX_LABEL_BYTES)
        .position(|&byte| byte == b']')?;
    let label = value[..length].trim_ascii();
    (!label.is_empty() && !label.ends_with(b"\\")).then_some(label)
}
