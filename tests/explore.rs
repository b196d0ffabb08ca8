//! `fivestone explore`, and results files as game files, through the real binary.
#![cfg(feature = "tools")]

mod tool;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use tool::{expect, run};

/// The second game mirrors the first, and the third reaches their third position in another order.
const GAMES: &str = "h8i9g9a1 1-0\nh8g9i9o1 1/2-1/2\ng9i9h8b1 0-1\nh8h9\n";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("games.txt"), GAMES).unwrap();
    folder
}

fn documents(folder: &TempDir, line: &str) -> Vec<Value> {
    let (code, text) = run(folder.path(), &format!("{line} --json"));
    assert_eq!(code, 0, "{text}");
    let documents = text.lines().filter(|line| line.starts_with('{'));
    documents
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn transpositions_and_mirror_images_are_one_position() {
    let folder = folder();
    let found = &documents(&folder, "explore games.txt ./games.txt")[0];
    let rows = found["moves"].as_array().unwrap().iter();
    let rows = rows.map(|row| {
        json!([
            row["line"].as_array().unwrap().len(),
            row["games"],
            row["same_as"].is_array()
        ])
    });
    let expected = json!([
        [1, 3, false],
        [2, 2, false],
        [3, 2, false],
        [4, 2, false],
        [4, 1, false],
        [2, 1, false],
        [1, 1, false],
        [2, 1, false],
        [3, 1, true],
    ]);
    assert_eq!(Value::from_iter(rows), expected);

    let after = &documents(&folder, "explore games.txt --moves g9i9h8")[0];
    let most_played = json!({
        "line": ["a1"], "games": 2, "black_wins": 1, "draws": 1, "white_wins": 0, "same_as": null,
    });
    assert_eq!(
        (&after["games"], &after["moves"][0]),
        (&json!(3), &most_played)
    );
    expect(
        folder.path(),
        "explore games.txt --min-games 3",
        0,
        "fewer than 3 games are left out",
    );
}

#[test]
fn each_board_and_rule_has_a_tree_and_a_bad_game_is_named() {
    let folder = folder();
    let path = folder.path();
    fs::write(path.join("more.sgf"), "(;RU[caro]SZ[9];B[aa])(;AB[aa])").unwrap();
    let rules = documents(&folder, "explore .")
        .into_iter()
        .map(|it| it["rule"].clone());
    assert_eq!(Value::from_iter(rules), json!(["freestyle", "caro"]));
    expect(path, "explore more.sgf", 0, "on the empty board: 1");
    expect(path, "explore . --moves o15", 0, "some games are left out");
    expect(path, "explore . --moves h8h8", 2, "--moves: ");
    fs::write(path.join("bad.sgf"), "(;B[aa])(;B[aa];W[aa])").unwrap();
    expect(path, "explore bad.sgf", 2, "error: bad.sgf: game 2: ");
    expect(path, "explore bad.sgf", 2, "1 game: ");
}

#[test]
fn the_tree_is_written_as_sgf_and_replaces_no_file() {
    let folder = folder();
    let path = folder.path();
    expect(path, "explore games.txt --sgf book.sgf", 0, "1. X h8");
    let book = fs::read_to_string(path.join("book.sgf")).unwrap();
    assert!(
        book.contains("B[hh]C[3 games: X won 1, 1 drawn, O won 0, 1 without a result]"),
        "{book}"
    );
    expect(path, "explore games.txt --sgf book.sgf", 2, "--force");
    expect(
        path,
        "explore . --sgf games.txt --force",
        2,
        "this command reads it",
    );
    expect(path, "analyze book.sgf --nodes 1000", 0, "X to play move 5");
}

#[test]
fn a_results_file_of_the_last_release_holds_the_games_of_its_export() {
    let folder = folder();
    let path = folder.path();
    for name in ["r.jsonl", "copy.jsonl"] {
        fs::write(path.join(name), include_bytes!("fixtures/results-1.jsonl")).unwrap();
    }
    expect(path, "export r.jsonl --sgf r.sgf", 0, "exported");
    let exported = documents(&folder, "explore r.sgf");
    assert_eq!(documents(&folder, "explore r.jsonl copy.jsonl"), exported);
    let analysed = documents(&folder, "analyze r.jsonl --nodes 1000");
    assert_eq!(json!(analysed.len()), exported[0]["games"]);
    let second = analysed.iter().find(|it| it["game"] == 2).unwrap();
    let alone = &documents(&folder, "analyze r.jsonl --nodes 1000 --game 2")[0];
    assert_eq!(alone["moves"], second["moves"]);
    expect(path, "analyze r.jsonl --game 999", 2, "no game 999");

    let whole = include_bytes!("fixtures/results-1.jsonl");
    fs::write(path.join("cut.jsonl"), &whole[..whole.len() - 40]).unwrap();
    expect(path, "explore cut.jsonl", 0, "breaks off within its last");
    assert!(!run(path, "explore r.jsonl").1.contains("breaks off"));
}
