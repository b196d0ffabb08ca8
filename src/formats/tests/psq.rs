use super::{assert_refused, names, read, refusal, turns};
use crate::formats::psq::Psq;
use crate::{Format, Game, Point, ReadOptions, Record, Rule};

#[test]
fn people_are_written_so_that_piskvork_does_not_look_for_an_engine() {
    let record = read("(;PB[Ann]PW[pbrain-one.exe];B[hh])");
    let psq = record.write(Format::Psq).unwrap();
    assert!(psq.ends_with(b"homo-Ann\r\npbrain-one.exe\r\n-1\r\n0,Freestyle\r\n"));
    assert_eq!(read(psq).names, record.names);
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
        let mut psq = Psq::of(&read("Caro\na1").tree).unwrap();
        psq.names = [name; 2].map(String::from);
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
    let record = read(include_bytes!("../../../tests/fixtures/export-0.1.psq"));
    assert_eq!(names(&record), ["medium", "easy"]);
    assert!(record.game.is_over());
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

#[test]
fn an_error_names_its_cause_and_place() {
    assert_refused(&[
        (
            "Piskvorky 15x15\n1,1\n0,4",
            "line 3: move 2: \"0,4\" is off",
        ),
        ("Piskvorky 15x15\n1,1\n1,1", "move 2 (a1)"),
        ("Piskvorky 15x15\n1,1\nwhat\n2,2", "line 3"),
        ("Final\nPiskworky 15x15, 11:11, 0\n8,8,0", "not a header"),
        ("Final\nPiskvorky\n8,8,0", "must follow the header"),
        ("8,8,0\nPiskvorky 15x15\n1,1", "line 1"),
        ("Piskvorky 15x15\n1,1,0\n8,", "line 3: move 2"),
        (
            "Piskvorky 15x15\n1,1,0\na\nb\n-1\n1,Rejnu",
            "\"Rejnu\" is unknown",
        ),
    ]);
}
