//! Schedules, terms, verdicts and what the engines are told.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace, column};

#[test]
fn an_engine_hears_its_own_terms_and_the_board_from_its_side() {
    let workspace = Workspace::new();
    let options = "--games 2 --size 20x12 --rule caro --draw-after 5 --nodes 9 --info a=1";
    workspace.play(
        options,
        &["depth=3 memory=64 info=b=2 sh engine.sh own", IDLE],
    );
    let heard = workspace.read("heard-own");
    let heard = heard.lines().map(str::trim).collect::<Vec<_>>().join("|");
    let first_game = "RECTSTART 20,12|INFO rule 8|INFO game_type 1|INFO timeout_turn 60000|\
        INFO timeout_match 0|INFO max_memory 67108864|INFO max_node 9|INFO max_depth 3|\
        INFO a 1|INFO b 2|ABOUT|INFO time_left 2147483647|BOARD|7,7,1|8,7,2|DONE|\
        INFO time_left 2147483647|TURN 2,0|";
    assert!(heard.contains(first_game), "{heard}");
    assert!(heard.contains("BOARD|7,7,2|8,7,1|0,0,2|DONE"), "{heard}");
    assert!(!workspace.read("heard-plain").contains("max_depth"));
}

#[test]
fn the_increment_is_added_after_each_move() {
    let workspace = Workspace::new();
    let engine = "match-time=1000000 increment=5000000 sh engine.sh own";
    workspace.play("--games 2 --draw-after 5", &[engine, IDLE]);
    let heard = workspace.read("heard-own");
    let clocks = heard
        .lines()
        .filter_map(|line| line.strip_prefix("INFO time_left "));
    let clocks: Vec<u32> = clocks.map(|clock| clock.parse().unwrap()).collect();
    assert_eq!(clocks[0], 1_000_000);
    assert!((5_000_000..6_000_000).contains(&clocks[1]), "{clocks:?}");
}

#[test]
fn stray_output_is_passed_over_and_announcements_are_kept() {
    let games = Workspace::new().play("--games 2 --draw-after 4", &["sh engine.sh quirky", IDLE]);
    assert_eq!(games[0]["moves"], "h8i8a1c1");
    assert_eq!(
        (&games[0]["result"], &games[0]["reason"]),
        (&json!("draw"), &json!("stone-limit"))
    );
    let notes = games[0]["notes"].as_array().unwrap();
    assert_eq!(column(notes, "depth"), json!([4, null]));
    assert_eq!(column(notes, "mate"), json!([3, null]));
}

#[test]
fn the_rule_decides_what_wins() {
    let workspace = Workspace::new();
    let engines = [WINNER, "sh engine.sh plain 0,9 6,9 0,0 2,0 4,0"];
    for (rule, reason) in [("freestyle", "five"), ("caro", "stone-limit")] {
        let games = workspace.play(
            &format!("--games 2 --draw-after 12 --rule {rule}"),
            &engines,
        );
        assert_eq!(column(&games, "reason"), json!([reason, reason]));
    }
}

#[test]
fn a_round_robin_meets_everyone_and_a_gauntlet_only_the_first() {
    let workspace = Workspace::new();
    let engines = [WINNER, IDLE, IDLE];
    let games = workspace.play("--games 2 --draw-after 12 --gauntlet", &engines);
    assert_eq!(
        column(&games, "black"),
        json!(["winner", "idle", "winner", "idle-2"])
    );

    let games = workspace.play("--games 2 --draw-after 12 --concurrency 3", &engines);
    let whites = json!(["idle", "winner", "idle-2", "winner", "idle-2", "idle"]);
    assert_eq!(column(&games, "white"), whites);
    let report = workspace.run(0, "report results.jsonl", &[]);
    let top = report
        .lines()
        .find(|line| line.starts_with(" 1  winner"))
        .unwrap();
    assert!(top.ends_with("4      - 100.0% 100.0%"), "{report}");
}

#[test]
fn the_exit_code_tells_the_verdict_of_an_sprt() {
    for (engines, games, code, verdict) in [
        ([WINNER, IDLE], 1000, 0, "passed"),
        ([IDLE, WINNER], 1000, 1, "failed"),
        ([WINNER, IDLE], 2, 3, "undecided"),
    ] {
        let workspace = Workspace::with_many_openings();
        let line = format!("{MATCH} --pause 0 --sprt -100,100 --games {games}");
        let summary = workspace.summary(code, &line, &engines);
        assert_eq!(summary["sprt"]["verdict"], verdict);
        assert_eq!(summary["games"], games.min(12));
        assert_eq!(workspace.summary(code, &line, &engines), summary);
        assert_eq!(
            workspace.summary(code, "report results.jsonl", &[]),
            summary
        );
    }
}

#[test]
fn swap2_gives_each_engine_the_colour_that_it_chose() {
    for (opener, chooser, black, opening) in [
        ("stay", "swap", "chooser", 3),
        ("stay", "stay", "opener", 4),
        ("swap", "add", "opener", 5),
        ("stay", "add", "chooser", 6),
    ] {
        let workspace = Workspace::new();
        let opener = format!("name=opener sh engine.sh {opener}");
        let chooser = format!("name=chooser sh engine.sh {chooser}");
        let line = "match --swap2 --games 2 --draw-after 9 --tolerance 600000";
        workspace.run(0, line, &[&opener, &chooser]);
        let games = workspace.games("match-1.jsonl");
        assert_eq!(column(&games, "opener"), json!(["opener", "chooser"]));
        assert_eq!(games[0]["reason"], "stone-limit");
        assert_eq!(
            (&games[0]["black"], &games[0]["opening"]),
            (&json!(black), &json!(opening))
        );
    }
}

