//! Cuts input into clean lines, in bounded memory.

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) enum InputLine {
    Text(String),
    TooLong,
}

#[derive(Default)]
pub(super) struct LineSplitter {
    unfinished: Vec<u8>,
}

impl LineSplitter {
    /// The line that `byte` ends, unless it is blank. CR and LF each end a line.
    pub fn push(&mut self, byte: u8) -> Option<InputLine> {
        if byte != b'\r' && byte != b'\n' {
            if self.unfinished.len() <= MAX_LINE_BYTES {
                self.unfinished.push(byte);
            }
            return None;
        }
        let bytes = std::mem::take(&mut self.unfinished);
        if bytes.len() > MAX_LINE_BYTES {
            return Some(InputLine::TooLong);
        }
        // Dropping byte-order marks, stray bytes and NULs also reads UTF-16 as its ASCII.
        let is_noise =
            |character| matches!(character, '\0' | '\u{feff}' | char::REPLACEMENT_CHARACTER);
        let text = String::from_utf8_lossy(&bytes).replace(is_noise, "");
        let text = text.trim();
        (!text.is_empty()).then(|| InputLine::Text(text.into()))
    }
}
