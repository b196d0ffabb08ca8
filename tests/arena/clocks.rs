//! Time that an engine overspends is held against it, and time that the arena is suspended is not.

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace, column};

#[test]
fn the_default_margin_is_not_forgiven_afresh_on_every_move() {
    let workspace = Workspace::new();
    let slower = workspace
        .read("engine.sh")
        .replace("sleep 0.3", "sleep 0.2");
    workspace.write("engine.sh", slower);
    let patient = format!("tolerance=600000 {IDLE}");
    let line = "match --openings book.txt --games 2 --turn-time 20 --draw-after 14";
    workspace.refuse(line, &["sh engine.sh slow", &patient], "forfeited 2 of 2");
    let games = workspace.games("match-1.jsonl");
    assert_eq!(column(&games, "reason"), json!(["late", "late"]));
}

#[test]
fn an_engine_that_overruns_its_time_passes_no_test() {
    let workspace = Workspace::with_many_openings();
    let line = format!("{MATCH} --pause 0 --sprt -100,100");
    let lavish = format!("turn-time=10 {}", WINNER.replace("plain", "lavish"));
    let steady = format!("turn-time=600000 {IDLE}");
    let engines = [&*lavish, &steady];
    let summary = workspace.summary_of_error(&line, &engines);
    let players = summary["players"].as_array().unwrap();
    assert!(players[0]["overruns"].as_u64() > Some(15));
    assert_eq!(players[1]["overruns"], 0);
    assert_eq!(summary["sprt"]["verdict"], "undecided");
    workspace.refuse("report results.jsonl", &[], "winner overran its time");
    let text = workspace.run(0, &format!("{line} --max-overruns 100"), &engines);
    assert!(text.contains(" of 60 moves ("), "{text}");
}

#[test]
fn an_engine_that_overruns_its_time_wins_no_match() {
    let workspace = Workspace::with_many_openings();
    let lavish = format!("turn-time=10 {}", WINNER.replace("plain", "lavish"));
    let (line, cause) = (
        format!("{MATCH} --pause 0 --games 10"),
        "winner overran its time in 50 of 50",
    );
    workspace.refuse(&line, &[&lavish, IDLE], cause);
    workspace.refuse("report results.jsonl", &[], cause);
}

#[test]
fn a_suspended_arena_blames_nobody() {
    // The engine stops the arena for four seconds, and answers meanwhile.
    let engine = "turn-time=3000 tolerance=0 sh engine.sh pausing";
    let games = Workspace::new().play("--games 2 --draw-after 3", &[engine, IDLE]);
    assert_eq!(
        column(&games, "reason"),
        json!(["stone-limit", "stone-limit"])
    );
}
