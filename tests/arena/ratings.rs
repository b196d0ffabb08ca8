//! Ratings in a match, and `fivestone rate`.

use serde_json::{Value, json};

use crate::workspace::{IDLE, Workspace, column};

const RATE: &str = "rate --out results.jsonl --tolerance 600000 --seed 1";

#[test]
fn a_rating_stands_for_a_level_or_is_sent_to_a_command() {
    let workspace = Workspace::new();
    let told = format!("elo=900 {IDLE}");
    let games = workspace.play("--games 2 --pause 0 --logs logs", &["elo=1400", &told]);
    assert_eq!(column(&games, "black"), json!(["elo1400", "idle"]));
    assert!(workspace.read("heard-plain").contains("INFO elo 900\n"));
    let log = workspace.read("logs/game-0001.log");
    assert!(log.contains("MESSAGE level elo1400 "), "{log}");
}

#[test]
fn a_wrong_rating_or_level_is_refused() {
    let workspace = Workspace::new();
    for (engine, cause) in [
        ("elo=799", "from 800 to 2400"),
        ("elo2401", "from 800 to 2400"),
        ("elo=strong", "from 800 to 2400"),
        ("info=elo=99999 master", "from 800 to 2400"),
        ("elo=1800 hard", "give only one"),
        ("eazy", "beginner, easy"),
    ] {
        workspace.refuse("match --out results.jsonl easy", &[engine], cause);
        assert!(!workspace.path("results.jsonl").exists());
    }
}

#[test]
fn rate_finds_the_dial_and_a_run_in_two_parts_is_the_same_run() {
    let workspace = Workspace::new();
    let rate = |games: u32| workspace.summary(0, &format!("{RATE} --games {games} elo=1100"), &[]);
    let whole = rate(60);
    let rating = whole["rating"]["value"].as_f64().unwrap();
    assert!((950.0..1250.0).contains(&rating), "{whole}");
    assert_eq!(whole["size"], "20x20");
    let dials = column(&workspace.games("results.jsonl"), "dial");
    let dials: Vec<u16> = serde_json::from_value(dials).unwrap();
    assert!(dials.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(dials[0] == 1600 && dials[59] < 1300, "{dials:?}");

    // As a kill leaves it, between the two games of a pair.
    let text = workspace.read("results.jsonl");
    workspace.write(
        "results.jsonl",
        String::from_iter(text.split_inclusive('\n').take(52)),
    );
    assert_eq!(rate(60), whole);
    assert_eq!(rate(62)["games"], 62);
}

#[test]
fn an_engine_below_the_range_gets_no_number_and_few_games() {
    let workspace = Workspace::new();
    let summary = workspace.summary(1, &format!("{RATE} --pause 0"), &[IDLE]);
    assert_eq!(summary["beyond"], "below");
    assert_eq!(summary["rating"], Value::Null);
    assert!(summary["games"].as_u64() < Some(20), "{summary}");
    let text = workspace.run(1, &format!("{RATE} --pause 0"), &[IDLE]);
    assert!(text.contains("idle is below 800"), "{text}");
}

#[test]
fn draws_alone_give_no_rating() {
    let workspace = Workspace::new();
    let line = format!("{RATE} --games 20 --size 6 elo=2000");
    let summary = workspace.summary(3, &line, &[]);
    assert_eq!(summary["rating"], Value::Null);
    assert!(summary["draws"].as_u64() > Some(15), "{summary}");
}

#[test]
fn an_engine_that_forfeits_gets_no_rating() {
    let workspace = Workspace::new();
    let summary = workspace.summary_of_error(RATE, &["sh engine.sh crash"]);
    assert_eq!([&summary["rating"], &summary["beyond"]], [&Value::Null; 2]);
}

#[test]
fn the_engines_limits_do_not_bind_the_dial() {
    let workspace = Workspace::new();
    let line = format!("{RATE} --games 2 --rule caro --draw-after 20 --nodes 1 --logs logs master");
    assert_eq!(workspace.summary(3, &line, &[])["size"], "15x15");
    let log = workspace.read("logs/game-0001.log");
    assert!(log.contains("master < INFO max_node 1\n"), "{log}");
    assert!(!log.contains("dial < INFO max_node"), "{log}");
}

#[test]
fn a_match_and_a_rating_run_leave_each_others_files_alone() {
    let workspace = Workspace::new();
    workspace.run(3, &format!("{RATE} --games 2 easy"), &[]);
    workspace.refuse("report results.jsonl", &[], "a rating run");
    let saved = workspace.read("results.jsonl");
    workspace.refuse("match --out results.jsonl easy hard", &[], "a rating run");
    workspace.refuse(&format!("{RATE} hard"), &[], "other settings");
    assert_eq!(workspace.read("results.jsonl"), saved);
    workspace.play("--games 2", &["easy", "beginner"]);
    workspace.refuse(&format!("{RATE} easy"), &[], "the games of a match");
}
