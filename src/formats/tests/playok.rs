use super::{assert_refused, every_game, names, read, turns};
use crate::{ReadOptions, Record};

pub fn playok(moves: &str) -> String {
    format!("[Black \"ann\"]\n[White \"bob\"]\n[GameType \"61,9\"]\n\n{moves} 1-0\n\n")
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
fn a_fault_far_into_a_file_has_its_own_line() {
    let games = every_game(&(playok("1. a1").repeat(5000) + &playok("1. a!")), "15");
    assert!(games[5000].as_ref().unwrap_err().starts_with("line 30005"));
}

#[test]
fn an_error_names_its_cause_and_place() {
    assert_refused(&[
        (&playok("1. a1 b!"), "line 5: \"b!\" is not a move"),
        (
            &playok("1. a1 b1 2. c1 white 3. d1"),
            "move 4 is made out of turn",
        ),
        (
            &playok("1. a1 b1 3. c1"),
            "the number 3 comes where 2 is due",
        ),
        (
            &playok("1. a1 b1 2. c1 3. d1"),
            "missing before the number 3",
        ),
    ]);
}

#[test]
fn the_result_follows_its_seat() {
    for (moves, winner) in [
        ("1. a1 b2 2. c3 white 3. -- d4 1-0", crate::Side::Black),
        ("1. a1 b2 2. c3 black 3. d4 1-0", crate::Side::White),
    ] {
        let result = read(playok(moves)).tree.facts.result;
        assert_eq!(result.unwrap().winner(), Some(winner));
    }
}
