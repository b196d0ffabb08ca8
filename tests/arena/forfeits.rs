//! A faulty engine loses its game, and neither stops the match nor outlives it.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace, column, signal, wait_until};

#[track_caller]
fn expect_forfeits(engine: &str, reason: &str, detail: &str) {
    let workspace = Workspace::new();
    let games = workspace.play(
        "--games 2 --max-forfeits 100",
        &[&format!("name=faulty {engine}"), IDLE],
    );
    assert_eq!(column(&games, "result"), json!(["white", "black"]));
    assert_eq!(column(&games, "reason"), json!([reason, reason]));
    let recorded = games[0]["detail"].as_str().unwrap();
    assert!(recorded.contains(detail), "{recorded}");
    let text = workspace.run(0, "report results.jsonl --max-forfeits 100", &[]);
    assert!(
        text.contains(&format!("  game 2: faulty, {reason} (")),
        "{text}"
    );
    let summary = workspace.summary_of_error("report results.jsonl", &[]);
    assert_eq!(summary["players"][0]["forfeits"], json!({ reason: 2 }));
    assert_eq!(summary["players"][1]["forfeits"], json!({}));
    workspace.expect_no_survivors();
}

#[test]
fn a_crash() {
    expect_forfeits(
        "sh engine.sh crash",
        "crash",
        "7; it last said: out of cheese",
    );
}

#[test]
fn a_crash_that_leaves_the_pipes_open() {
    expect_forfeits("sh engine.sh desert", "crash", "7");
}

#[test]
fn a_hang() {
    let engine = "turn-time=0 tolerance=0 patience=500 sh engine.sh hang";
    expect_forfeits(engine, "hang", "no answer");
}

#[test]
fn an_error_in_place_of_a_move() {
    let engine = "turn-time=500 tolerance=2000 patience=3600000 sh engine.sh unwilling";
    expect_forfeits(engine, "refusal", "it said: ERROR no network");
}

#[test]
fn an_error_from_fivestone_needs_no_waiting() {
    let workspace = Workspace::new();
    let script = workspace
        .read("engine.sh")
        .replace("\"script\"", "\"Fivestone\"");
    workspace.write("engine.sh", script);
    let engine = "turn-time=3600000 sh engine.sh unwilling";
    let games = workspace.play("--games 2 --max-forfeits 100", &[engine, IDLE]);
    assert_eq!(column(&games, "reason"), json!(["refusal", "refusal"]));
}

#[test]
fn a_move_past_the_turn_time() {
    expect_forfeits(
        "turn-time=20 tolerance=100 sh engine.sh slow",
        "late",
        "of 20 ms",
    );
}

#[test]
fn moves_past_the_match_time() {
    let engine = "turn-time=60000 match-time=700 tolerance=0 sh engine.sh slow";
    expect_forfeits(engine, "late", "it took");
}

#[test]
fn an_illegal_move() {
    expect_forfeits(
        "sh engine.sh stubborn 7,7",
        "illegal",
        "h8 is already taken",
    );
    expect_forfeits(
        "sh engine.sh stubborn 15,0",
        "illegal",
        "p1 is off the 15x15 board",
    );
    expect_forfeits("sh engine.sh stubborn -1,300", "illegal", "-1,300");
}

#[test]
fn a_foul_is_an_ordinary_loss() {
    let workspace = Workspace::new();
    let double_three = "sh engine.sh plain 3,11 4,11 2,9 2,10 2,11 1,11 5,11";
    let games = workspace.play("--games 8 --rule renju --pause 0", &[double_three, IDLE]);
    for pair in games.chunks(2) {
        assert_eq!(column(pair, "result"), json!(["white", "white"]));
        assert_eq!(column(pair, "reason"), json!(["foul", "five"]));
    }
    assert_eq!(games[0]["detail"], "c12 is forbidden to Black");
    let summary = workspace.summary(0, "report results.jsonl", &[]);
    assert_eq!(summary["players"][0]["forfeits"], json!({}));
}

#[test]
fn a_broken_engine_is_withdrawn_and_the_rest_play_on() {
    let workspace = Workspace::with_many_openings();
    let line = format!("{MATCH} --games 8 --pause 0 --concurrency 2");
    let engines = ["name=frail sh engine.sh crash", WINNER, IDLE];
    let summary = workspace.summary_of_error(&line, &engines);
    let players = summary["players"].as_array().unwrap();
    assert_eq!(column(players, "withdrawn"), json!([true, false, false]));
    assert_eq!(players[0]["games"], 3);
    assert!(players[0]["rating"].is_null() && players[1]["rating"]["value"].as_f64() > Some(0.0));
    assert_eq!(summary["pairings"][2]["wins"], 8);
    assert_eq!(summary["forfeited_games"].as_array().unwrap().len(), 3);
    assert_eq!(workspace.summary_of_error(&line, &engines), summary);
    let report = workspace
        .start("report results.jsonl --svg ratings.svg", &[])
        .wait_with_output()
        .unwrap();
    assert_eq!(report.status.code(), Some(2));
    assert!(workspace.read("ratings.svg").contains("winner"));
    let text = String::from_utf8(report.stdout).unwrap();
    assert!(text.contains(" 3  frail   withdrawn"), "{text}");
}

#[test]
fn a_memory_overrun() {
    expect_forfeits(
        "memory=15 memory-tolerance=5 sh engine.sh greedy",
        "memory",
        "of 15 MiB",
    );
}

#[test]
fn a_memory_overrun_behind_a_wrapper() {
    expect_forfeits(
        "memory=15 memory-tolerance=5 sh -c 'sh engine.sh greedy; exit'",
        "memory",
        "of 15 MiB",
    );
}

#[test]
fn a_flood() {
    expect_forfeits("sh engine.sh chatty", "flood", "100000 lines");
    expect_forfeits("sh engine.sh endless", "flood", "64 KiB");
}

#[test]
fn the_whole_message_of_a_panic_is_kept() {
    let games = Workspace::new().play(
        "--games 2 --max-forfeits 100",
        &["sh engine.sh panic", IDLE],
    );
    assert_eq!(
        games[0]["stderr"],
        json!(["thread panicked:", "the cause", "note: no backtrace"])
    );
}

#[test]
fn a_hang_up_under_nohup_ends_nothing() {
    let workspace = Workspace::new();
    let mut arena = Command::new("nohup");
    arena
        .arg(env!("CARGO_BIN_EXE_fivestone"))
        .current_dir(workspace.path(""));
    arena
        .args(MATCH.split(' '))
        .args(["--games=2", "--draw-after=8", "sh engine.sh slow", IDLE]);
    let arena = arena
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("a game has begun", || {
        workspace.read("heard-slow").contains("DONE")
    });
    signal(&arena, "HUP");
    assert_eq!(arena.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn an_interrupt_or_a_kill_ends_every_engine_and_blames_none() {
    for (name, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let workspace = Workspace::new();
        let line = format!("{MATCH} --concurrency 2");
        let arena = workspace.start(&line, &["sh engine.sh hang", IDLE]);
        wait_until("both games hang", || {
            workspace.read("heard-hang").matches("DONE").count() == 2
        });
        signal(&arena, name);
        assert_eq!(arena.wait_with_output().unwrap().status.code(), code);
        assert!(workspace.games("results.jsonl").is_empty());
        workspace.expect_no_survivors();
    }
}