#[test]
fn a_path_may_hold_spaces_accents_and_quotes() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("cờ ca-rô's")).unwrap();
    symlink("/bin/sh", workspace.path("cờ ca-rô's/pbrain-sh")).unwrap();
    let quoted = "\"cờ ca-rô's/pbrain-sh\" engine.sh plain";
    let games = workspace.play("--games 2 --draw-after 4", &[quoted, IDLE]);
    assert_eq!(column(&games, "black"), json!(["sh", "idle"]));
    assert_eq!(games[0]["reason"], "stone-limit");
}

#[test]
fn a_mistake_is_named_before_any_file_is_made() {
    let workspace = Workspace::new();
    for (options, engine, cause) in [
        ("", "./missing", "cannot start ./missing"),
        ("", "nodez=5 sh", "nodez"),
        ("", "nodes=many sh", "many"),
        ("", "name=x", "no program"),
        ("", "sh 'engine.sh", "never closed"),
        ("", "folder=nowhere sh", "no folder nowhere"),
        ("--games 3", IDLE, "even number"),
        ("--increment 5", IDLE, "--match-time"),
        ("--draw-after 2", IDLE, "longest opening"),
        ("--shard 3/2", IDLE, "I from 1 to N"),
        ("--sprt 5,0", IDLE, "below ELO1"),
        ("--sprt 0,5 --shard 1/2", IDLE, "cannot decide"),
    ] {
        workspace.refuse(&format!("{MATCH} {options}"), &[IDLE, engine], cause);
        assert!(!workspace.path("results.jsonl").exists());
    }
}

#[test]
fn the_dialects_that_piskvork_accepts_are_played() {
    let workspace = Workspace::new();
    let games = workspace.play(
        "--games 2 --draw-after 6",
        &["sh engine.sh terse", "sh engine.sh suggest"],
    );
    assert_eq!(
        column(&games, "moves"),
        json!(["h8i8a1c1e1g1", "h8i8a1c1e1g1"])
    );
    assert!(workspace.read("heard-suggest").contains("PLAY 2,0\n"));
}

#[test]
fn time_spent_on_the_settings_is_off_the_clock() {
    let engine = "turn-time=100 tolerance=1800 patience=600000 sh engine.sh heavy";
    let games = Workspace::new().play("--games 2 --draw-after 4 --concurrency 2", &[engine, IDLE]);
    assert_eq!(
        column(&games, "reason"),
        json!(["stone-limit", "stone-limit"])
    );
}

#[test]
fn a_game_is_adjudicated_only_when_both_engines_agree() {
    let [hopeful, gloomy] = [
        "name=hopeful sh engine.sh hopeful",
        "name=gloomy sh engine.sh gloomy",
    ];
    for (rule, engines, results, reason) in [
        (
            "win 900,2",
            [hopeful, gloomy],
            ["black", "white"],
            "adjudicated",
        ),
        ("win 901,2", [hopeful, gloomy], ["draw"; 2], "stone-limit"),
        ("win 900,2", [hopeful, hopeful], ["draw"; 2], "stone-limit"),
        ("win 900,2", [hopeful, IDLE], ["draw"; 2], "stone-limit"),
        (
            "draw 900,1,8",
            [hopeful, gloomy],
            ["draw"; 2],
            "adjudicated",
        ),
        (
            "draw 900,1,11",
            [hopeful, gloomy],
            ["draw"; 2],
            "stone-limit",
        ),
    ] {
        let options = format!("--games 2 --pause 0 --draw-after 10 --adjudicate-{rule}");
        let games = Workspace::new().play(&options, &engines);
        assert_eq!(
            (column(&games, "result"), &games[0]["reason"]),
            (json!(results), &json!(reason)),
            "{rule}"
        );
    }
}

#[test]
fn the_summary_tells_how_each_engine_played_and_which_openings_were_swept() {
    let workspace = Workspace::new();
    workspace.write("book.txt", "b10a15c10c15d10e15e10g15\n");
    let engines = [
        "name=one sh engine.sh hopeful 5,9",
        "name=two sh engine.sh plain 5,9",
    ];
    let summary = workspace.summary(0, &format!("{MATCH} --games 2 --logs logs"), &engines);
    let one = &summary["players"][0];
    let figures = ["score_as_black", "score_as_white", "mean_depth"].map(|key| one[key].clone());
    assert_eq!(figures, [1.0, 0.0, 6.0]);
    assert!(one["nodes_per_second"].as_f64().unwrap() > 0.0);
    assert_eq!(
        summary["sweeps"]["openings"],
        json!([{"moves": "b10a15c10c15d10e15e10g15", "winner": "black"}])
    );
    let log = workspace.read("logs/game-0001.log");
    for line in ["two < START 15\n", "one > MESSAGE depth 6", "one > 5,9\n"] {
        assert!(log.contains(line), "{log}");
    }
}
