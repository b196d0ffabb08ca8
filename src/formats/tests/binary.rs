//! RenLib's libraries and .pos.

use super::{read, refusal, turns};
use crate::Rule;

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

#[test]
fn a_library_opens_with_its_variations_comments_and_labels() {
    let nodes = b"\x00\x08root\0\0\
        \x78\x80\
          \x69\x88one\x08two\0\
            \x00\x00\x01\x50\
          \x79\xc3\x00\x01a\0\
          \x7a\x60ol\xe4 \
        \xef\x41\x00\x01far\0";
    let record = read(library(nodes));
    assert_eq!(
        (record.game.rule(), &*turns(&record)),
        (Rule::Renju, "h8i7--a1")
    );
    assert_eq!(
        record.tree.to_sgf(),
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]C[root]LB[oo:far]\n(;B[hh]LB[ih:a]\n\
         (;W[ig]C[one\ntwo]\n;B[]\n;W[aa]TR[aa])\n(;W[jh]C[old]))\n(;B[oo]))\n"
    );
    assert_eq!(
        read(library(b"\x78\x48\xe9\0")).lossy_encoding,
        Some("UTF-8")
    );
}

#[test]
fn a_damaged_library_is_refused() {
    let whole = library(b"\x78\x88note\0\0\x69\x40\x79\x40");
    for length in (8..whole.len()).filter(|&length| length != 20) {
        assert!(refusal(&whole[..length]).contains("cut short"), "{length}");
    }
    for (nodes, cause) in [
        (&b"\x70\x40"[..], "off the board"),
        (b"\x78\x40\x79\x40", "goes on after"),
        (&b"\x00\x00".repeat(6000), "over the limit"),
    ] {
        assert!(refusal(library(nodes)).contains(cause), "{cause}");
    }
    let newer = [b"\xffRenLib\xff\x03\x05", &[0xff; 10][..]].concat();
    assert!(refusal(newer).contains("newer"));
}

#[test]
fn a_pos_file_is_told_from_a_text_of_the_same_form() {
    assert_eq!(turns(&read(b"\x03\x70\x00\xe0")), "h8a1o15");
    assert_eq!(read(b"\x0apq`ab_QRCE").game.moves().len(), 10);
    assert_eq!(turns(&read(b"\nh8i9j7k6g5")), "h8i9j7k6g5");
}
