use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251};

use super::*;
use crate::rules::{Game, Notation, Outcome, Point, Rows, Rule, Side, Size};

fn read(file: impl AsRef<[u8]>) -> Record {
    Record::read(file.as_ref(), &ReadOptions::default()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    let result = Record::read(file.as_ref(), &ReadOptions::default());
    result.unwrap_err().to_string()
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

fn playok(moves: &str) -> String {
    format!("[Black \"ann\"]\n[White \"bob\"]\n[GameType \"61,9\"]\n\n{moves} 1-0\n\n")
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
        "https://gomocalc.com/#/h8i15c12\n",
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
fn people_are_written_so_that_piskvork_does_not_look_for_an_engine() {
    let record = read("(;PB[Ann]PW[pbrain-one.exe];B[hh])");
    let psq = record.write(Format::Psq).unwrap();
    assert!(psq.ends_with(b"homo-Ann\r\npbrain-one.exe\r\n-1\r\n0,Freestyle\r\n"));
    assert_eq!(read(psq).names, record.names);
}

#[test]
fn swap2_settles_which_seat_has_black() {
    for (moves, black, expected) in [
        ("1. a9 b9 2. c9 black 3. d9 e9", "bob", "a1b1c1d1e1"),
        ("1. a9 b9 2. c9 white 3. -- d9", "ann", "a1b1c1d1"),
        (
            "1. a9 b9 2. c9 d9 3. e9 -- 4. white -- 5. f9",
            "bob",
            "a1b1c1d1e1f1",
        ),
        (
            "1. a9 b9 2. c9 d9 3. e9 -- 4. black f9",
            "ann",
            "a1b1c1d1e1f1",
        ),
        ("1. a9 b9 2. c9 black 3. d9 -- 4. e9", "bob", "a1b1c1d1--e1"),
    ] {
        let record = read(playok(moves));
        assert_eq!((names(&record)[0], &*turns(&record)), (black, expected));
    }
    let options = ReadOptions {
        index: 1,
        ..ReadOptions::default()
    };
    let second = Record::read((playok("1. a1") + &playok("1. b2")).as_bytes(), &options).unwrap();
    assert_eq!((second.games_in_file, &*turns(&second)), (2, "b8"));
}

#[test]
fn rows_from_the_bottom_turn_only_a_list_of_moves_over() {
    let options = ReadOptions {
        rows: Rows::Bottom,
        ..ReadOptions::default()
    };
    for (file, expected) in [("a1 1,0", "a15b1"), ("(;B[aa])", "a1")] {
        assert_eq!(
            turns(&Record::read(file.as_bytes(), &options).unwrap()),
            expected
        );
    }
    let error = Record::read(b"a1 a1", &options).unwrap_err();
    assert!(error.to_string().contains("move 2 (a1)"), "{error}");
}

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
    let deep = format!("{}B[aa]{}", "(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(turns(&read(deep)), "a1");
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
fn a_fault_is_named_by_its_cause_and_place() {
    let flood = format!("(;AB{})", "[aa:zz]".repeat(1000));
    for (file, cause) in [
        (
            "(;B[hh]\n;B[aa])",
            "line 2: move 2: Black moves out of turn",
        ),
        ("(;B[hh]\n;W[a1])", "line 2: move 2: \"a1\" is not a point"),
        ("(;B[hh];W;B[aa])", "is not a property"),
        ("(;B[hh];W[aa", "no ] to close it"),
        ("(;B[hh];W[aa]", "ends before its game"),
        ("(;SZ[40])", "not a board size"),
        ("(;GM[3])", "five in a row is game 4"),
        ("(;GM[1];B[ba];W[aa];B[ab];W[ee];B[aa])", "move 5 (a1)"),
        ("(;AB[zz])", "off the 15x15"),
        ("(;AB[bb:aa])", "range"),
        (&flood, "over 100000"),
        (&playok("1. a1 b!"), "line 5: \"b!\" is not a move"),
        (
            &playok("1. a1 b1 2. c1 white 3. d1"),
            "move 4 is made out of turn",
        ),
        ("Ann\nBob\n1,1,0\n2,2\n3,3,0", "line 4"),
        ("15\n15\n2\n7 7", "states 2 moves, and holds 1"),
        (
            "Piskvorky 15x15\n1,1\n0,4",
            "line 3: move 2: \"0,4\" is off",
        ),
        ("Piskvorky 15x15\n1,1\n1,1", "move 2 (a1)"),
        ("Piskvorky 15x15\n1,1\nwhat\n2,2", "line 3"),
        ("Final\nPiskworky 15x15, 11:11, 0\n8,8,0", "not a header"),
        ("Final\nPiskvorky\n8,8,0", "must follow the header"),
        ("8,8,0\nPiskvorky 15x15\n1,1", "line 1"),
        ("Ann\nBob\n9 7 0\n3,3,0", "line 3"),
        ("Ann\nBob\n9,7,0\n330", "line 4"),
        ("hh8\ni9", "move 1"),
        ("# nothing", "no moves"),
        ("1. h8 i9\n1. a1 b2", "the numbers go back"),
        (
            "1. h8 a1\n2. i8\n3. j8 a15\n4. k8 o1",
            "missing before the number 3",
        ),
        (
            "1. h8\n2. i9\n4. g9\n5. g8",
            "the number 4 comes where 3 is due",
        ),
        ("2. i9 3. g9", "the number 2 comes where 1 is due"),
        ("1. h8 i9 i7 2. g9", "extra before the number 2"),
        ("1. h8\n2. i7 g9", "the number 2 has more moves"),
        ("1... h8 2. i9", "the number 2 comes where 1 is due"),
        (
            &playok("1. a1 b1 3. c1"),
            "the number 3 comes where 2 is due",
        ),
        (
            &playok("1. a1 b1 2. c1 3. d1"),
            "missing before the number 3",
        ),
        ("(;B[hh];W[aa])\n;B[jh];W[oa])", "line 2: \"B[jh]"),
        ("(;B[hh])(;W[aa])(;W[bb]))", "outside any game"),
        (";B[hh](;W[aa])", "outside any game"),
        ("(;B[hi]C[oops;W[aa])", "C has no ] of its own"),
        ("(;PB[Ann\n;B[aa];W[bb])", "PB has no ] of its own"),
        ("(;AB[hh]AW[hh])", "give h8 two colours"),
        ("(;SZ[15]SZ[19])", "two sizes"),
        ("(;RU[renju]RU[caro])", "two rules"),
        ("ｈ８ ｉ９\ni7 g9", "move 1"),
        ("Piskvorky 15x15\n1,1,0\n8,", "line 3: move 2"),
        (
            "Piskvorky 15x15\n1,1,0\na\nb\n-1\n1,Rejnu",
            "\"Rejnu\" is unknown",
        ),
        ("Rule: rejnu\nh8", "\"rejnu\" is unknown"),
        ("Size: 40\nh8", "line 1: \"40\" is not a board size"),
        ("h8i9\nRule: renju", "no moves follow"),
        ("First\nh8 i9\nSecond\na1 b2", "move 3"),
        ("h8i9\na1b2\nc3 d4", "line 3"),
        ("https://gomocalc.com/#/", "holds no moves"),
        ("gomocalc.com", "holds no moves"),
        ("https://example.org/h8", "a link to \"example.org\""),
        ("https://gomocalc.com.example.org/#/h8", "cannot be read"),
        ("https://renju.net/game/1/", "renju.net link"),
        ("renju-note.com/#g:H8,c:1", "renju-note link"),
        ("(;XY[aa,bb];B[hh])", "\"XY\" is unknown"),
        ("(;RU[Standard Caro])", "unknown"),
        ("(;RU[non-Renju])", "unknown"),
        ("(;RU[2])", "unknown"),
        ("\x02pq", ".pos"),
        ("<?xml version=\"1.0\"?>\n<database>", ".rif"),
    ] {
        assert!(refusal(file).contains(cause), "{}", refusal(file));
    }
    assert!(refusal(b"\xffRenLib\xff\x03\x00").contains(".lib"));
}

fn every_game(file: &str, size: &str) -> Vec<Result<String, String>> {
    let (file, size) = (
        GameFile::decode(file.as_bytes()).unwrap(),
        size.parse().ok(),
    );
    let games = file.games(size).unwrap();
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
fn links_and_unspaced_lines_are_a_game_each() {
    for (file, size, expected) in [
        ("h8i9\na1b2c3\n", "15", &["h8i9", "a1b2c3"][..]),
        (
            "# book 7f\nh8i9, # first\nRound 2\n\"a1b2\",",
            "15",
            &["h8i9", "a1b2"],
        ),
        (
            "gomocalc.com/#/a1\nh8i9\nhttps://www.gomocalc.com/#/b1",
            "15",
            &["a15", "h8i9", "b15"],
        ),
        (
            "1,1 2,2 3,3\n4,4 5,5 6,6",
            "30",
            &["1,1 2,2 3,3", "4,4 5,5 6,6"],
        ),
        (
            "Piskvorky 9x9\n1,1\n-1\nPiskvorky 9x9\n2,2",
            "15",
            &["a1", "b2"],
        ),
        ("[Black \"a\"]\n[Black \"b\"]\n1. a1", "15", &["", "a15"]),
        ("h8 i9\na1 b2", "15", &["h8i9a1b2"]),
        ("h8\ni9", "15", &["h8i9"]),
        ("h8i9\na1", "15", &["h8i9a1"]),
        ("1.h8\n1...i9\n2.a1", "15", &["h8i9a1"]),
        ("1,1 2,2\n3,3 4,4", "30", &["1,1 2,2 3,3 4,4"]),
    ] {
        let games: Result<Vec<_>, _> = every_game(file, size).into_iter().collect();
        assert_eq!(games.unwrap(), expected, "{file}");
    }
    let games = every_game("h8ii9\na1b2", "15");
    assert!(games[0].is_err() && games[1] == Ok("a1b2".into()));
}

#[test]
fn a_fault_far_into_a_file_has_its_own_line() {
    let games = every_game(&(playok("1. a1").repeat(5000) + &playok("1. a!")), "15");
    assert!(games[5000].as_ref().unwrap_err().starts_with("line 30005"));
}

#[test]
fn a_bad_last_move_of_a_psq_is_no_name_and_can_be_left_out() {
    let options = ReadOptions {
        after: Some(1),
        ..ReadOptions::default()
    };
    for bad in [
        "9 8 0", "9.8.0", "9;8;0", "9,x,0", "l0,8,0", "ten,8,0", "9,ten,0", ",8", "980",
        "9 8 0 ms", "8,8,0", "16,1,0", "0,0,0", "8,", "h9",
    ] {
        for trailer in ["", "-1", "v1\nv1.2", "v1\nv1.2\n-1\n1,Renju"] {
            let file = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{bad}\n{trailer}");
            assert!(refusal(&file).contains("move 2"), "{file}");
            let record = Record::read(file.as_bytes(), &options).unwrap();
            assert_eq!(turns(&record), "h8");
            assert_eq!(names(&record) == ["v1", "v1.2"], trailer.starts_with('v'));
            assert_eq!(
                record.game.rule() == Rule::Renju,
                trailer.ends_with("Renju")
            );
        }
    }
}

#[test]
fn a_psq_keeps_its_rule_after_the_two_lines_that_piskvork_takes_for_names() {
    for rule in Rule::all() {
        let game = Game::from_moves("30x12".parse().unwrap(), rule, &[Point::new(29, 0)]);
        let record = Record::new(game.unwrap());
        let psq = record.write(Format::Psq).unwrap();
        assert!(psq.starts_with(b"Piskvorky 30x12, 11:11, 0\r\n30,1,0\r\nhomo-1\r\nhomo-2\r\n"));
        let again = read(psq);
        assert_eq!((again.game, again.names), (record.game, record.names));
    }
}

#[test]
fn a_name_in_a_psq_never_reads_as_a_move_or_a_header() {
    for (name, expected) in [
        ("3,4,5", "_3,4,5"),
        ("two\n6,7,8", "_two 6,7,8"),
        ("Piskvorky 9x9", "_Piskvorky 9x9"),
        ("7", "_7"),
    ] {
        let psq = psq::Psq {
            size: Size::default(),
            rule: Rule::Caro,
            moves: vec![(Point::new(0, 0), 84)],
            names: [name; 2].map(String::from),
        };
        let record = read(psq.to_string());
        assert_eq!((names(&record), &*turns(&record)), ([expected; 2], "a1"));
    }
}

#[test]
fn the_header_of_a_psq_tells_which_name_is_black() {
    let record = read("Piskvorky in Brno\nPISKVORKY 20X20, 1:1, 1\n\n3, 4 \none\ntwo\n0\n");
    assert_eq!((names(&record), &*turns(&record)), (["two", "one"], "c4"));
}

#[test]
fn a_psq_from_the_first_release_opens_whole() {
    let record = read(include_bytes!("../../tests/fixtures/export-0.1.psq"));
    assert_eq!(names(&record), ["medium", "easy"]);
    assert!(record.game.is_over());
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
fn a_title_above_a_list_may_state_the_rule_and_the_size() {
    for (title, rule, size) in [
        ("Rule: renju", Rule::Renju, "15"),
        ("SIZE = 19\nRule: Standard Renju", Rule::Renju, "19"),
        ("Rule: caro-exact, size: 20x12", Rule::CaroExact, "20x12"),
        ("Caro 19x19", Rule::Caro, "19"),
        ("Caro against Ann (19×19)", Rule::Freestyle, "19"),
        ("第１局", Rule::Freestyle, "15"),
    ] {
        for moves in ["1. h8 i9", "h8i9\na1b2"] {
            let record = read(format!("{title}\n{moves}"));
            let found = (record.game.rule(), record.game.size(), &*turns(&record));
            assert_eq!(found, (rule, size.parse().unwrap(), "h8i9"), "{title}");
        }
    }
    let file = "Size: 9\ngomocalc.com/#/a1\ngomocalc.com/#/b1\nSize: 19\ngomocalc.com/#/a1";
    assert_eq!(
        every_game(file, "15"),
        ["a9", "b9", "a19"].map(|it| Ok(it.into()))
    );
}

#[test]
fn a_psq_may_have_names_like_moves_and_a_league_that_an_option_replaces() {
    let options = ReadOptions {
        rule: Some(Rule::Caro),
        ..ReadOptions::default()
    };
    let file = b"Piskvorky 15x15\n8,8,0\na1,,\nb2,,\n0,,\n1,Blitz,";
    let record = Record::read(file, &options).unwrap();
    assert_eq!(
        (names(&record), record.game.rule()),
        (["a1", "b2"], Rule::Caro)
    );
}
