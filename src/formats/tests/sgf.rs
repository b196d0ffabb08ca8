use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251};

use super::{assert_refused, names, read, refusal, turns};
use crate::{Format, FormatError, Outcome, Point, Record, Side};

#[test]
fn sgf_is_decoded_by_its_label_before_it_is_parsed() {
    // The first three end in the byte of `\`, and have that of `]` before it.
    for (label, encoding, name) in [
        ("Shift_JIS", SHIFT_JIS, "評表"),
        ("gb2312", GBK, "昡昞"),
        ("Big5", BIG5, "也功"),
        ("windows-1251", WINDOWS_1251, "Анна"),
    ] {
        let file = |label: &str| format!("(;PB[{name}]{label};B[hh]C[{name}];W[ii];B[gg])");
        let labelled = file(&format!("CA[{label}]"));
        for bytes in [
            encoding.encode(&labelled).0,
            format!("\u{feff}{labelled}").into_bytes().into(),
        ] {
            let record = read(bytes);
            assert_eq!((names(&record)[0], &*turns(&record)), (name, "h8i9g7"));
        }
    }
    for (file, cause) in [
        (&b"(;B[hh]C[\x95\\];W[ii])"[..], "CA must name"),
        ("(;CA[gb2312];B[hh]C[中];W[ii])".as_bytes(), "CA must name"),
        (b"(;CA[klingon]PB[\x95])", "\"klingon\" is unknown"),
        (b"(;CA[Shift_JIS]PB[\x95 ])", "is not in it"),
        (b"(;CA[Big5]PB[\xa5\\])(;CA[GBK])", "two encodings"),
    ] {
        assert!(refusal(file).contains(cause), "{}", refusal(file));
    }
}

#[test]
fn only_sgf_names_an_encoding() {
    let results = include_str!("../../../tests/fixtures/results-1-small.jsonl");
    let engine = read(results).names[0].clone().unwrap();
    for label in ["Big5", "latin1", "klingon"] {
        let name = format!("Trần (;CA[{label}]");
        for file in [
            format!("Piskvorky 15x15, 11:11, 0\n8,8,0\nhomo-{name}\nhomo-Ann\n-1\n"),
            format!("[GameType \"61,15\"]\n[Black \"{name}\"]\n\n1. h8\n"),
            results.replace(&format!("\"{engine}\""), &format!("\"{name}\"")),
        ] {
            assert_eq!(names(&read(file))[0], name);
        }
        assert_eq!(turns(&read(format!("h8 i9 # Trần [1]CA[{label}]"))), "h8i9");
    }
}

#[test]
fn sgf_that_another_format_quotes_is_only_text() {
    for quoted in ["(;CA[UTF-8])", "(;GM[4];B[aa])", "(;CA[GBK]"] {
        for file in [
            format!("h8 i8 # was {quoted}"),
            format!("# was {quoted}\r\n1. h8 i8\r\n"),
            format!("h8\ni8\n# {quoted}"),
            format!("[Event \"{quoted}\"]\n[GameType \"61,15\"]\n\n1. h8 i8\n"),
        ] {
            assert_eq!(turns(&read(&file)), "h8i8", "{file}");
        }
        let psq = format!("# {quoted}\nPiskvorky 15x15, 11:11, 0\n8,8,0\n-1\n");
        assert_eq!(turns(&read(psq)), "h8");
    }
    assert_eq!(turns(&read("Game #1 (;GM[4]\n;B[hh])")), "h8");
}

#[test]
fn a_point_before_the_size_is_read_on_that_size() {
    let record = read(b"(;TR[Ab]SZ[30];B[hh])");
    assert!(record.tree.to_sgf().contains("TR[Ab]"));
}

#[test]
fn an_encoding_named_in_a_variation_is_not_written_again() {
    let record = read("\u{feff}(;PB[André](;B[hh])(;B[aa]CA[GBK]))".as_bytes());
    assert_eq!(record.tree.to_sgf().matches("CA[").count(), 1);
    let quoted = read("(;CA[UTF-8]PB[André]XX[;CA[Big5];B[hh])".as_bytes());
    assert_eq!(names(&quoted)[0], "André");
}

#[test]
fn variations_and_spelling_do_not_change_the_main_line() {
    for text in [
        "(;GM[4];B[hh](;W[ia](;B[cd])(;B[ee]))(;W[aa];B[bb]))",
        "From a friend (Ann):\n( ;gm[4]\n\n; b [HH] ;w[ ia ]\n;B[cd] )\nBye",
        "(;GaMe[4]SiZe[15];Black[hh];White[ia]LB[aa:1][bb:2];Black[cd])",
        "(;GM[1]B[hh]W[i\\\r\na]B[cd];W[resign])",
        "(;B[hh]C[(;B[aa\\])];W[ia];B[cd];W[];B[tt])",
    ] {
        assert_eq!(turns(&read(text)), "h8i1c4", "{text}");
    }
}

