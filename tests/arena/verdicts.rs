//! What must not pass for evidence of strength.

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace};

#[test]
fn an_engine_that_cannot_play_is_an_error_with_its_stderr() {
    let workspace = Workspace::new();
    for (engine, cause) in [
        (
            "sh -c 'echo no library >&2; echo at all >&2'",
            "| no library\n  | at all",
        ),
        ("false", "false cannot play: crash"),
        ("patience=100 sleep 600", "no answer"),
        ("sh engine.sh refuse", "ERROR too small"),
    ] {
        workspace.refuse(&format!("{MATCH} --sprt 0,20"), &[IDLE, engine], cause);
        assert!(!workspace.path("results.jsonl").exists());
    }
}

#[test]
fn forfeits_stop_a_match_unless_they_are_allowed_and_then_stand_beside_the_verdict() {
    let workspace = Workspace::with_many_openings();
    let (line, engines) = (
        format!("{MATCH} --sprt -100,100"),
        [IDLE, "name=frail sh engine.sh crash"],
    );
    workspace.refuse(&line, &engines, "frail has forfeited 3 of 3 games");
    let text = workspace.run(0, &format!("{line} --max-forfeits 100"), &engines);
    assert!(
        text.contains("passed") && text.ends_with("with forfeits: 12\n"),
        "{text}"
    );
    workspace.refuse("report results.jsonl", &[], "--max-forfeits");
}

#[test]
fn a_repeated_game_is_no_new_evidence() {
    let workspace = Workspace::new();
    let summary = workspace.summary(
        3,
        &format!("{MATCH} --pause 0 --sprt -100,100"),
        &[WINNER, IDLE],
    );
    let pairing = &summary["pairings"][0];
    assert_eq!(
        (&pairing["pentanomial"], &pairing["repeated_pairs"]),
        (&json!([0, 0, 0, 0, 1]), &json!(10))
    );
}

#[test]
fn an_undecided_test_goes_on_with_more_games_and_its_course_is_drawn() {
    let workspace = Workspace::with_many_openings();
    let line = format!("{MATCH} --pause 0 --sprt -100,100 --games");
    workspace.run(3, &format!("{line} 4"), &[WINNER, IDLE]);
    workspace.run(3, "report results.jsonl", &[]);
    workspace.run(0, &format!("{line} 40"), &[WINNER, IDLE]);
    workspace.run(0, "report results.jsonl --sprt-svg course.svg", &[]);
    assert!(
        workspace
            .read("course.svg")
            .contains("100 against -100 Elo: passed")
    );
}

#[test]
fn a_replaced_engine_is_not_taken_for_the_same() {
    let workspace = Workspace::with_many_openings();
    let line = format!("{MATCH} --pause 0 --games");
    // A file that the engine writes is no part of it.
    workspace.write("ids", "");
    let engines = [WINNER, "name=idle info=log=ids sh engine.sh plain"];
    workspace.run(0, &format!("{line} 2"), &engines);
    workspace.run(0, &format!("{line} 4"), &engines);
    workspace.write("first.jsonl", workspace.read("results.jsonl"));

    workspace.write("engine.sh", workspace.read("engine.sh") + "# rebuilt\n");
    workspace.refuse(&format!("{line} 6"), &engines, "engine.sh has changed");
    workspace.run(
        0,
        "match --openings book.txt --games 2 --tolerance 600000 --pause 0 --seed 1",
        &engines,
    );
    workspace.refuse(
        "report first.jsonl match-1.jsonl",
        &[],
        "engine.sh has changed",
    );
    workspace.run(0, &format!("{line} 6 --allow-changes"), &engines);
}

#[test]
fn an_engine_that_is_replaced_in_mid_match_stops_it() {
    let workspace = Workspace::with_many_openings();
    workspace.write("weights", "");
    let rebuilding = "sh -c 'sh engine.sh plain; [ -e results.jsonl ] && echo more >>$0' weights";
    workspace.refuse(
        &format!("{MATCH} --games 20 --draw-after 3"),
        &[rebuilding, IDLE],
        "weights has changed",
    );
}
