//! The target of `scripts/fuzz`. No input may make a reader panic or hang, and whatever is read must
//! be written as SGF that reads back the same.
#![no_main]

use fivestone::{Format, ReadOptions, Record, Rule};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut other = ReadOptions::default();
    other.size = "30x12".parse().ok();
    other.rule = Some(Rule::Renju);
    other.index = bytes.len() % 2;
    other.after = Some(bytes.len() % 8).filter(|&count| count < 4);
    for options in [ReadOptions::default(), other] {
        if let Ok(record) = Record::read(bytes, &options) {
            check(&record);
        }
    }
});

fn check(record: &Record) {
    let sgf = record.write(Format::Sgf).expect("every game can be SGF");
    let again = Record::read(&sgf, &ReadOptions::default()).expect("our SGF can be read");
    assert_eq!((&again.game, &again.names), (&record.game, &record.names));
    let sgf_again = again.write(Format::Sgf).expect("every game can be SGF");
    assert_eq!(String::from_utf8(sgf_again), String::from_utf8(sgf));
    if let Ok(psq) = record.write(Format::Psq) {
        let again = Record::read(&psq, &ReadOptions::default()).expect("our .psq can be read");
        assert_eq!(again.game, record.game);
    }
}
