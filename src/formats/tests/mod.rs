//! Tests that span the formats, and the helpers for those of each format.

mod binary;
mod link;
mod move_list;
mod playok;
mod psq;
mod sgf;
mod tree;

use self::playok::playok;
use super::{GameFile, ReadOptions, Record, RuleSource};
use crate::rules::{Notation, Rule};

fn read(file: impl AsRef<[u8]>) -> Record {
    Record::read(file.as_ref(), &ReadOptions::default()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    let result = Record::read(file.as_ref(), &ReadOptions::default());
    result.unwrap_err().to_string()
}

/// Each case is a file, and a part of the error that it must give.
fn assert_refused(cases: &[(&str, &str)]) {
    for (file, cause) in cases {
        assert!(refusal(file).contains(cause), "{}", refusal(file));
    }
}

fn turns(record: &Record) -> String {
    Notation::from(record.game.size()).format_turns(&record.game.turns())
}

fn names(record: &Record) -> [&str; 2] {
    record
        .names
        .each_ref()
        .map(|name| name.as_deref().unwrap_or_default())
}

fn every_game(file: &str, size: &str) -> Vec<Result<String, String>> {
    let size = size.parse().ok();
    let games = GameFile::open(file.as_bytes(), size).unwrap();
    let game = |index| {
        let options = ReadOptions {
            index,
            size,
            ..ReadOptions::default()
        };
        games
            .record(&options)
            .map(|record| turns(&record))
            .map_err(|error| error.to_string())
    };
    (0..games.count()).map(game).collect()
}

#[test]
fn every_format_gives_the_same_game_however_it_is_saved() {
    for clean in [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,1,0\n3,4,0\nA.zip\nB.zip\n-1\n2,Renju\n",
        "(;GM[5]SZ[15]\n;B[hh]\n;W[ia]\n;B[cd])\n",
        "[Black \"ann\"]\n[GameType \"61,15\"]\n\n1. h8 i15\n2. c12 0-1\n",
        "Ann\nBob\n7,7,0\n8,0,15\n2,3,30\n-1\n",
        "15\n15\n3\n7 7\n0 8\n3 2\n",
        "1. h8 i1\n2.c4\n",
        "1 h8 2 i1?? 3 c4! 1-0\n",
        "https://gomocalc.com/#/h8i15c12\n",
        "https://renju-note.com/#g:H8I15C12,c:3\n",
    ] {
        let wide = "\u{feff}".encode_utf16().chain(clean.encode_utf16());
        for file in [
            clean.into(),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
            format!("\n\n{}", clean.replace('\n', " \n\n")).into_bytes(),
            clean.replace('\n', "\r").trim_end().into(),
            clean.to_uppercase().into_bytes(),
            format!("Club final, round 3\n{clean}").into_bytes(),
            format!("决赛\n\n{clean}").into_bytes(),
            wide.flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(turns(&read(&file)), "h8i1c4", "{}", file.escape_ascii());
        }
    }
}

#[test]
fn a_league_or_an_opening_rule_tells_the_rule() {
    let league = |name| format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n1,{name}");
    for (file, rule) in [
        (league("Caro"), Rule::CaroExact),
        (league("Standard2"), Rule::Standard),
        (league("Freestyle20_1"), Rule::Freestyle),
        ("(;RU[Taraguchi-10])".into(), Rule::Renju),
        ("(;RU[basicruleSTANDARDvcnruleNOVC])".into(), Rule::Standard),
        ("(;RU[Standard Renju])".into(), Rule::Renju),
        ("(;RU[Renju (RIF)])".into(), Rule::Renju),
        ("(;RU[Gomoku standard])".into(), Rule::Standard),
        (playok("1. a1"), Rule::Standard),
    ] {
        let record = read(&file);
        assert!(matches!(record.rule_source, RuleSource::File), "{file}");
        assert_eq!(record.game.rule(), rule, "{file}");
    }
}

#[test]
fn in_the_other_formats_an_error_names_its_cause_and_place() {
    assert_refused(&[
        ("Ann\nBob\n1,1,0\n2,2\n3,3,0", "line 4"),
        ("15\n15\n2\n7 7", "states 2 moves, and holds 1"),
        ("Ann\nBob\n9 7 0\n3,3,0", "line 3"),
        ("Ann\nBob\n9,7,0\n330", "line 4"),
        ("<?xml version=\"1.0\"?>\n<database>", ".rif"),
    ]);
}
