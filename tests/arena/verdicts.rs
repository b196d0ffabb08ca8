//! What must not pass for evidence of strength.

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace};

#[test]
fn an_engine_that_cannot_play_is_an_error_with_its_stderr() {
    let workspace = Workspace::new();
    std::fs::create_dir(workspace.path("rival")).unwrap();
    workspace.write("rival/pbrain-rival", "cat book.dat");
    for (engine, cause) in [
        (
            "sh -c 'echo no library >&2; echo at all >&2'",
            "| no library\n  | at all",
        ),
        ("false", "false cannot play: crash"),
        ("sh ./rival/pbrain-rival", "put folder=./rival before"),
        ("patience=100 sleep 600", "no answer"),
        ("sh engine.sh refuse", "ERROR too small"),
        ("sh engine.sh narrow", "it said: ERROR unsupported rule"),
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
    let summary = workspace.summary_of_error("report results.jsonl", &[]);
    assert_eq!(summary["sprt"]["verdict"], "undecided");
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
    workspace.run(0, &format!("{line} 8"), &engines);
    let games = workspace.games("results.jsonl");
    let marked = games
        .iter()
        .filter(|game| game["changed_builds"]["idle"]["engine.sh"].is_string());
    assert_eq!(marked.map(|game| &game["game"]).collect::<Vec<_>>(), [5]);
    let changes =
        json!([{"engine": "idle", "file": "engine.sh"}, {"engine": "winner", "file": "engine.sh"}]);
    for files in ["results.jsonl", "first.jsonl match-1.jsonl --allow-changes"] {
        assert_eq!(
            workspace.summary(0, &format!("report {files}"), &[])["changes"],
            changes
        );
    }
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
    workspace.refuse("report results.jsonl", &[], "was stopped");
    let line = format!("{MATCH} --games 20 --draw-after 3 --allow-changes");
    workspace.run(0, &line, &[rebuilding, IDLE]);
    workspace.run(0, "report results.jsonl", &[]);

    std::fs::remove_file(workspace.path("results.jsonl")).unwrap();
    let text = workspace.run(0, &line, &[rebuilding, IDLE]);
    assert!(
        text.contains("sh was not one engine throughout: weights changed"),
        "{text}"
    );
}

#[test]
fn an_engine_that_ignores_its_limit_stops_the_match() {
    let workspace = Workspace::new();
    for (limit, cause) in [
        (
            "--nodes 5000",
            "game 1: rival ignores --nodes 5000: it reports 9000000 nodes",
        ),
        (
            "--depth 4",
            "game 1: rival ignores --depth 4: it reports depth 30",
        ),
    ] {
        std::fs::remove_file(workspace.path("results.jsonl")).ok();
        workspace.refuse(
            &format!("{MATCH} {limit}"),
            &[IDLE, "name=rival sh engine.sh unlimited"],
            cause,
        );
        assert!(workspace.games("results.jsonl").is_empty());
        workspace.refuse("report results.jsonl", &[], cause);
    }
    workspace.write(
        "engine.sh",
        workspace
            .read("engine.sh")
            .replace("sleep 0.3", "sleep 1.2"),
    );
    let line = "match --nodes 10 --turn-time 2000 --tolerance 600000";
    workspace.refuse(line, &["sh engine.sh slow", IDLE], "it thought for");
}

#[test]
fn a_setting_that_fivestone_ignores_stops_the_match() {
    let workspace = Workspace::new();
    let misspelt = format!(
        "'{}' --weight x.bin",
        env!("CARGO_BIN_EXE_pbrain-fivestone")
    );
    for (engine, cause) in [
        (
            "info=level=eazy easy",
            "MESSAGE ignored INFO level: \"eazy\"",
        ),
        (
            "info=thread_num=two easy",
            "MESSAGE ignored INFO thread_num",
        ),
        (
            &misspelt,
            "MESSAGE ignored the unknown argument \"--weight\"",
        ),
    ] {
        workspace.refuse("match --games 2 --nodes 100", &[engine, "easy"], cause);
    }
}

#[test]
fn an_error_in_answer_to_about_rejects_no_setting() {
    let engines = ["patience=2000 sh engine.sh shy", IDLE];
    let games = Workspace::new().play("--games 2 --draw-after 4 --concurrency 2", &engines);
    assert_eq!(games[0]["reason"], "stone-limit");
}

#[test]
fn a_match_of_nothing_but_forfeits_is_an_error_however_short() {
    let workspace = Workspace::new();
    let (line, frail) = ("match --games 2", "name=frail sh engine.sh crash");
    let summary = workspace.summary_of_error(line, &["easy", frail]);
    assert!(summary["players"][0]["rating"].is_null());
    workspace.refuse(line, &[frail, frail], "frail has forfeited 1 of 2 games");
}
