//! Matches that repeat by their seed.

use std::collections::BTreeSet;

use serde_json::json;

use crate::workspace::{IDLE, Workspace, column};

fn seeds_heard(workspace: &Workspace, habit: &str) -> BTreeSet<String> {
    let heard = workspace.read(&format!("heard-{habit}"));
    let seeds = heard
        .lines()
        .filter_map(|line| line.strip_prefix("INFO seed "));
    seeds.map(String::from).collect()
}

#[test]
fn a_seed_repeats_a_match_of_different_games_however_it_is_split() {
    for start in ["", "--swap2", "--empty-board"] {
        let workspace = Workspace::new();
        let play = |options: &str, out: &str| {
            let line = "match easy easy --draw-after 14 --tolerance 600000";
            workspace.run(0, &format!("{line} {start} {options} --out {out}"), &[]);
            column(&workspace.games(out), "moves")
        };
        let whole = play("--seed 5 --games 4", "whole");
        let different: BTreeSet<_> = (0..4).map(|game| whole[game].as_str()).collect();
        assert_eq!(different.len(), 4, "{start}");
        play("--seed 5 --games 2", "parts");
        assert_eq!(play("--seed 5 --games 4 --concurrency 2", "parts"), whole);
        assert_eq!(play("--seed 5 --games 4 --shard 2/2", "shard")[1], whole[3]);
        assert_ne!(play("--seed 6 --games 2", "other")[0], whole[0]);
    }
}

#[test]
fn an_engine_keeps_a_seed_of_its_own_or_goes_without() {
    let workspace = Workspace::new();
    let engines = [
        IDLE,
        "info=seed=7 sh engine.sh terse",
        "sh engine.sh seedless",
    ];
    let games = workspace.play("--seed 1 --games 2 --draw-after 4 --pause 0", &engines);
    assert_eq!(column(&games, "reason"), json!(vec!["stone-limit"; 6]));
    assert_eq!(seeds_heard(&workspace, "plain").len(), 4);
    assert_eq!(seeds_heard(&workspace, "terse"), ["7".into()].into());
}

#[test]
fn a_match_can_start_from_the_empty_board() {
    let workspace = Workspace::new();
    let line = "match --empty-board --games 2 --draw-after 2 --tolerance 600000";
    workspace.run(0, line, &["sh engine.sh plain", IDLE]);
    let games = workspace.games("match-1.jsonl");
    assert_eq!(column(&games, "opening"), json!([0, 0]));
    assert_eq!(column(&games, "moves"), json!(["a1c1", "a1c1"]));
    assert_eq!(column(&games, "black"), json!(["engine", "idle"]));
    assert!(workspace.read("heard-plain").contains("BEGIN"));
    workspace.refuse(line, &[IDLE, IDLE, "--swap2"], "cannot be used with");
}

#[test]
fn a_seeded_match_of_the_first_release_goes_on_as_it_began() {
    let workspace = Workspace::new();
    workspace.write("r.jsonl", include_str!("../fixtures/results-1-seed.jsonl"));
    let line =
        "match --seed 3 --games 4 --draw-after 8 --tolerance 600000 --out r.jsonl --allow-changes";
    let engine = "sh engine.sh plain";
    workspace.refuse(line, &["name=new sh engine.sh plain", engine], "name was");
    workspace.run(0, line, &[engine, engine]);
    let games = workspace.games("r.jsonl");
    assert_eq!(column(&games, "black"), json!(["sh", "sh-2", "sh", "sh-2"]));
    assert!(seeds_heard(&workspace, "plain").is_empty());
}