#[test]
fn a_position_need_not_come_from_legal_play() {
    let diagram = read("(;AB[aa:bb];aw[cc][ab];AE[bb];W[hh];B[ii])");
    let owners =
        [(0, 0), (1, 0), (0, 1), (1, 1), (7, 7)].map(|(x, y)| diagram.game.owner(Point::new(x, y)));
    let [black, white] = Side::BOTH.map(Some);
    assert_eq!(owners, [black, black, white, None, white]);

    let edited = read("(;B[aa];W[bb];AE[aa]AW[cc];B[dd])");
    assert_eq!((edited.game.stones().count(), &*turns(&edited)), (3, "d4"));

    let passes = read("(;B[aa];W[tt];B[bb];W[])");
    assert_eq!(
        (&*turns(&passes), passes.game.to_move()),
        ("a1--b2--", Side::Black)
    );
    assert_eq!(passes.game, read("a1 pass b2 --").game);
    assert_eq!(passes.write(Format::Psq), Err(FormatError::SetUpStones));
    assert_eq!(turns(&read("(;SZ[20];B[tt])")), "t20");

    let foul = read("(;RU[renju];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh])");
    assert_eq!(
        (foul.game.outcome(), foul.game.winner()),
        (Some(&Outcome::Foul), white)
    );
    assert_eq!(foul.game.foul().unwrap().name(), "double-three");

    for game in [
        diagram.game.rewound_to(0),
        diagram.game,
        edited.game,
        passes.game,
        foul.game,
    ] {
        let written = Record::new(game.clone()).write(Format::Sgf);
        assert_eq!(read(written.unwrap()).game, game);
    }
}

#[test]
fn other_programs_properties_lose_no_stone() {
    for text in [
        "(;QPR[hh,ia,cd];QSLW[ee])",
        "(;QPR[hh,ia,cd];QSLB[];W[ee])",
        "(;SW[NO]5A[aa][bb]XY[12];B[hh]TR[hh];W[ia];B[cd];W[ee])",
    ] {
        assert_eq!(turns(&read(text)), "h8i1c4e5", "{text}");
    }
}

#[test]
fn a_lone_bracket_in_a_comment_is_text() {
    for comment in ["图A[1", "图B[二"] {
        let file = format!("(;CA[GBK];B[hh]C[{comment}];W[ia])");
        assert_eq!(turns(&read(GBK.encode(&file).0)), "h8i1");
    }
    assert_eq!(turns(&read("(;B[hh]C[黑B[aa];W[ia])")), "h8i1");
}

#[test]
fn a_diagram_with_one_more_black_stone_is_whites_turn_unless_it_says() {
    for (text, side) in [
        ("(;AB[aa][bb]AW[cc])", Side::White),
        ("(;AB[aa]AW[cc])", Side::Black),
        ("(;PL[B]AB[aa][bb]AW[cc])", Side::Black),
        ("(;AB[aa][bb]AW[cc];B[dd])", Side::Black),
        ("(;B[aa];W[bb];AB[cc])", Side::White),
    ] {
        assert_eq!(read(text).game.mover(0), side, "{text}");
    }
}

#[test]
fn a_replaced_character_is_reported_with_the_encoding() {
    for (file, encoding) in [
        (&b"(;PB[Andr\xe9];B[hh])"[..], Some("UTF-8")),
        (b"(;CA[windows-1253]PB[\xaa];B[hh])", Some("windows-1253")),
        (b"(;CA[latin1]PB[Andr\xe9];B[hh])", None),
        ("\u{feff}(;CA[Big5]PB[\u{fffd}];B[hh])".as_bytes(), None),
    ] {
        assert_eq!(read(file).lossy_encoding, encoding);
    }
}

#[test]
fn an_error_names_its_cause_and_place() {
    let flood = format!("(;AB{})", "[aa:zz]".repeat(1000));
    assert_refused(&[
        (
            "(;B[hh]\n;B[aa])",
            "line 2: move 2: Black moves out of turn",
        ),
        ("(;B[hh]\n;W[a1])", "line 2: move 2: \"a1\" is not a point"),
        ("(;B[hh];W;B[aa])", "is not a property"),
        ("(;B[hh];W[aa", "no ] to close it"),
        ("(;B[hh];W[aa]", "ends before its game"),
        ("(;SZ[40])", "not a board size"),
        ("(;B[hh]();SZ[40])", "not a board size"),
        ("(;GM[3])", "five in a row is game 4"),
        ("(;GM[1];B[ba];W[aa];B[ab];W[ee];B[aa])", "move 5 (a1)"),
        ("(;AB[zz])", "off the 15x15"),
        ("(;AB[bb:aa])", "range"),
        (&flood, "over 100000"),
        ("(;B[hh];W[aa])\n;B[jh];W[oa])", "line 2: \"B[jh]"),
        ("(;B[hh])(;W[aa])(;W[bb]))", "outside any game"),
        (";B[hh](;W[aa])", "outside any game"),
        ("(;B[hi]C[oops;W[aa])", "C has no ] of its own"),
        ("(;PB[Ann\n;B[aa];W[bb])", "PB has no ] of its own"),
        ("(;AB[hh]AW[hh])", "give h8 two colours"),
        ("(;SZ[15]SZ[19])", "two sizes"),
        ("(;RU[renju]RU[caro])", "two rules"),
        ("(;XY[aa,bb];B[hh])", "\"XY\" is unknown"),
        ("(;RU[Standard Caro])", "unknown"),
        ("(;RU[non-Renju])", "unknown"),
        ("(;RU[2])", "unknown"),
    ]);
}
