use super::{assert_refused, every_game, read, turns};
use crate::rules::Rows;
use crate::{ReadOptions, Record, Rule};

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
        ("h8i9? 1-0\na1b2 1/2-1/2", "15", &["h8i9", "a1b2"]),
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
fn signs_and_a_result_are_kept() {
    let sgf = read("1. h8!? i9 ??\n2. i7\n0-1").tree.to_sgf();
    assert!(
        sgf.ends_with("RE[W+]\n;B[hh]IT[]\n;W[ii]BM[2]\n;B[ig])\n"),
        "{sgf}"
    );
}

#[test]
fn an_error_names_its_cause_and_place() {
    assert_refused(&[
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
        ("ｈ８ ｉ９\ni7 g9", "move 1"),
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
        ("1 h8 3 i9", "the number 3 comes where 2 is due"),
        ("h8 1-0 i9", "move 2"),
        ("7,7 7,7", "move 2 (7,7)"),
    ]);
}
