//! Ratings that are tied to a known one.

use serde_json::json;

use crate::workspace::{IDLE, WINNER, Workspace};

#[test]
fn an_anchor_moves_every_rating_and_takes_its_interval_to_the_others() {
    let workspace = Workspace::with_many_openings();
    workspace.play(
        "--games 6 --pause 0",
        &[WINNER, "name=a=b sh engine.sh plain"],
    );
    let rating = |options: &str, player: usize| {
        let summary = workspace.summary(0, &format!("report results.jsonl {options}"), &[]);
        ["value", "low", "high"]
            .map(|key| summary["players"][player]["rating"][key].as_f64().unwrap())
    };
    let anchor = "--anchor a=b=1500";
    assert_eq!(rating(anchor, 1), [1500.0; 3]);
    // Of two engines, each is half their distance from the average.
    for (anchored, plain) in rating(anchor, 0).into_iter().zip(rating("", 0)) {
        assert!((anchored - 1500.0 - 2.0 * plain).abs() < 1e-6);
    }
    let line = format!("report results.jsonl {anchor} --svg r.svg");
    let summary = workspace.summary(0, &line, &[]);
    assert_eq!(summary["anchor"], json!({"name": "a=b", "elo": 1500.0}));
    let [value, low, high] = rating(anchor, 0).map(f64::round);
    for shown in [workspace.run(0, &line, &[]), workspace.read("r.svg")] {
        assert!(shown.contains("1500 (anchor)"), "{shown}");
        assert!(
            shown.contains(&format!("{value} ({low} to {high})")),
            "{shown}"
        );
    }
}

#[test]
fn an_anchor_must_be_a_rated_engine_and_a_number() {
    let workspace = Workspace::new();
    workspace.play("--games 2 --pause 0", &[WINNER, IDLE]);
    let line = "report results.jsonl --svg r.svg --anchor";
    for (anchor, cause) in [
        ("nobody=900", "which are winner, idle"),
        ("idle", "NAME=ELO"),
        ("idle=strong", "is not a rating"),
        ("idle=NaN", "is not a rating"),
        ("idle=1e9", "is not a rating"),
        ("idle=900 --anchor winner=1000", "multiple times"),
    ] {
        workspace.refuse(&format!("{line} {anchor}"), &[], cause);
    }
    let whole = workspace.read("results.jsonl");
    workspace.write(
        "results.jsonl",
        whole.trim_end().rsplit_once('\n').unwrap().0,
    );
    workspace.refuse(line, &["idle=900"], "no ratings");
    assert!(!workspace.path("r.svg").exists());
}
