//! Turns bytes into text. In a browser its own decoder does that, which spares the page the
//! download of the tables for Chinese, Japanese and Korean.

use encoding_rs::Encoding;

/// Also returns whether some bytes were invalid. U+FFFD replaces them.
#[cfg(not(feature = "worker"))]
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, bool) {
    let (text, is_lossy) = encoding.decode_without_bom_handling(bytes);
    (text.into(), is_lossy)
}

#[cfg(feature = "worker")]
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> (String, bool) {
    let decode = |is_strict| {
        let options = web_sys::TextDecoderOptions::new();
        options.set_fatal(is_strict);
        let decoder = web_sys::TextDecoder::new_with_label_and_options(encoding.name(), &options);
        decoder?.decode_with_u8_array(bytes)
    };
    match decode(true) {
        Ok(text) => (text, false),
        Err(_) => (decode(false).unwrap_or_default(), true),
    }
}
