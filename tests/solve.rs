//! `fivestone solve` through the real binary.
#![cfg(feature = "tools")]

mod tool;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tool::{expect, run};

const FORK: &str = "h8a1i8a15j7o1j6o15";

fn answer(arguments: &str) -> Value {
    serde_json::from_str(&run(Path::new("."), &format!("solve --json {arguments}")).1).unwrap()
}

#[test]
fn it_tells_a_win_from_none_and_names_the_limit() {
    let here = Path::new(".");
    expect(
        here,
        &format!("solve {FORK}"),
        0,
        "Black wins by threes and fours under freestyle: ",
    );
    expect(here, &format!("solve {FORK} --fours"), 1, "no win by fours");
    expect(
        here,
        "solve h8a1i8a15 --nodes 2",
        3,
        "raise it with --nodes",
    );
    expect(
        here,
        "solve h8i9h9g7j8i8i7g9 --rule renju --time 0.001",
        3,
        "raise it with --time",
    );
    expect(here, "solve h8h8", 2, "move 2");
    expect(here, "solve h8 --time 0", 2, "seconds");
}

#[test]
fn memory_ends_a_search_that_has_time_left() {
    let position = "h8i9h9g7j8i8i7g9 --all --time 3600 --memory 1";
    assert_eq!(answer(position)["limit"], "memory");
    let (_, printed) = run(Path::new("."), &format!("solve {position}"));
    assert!(
        printed.contains("1 MiB was reached: raise it with --memory"),
        "{printed}"
    );
}

#[test]
fn it_finds_the_shortest_win_and_every_first_move() {
    let shortest = answer(&format!("{FORK} --shortest"));
    assert_eq!(
        (&shortest["first_moves"], &shortest["limit"]),
        (&json!(["j8"]), &Value::Null)
    );
    assert_eq!(shortest["line"].as_array().unwrap().len(), 5);

    let all = answer("f15a1g15a3h15a5 --fours --all");
    let mut moves: Vec<String> = serde_json::from_value(all["first_moves"].clone()).unwrap();
    moves.sort();
    assert_eq!(moves, ["e15", "i15"]);
}

#[test]
fn the_proof_is_written_as_sgf() {
    let folder = tempfile::tempdir().unwrap();
    let diagram = "(;AB[fh][gh][ie][if][jg][kf]AW[eh][id][le]PL[B])";
    fs::write(folder.path().join("a.sgf"), diagram).unwrap();
    expect(folder.path(), "solve a.sgf --fours", 1, "no win");
    expect(
        folder.path(),
        "solve a.sgf --sgf a.sgf",
        2,
        "this command reads it",
    );
    expect(
        folder.path(),
        "solve a.sgf --sgf proof.sgf",
        0,
        "Black wins",
    );
    let proof = fs::read_to_string(folder.path().join("proof.sgf")).unwrap();
    assert!(proof.contains(";W[]C[Any other move]"), "{proof}");
    let again = format!("solve {FORK} --sgf proof.sgf");
    expect(folder.path(), &again, 2, "proof.sgf exists");
    assert_eq!(
        fs::read_to_string(folder.path().join("proof.sgf")).unwrap(),
        proof
    );
    expect(folder.path(), &format!("{again} --force"), 0, "Black wins");
}

#[test]
fn it_picks_a_game_from_a_collection() {
    let folder = tempfile::tempdir().unwrap();
    let games = "(;SZ[15];B[hh];W[aa])(;SZ[15];B[hh];W[aa];B[ih];W[ao];B[jh];W[oa])";
    fs::write(folder.path().join("two.sgf"), games).unwrap();
    expect(folder.path(), "solve two.sgf --fours", 1, "game 1 of 2");
    expect(folder.path(), "solve two.sgf --game 2", 0, "Black wins");
}
