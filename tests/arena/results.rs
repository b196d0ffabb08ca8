//! Results files: going on after a kill, shards, reports and exports.

use serde_json::json;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace, column, wait_until};

#[test]
fn a_kill_and_a_resume_give_every_game_once() {
    let workspace = Workspace::new();
    let line = format!("{MATCH} --games 12 --draw-after 6 --concurrency 2");
    let engines = ["sh engine.sh stall", IDLE];
    let mut arena = workspace.start(&line, &engines);
    wait_until("three games are in", || {
        workspace.read("results.jsonl").lines().count() > 3
    });
    workspace.refuse(&line, &engines, "another run is using");
    arena.kill().unwrap();
    arena.wait().unwrap();

    let before = workspace.read("results.jsonl");
    workspace.write("go", "");
    assert_eq!(workspace.summary(0, &line, &engines)["games"], 12);
    assert!(workspace.read("results.jsonl").starts_with(&before));
    let games = workspace.games("results.jsonl");
    assert_eq!(column(&games, "game"), json!((1..=12).collect::<Vec<_>>()));
    workspace.expect_no_survivors();
}

#[test]
fn a_file_cut_anywhere_is_completed() {
    let workspace = Workspace::new();
    let engines = ["name=Tuấn sh engine.sh plain", IDLE];
    let options = "--games 2 --draw-after 3 --pause 0";
    workspace.play(options, &engines);
    let whole = workspace.read("results.jsonl");
    let header = whole.find('\n').unwrap();
    let mid_character = whole.rfind('ấ').unwrap() + 1;
    for length in [
        0,
        30,
        header - 20,
        header,
        header + 1,
        header + 3,
        mid_character,
        whole.len() - 1,
    ] {
        workspace.write("results.jsonl", &whole.as_bytes()[..length]);
        workspace.run(0, &format!("{MATCH} {options}"), &engines);
        assert_eq!(
            column(&workspace.games("results.jsonl"), "game"),
            json!([1, 2])
        );
    }
}

#[test]
fn a_file_of_other_settings_or_another_kind_is_refused_and_kept() {
    let workspace = Workspace::new();
    workspace.play("--games 2", &[WINNER, IDLE]);
    let whole = workspace.read("results.jsonl");
    for (content, options, cause) in [
        (
            whole.clone(),
            "--rule caro",
            r#"rule was "freestyle" and is now "caro""#,
        ),
        (
            whole.clone(),
            "--turn-time 5",
            "players[0].turn_time was 1000",
        ),
        (whole.clone(), "--openings book.txt", "openings was"),
        (
            whole.replace("\"version\":1", "\"version\":2"),
            "",
            "version 2",
        ),
        (
            whole.replace("\"game\":1", "\"game\":9"),
            "",
            "line 2: game 9",
        ),
        (whole.replace("\"game\":1,", "\"game\":"), "", "line 2"),
        (whole.replace('\n', "\r"), "", "line 1"),
        (whole.clone() + "my note", "", "line 4"),
        (
            "shopping list".to_owned(),
            "",
            "not the first line of a results file",
        ),
    ] {
        workspace.write("results.jsonl", &content);
        workspace.refuse(
            &format!("{MATCH} --games 2 {options}"),
            &[WINNER, IDLE],
            cause,
        );
        assert_eq!(workspace.read("results.jsonl"), content);
    }
}

#[test]
fn shards_add_up_to_the_match_and_a_copy_counts_once() {
    let workspace = Workspace::with_many_openings();
    let line = "match --openings book.txt --games 10 --tolerance 600000 --pause 0 --shard";
    for shard in ["1/3", "2/3", "3/3"] {
        workspace.run(0, &format!("{line} {shard}"), &[WINNER, IDLE]);
    }
    assert_eq!(
        column(&workspace.games("match-2.jsonl"), "game"),
        json!([3, 4, 9, 10])
    );
    let windows = format!(
        "\u{feff}{}",
        workspace.read("match-3.jsonl").replace('\n', " \r\n\r\n")
    );
    workspace.write("match-3.jsonl", windows);
    workspace.write("match-4.jsonl", workspace.read("match-3.jsonl"));
    let report = "report match-1.jsonl match-2.jsonl match-3.jsonl match-4.jsonl match-1.jsonl";
    let summary = workspace.summary(0, report, &[]);
    assert_eq!(
        (&summary["games"], &summary["missing_games"]),
        (&json!(10), &json!(0))
    );
    assert_eq!(
        summary["pairings"][0]["pentanomial"],
        json!([0, 0, 0, 0, 5])
    );

    let cut: String = workspace
        .read("match-1.jsonl")
        .split_inclusive('\n')
        .take(4)
        .collect();
    workspace.write("match-1.jsonl", cut);
    let report = "report match-1.jsonl match-3.jsonl";
    let summary = workspace.summary(0, report, &[]);
    assert_eq!(
        (&summary["missing_games"], &summary["missing_shards"]),
        (&json!(5), &json!(["2/3"]))
    );
    let text = workspace.run(0, report, &[]);
    assert!(
        text.contains("missing: 5\nShards that are missing: 2/3\n"),
        "{text}"
    );
}

#[test]
fn a_second_run_of_the_same_command_counts() {
    let workspace = Workspace::new();
    for points in ["1,9 2,9 3,9 4,9 5,9", "5,9 4,9 3,9 2,9 1,9"] {
        // The engine reads its moves from a file that the arena does not know of.
        workspace.write("points", points);
        let line = "match --openings book.txt --games 2 --tolerance 600000 --pause 0";
        workspace.run(0, line, &["sh -c 'sh engine.sh plain $(cat points)'", IDLE]);
    }
    let summary = workspace.summary(0, "report match-1.jsonl match-2.jsonl match-1.jsonl", &[]);
    assert_eq!(summary["games"], 4);
    assert_eq!(
        summary["pairings"][0]["pentanomial"],
        json!([0, 0, 0, 0, 2])
    );
    workspace.run(0, "export match-1.jsonl match-2.jsonl --psq games", &[]);
    assert_ne!(
        workspace.read("games/1-0002.psq"),
        workspace.read("games/2-0002.psq")
    );
}

#[test]
fn a_name_cannot_send_codes_to_the_terminal() {
    let workspace = Workspace::new();
    workspace.play(
        "--games 2 --pause 0 --draw-after 4",
        &[
            "name=odd sh engine.sh crash",
            WINNER,
            IDLE,
            "--max-forfeits=100",
        ],
    );
    let hostile = workspace
        .read("results.jsonl")
        .replace("odd", r"\u001b[2J\u009b");
    workspace.write("results.jsonl", hostile.replace("cheese", r"\u001b"));
    let text = workspace.run(
        0,
        "report results.jsonl --svg ratings.svg --max-forfeits 100",
        &[],
    );
    assert!(text.contains("[2J"), "{text}");
    assert!(!(text + &workspace.read("ratings.svg")).contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn a_file_saved_as_utf_16_goes_on() {
    let workspace = Workspace::new();
    workspace.play("--games 2 --pause 0", &[WINNER, IDLE]);
    let text = format!(
        "\u{feff}{}",
        workspace.read("results.jsonl").replace('\n', "\r\n")
    );
    workspace.write(
        "results.jsonl",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    workspace.run(0, &format!("{MATCH} --games 4 --pause 0"), &[WINNER, IDLE]);
    assert_eq!(
        column(&workspace.games("results.jsonl"), "game"),
        json!([1, 2, 3, 4])
    );
}

#[test]
fn a_changed_setting_is_named_and_not_the_openings_that_follow_from_it() {
    let workspace = Workspace::new();
    let line = "match easy beginner --games 2 --draw-after 7 --tolerance 600000 --out r.jsonl";
    workspace.run(0, line, &[]);
    for (option, cause) in [
        ("--rule caro", "rule was"),
        ("--size 20", "size was"),
        ("--swap2", "swap2 was"),
    ] {
        let message = workspace.run(2, &format!("{line} {option}"), &[]);
        let is_named = message.contains(cause) && !message.contains("openings");
        assert!(is_named, "{message}");
    }
}

#[test]
fn a_small_board_goes_on_only_with_its_own_openings() {
    let workspace = Workspace::new();
    workspace.write("book.txt", "f6g7\n");
    let line = "match easy medium --size 12 --draw-after 7 --tolerance 600000 --games";
    for (begun, resumed) in [
        ("--openings book.txt", ""),
        ("--seed 2", "--seed 3"),
        ("", "--seed 3"),
    ] {
        std::fs::remove_file(workspace.path("r.jsonl")).ok();
        workspace.run(0, &format!("{line} 2 --out r.jsonl {begun}"), &[]);
        workspace.refuse(
            &format!("{line} 4 --out r.jsonl {resumed}"),
            &[],
            "openings was",
        );
    }
}

/// The file was written by release 0.1.0, which generated other openings for this board.
#[test]
fn a_small_match_of_the_first_release_goes_on_with_a_file_of_its_openings() {
    let workspace = Workspace::new();
    let old = include_str!("../fixtures/results-1-small.jsonl");
    let begun: String = old.split_inclusive('\n').take(4).collect();
    workspace.write("old.jsonl", &begun);
    workspace.write("copy.jsonl", &begun);
    let line = "match easy medium --size 12 --nodes 300 --draw-after 10 --games 4 --out old.jsonl --allow-changes";
    workspace.refuse(line, &[], "--openings FILE");

    workspace.write("book.txt", "i5h5d7g7e10i9\ni10h10e4\n");
    let resumed = workspace.summary(0, line, &["--openings=book.txt"]);
    assert_eq!(resumed["games"], 4);
    let games = workspace.games("old.jsonl");
    assert_eq!(games[..3], workspace.games("copy.jsonl"));
    assert!(games[3]["moves"].as_str().unwrap().starts_with("i10h10e4"));
    let report = "report old.jsonl copy.jsonl --allow-changes";
    assert_eq!(workspace.summary(0, report, &[])["games"], 4);
}

#[test]
fn a_byte_that_is_not_utf_8_is_refused_with_its_line() {
    let workspace = Workspace::new();
    let (line, engines) = (
        "--games 2 --pause 0",
        [WINNER, "name=René sh engine.sh plain"],
    );
    workspace.play(line, &engines);
    let text = workspace.read("results.jsonl");
    let latin_1: Vec<_> = text.chars().map(|character| character as u8).collect();
    workspace.write("results.jsonl", &latin_1);
    let cause = "results.jsonl: line 1: this is not text in the encoding UTF-8";
    workspace.refuse("report results.jsonl", &[], cause);
    workspace.refuse("export results.jsonl --sgf games.sgf", &[], cause);
    workspace.refuse(&format!("{MATCH} {line}"), &engines, cause);
    assert_eq!(
        std::fs::read(workspace.path("results.jsonl")).unwrap(),
        latin_1
    );
}

#[test]
fn a_report_joins_matches_only_if_they_are_comparable() {
    let workspace = Workspace::new();
    let line = "match --openings book.txt --games 2 --draw-after 12 --tolerance 600000";
    workspace.run(0, line, &[WINNER, IDLE]);
    workspace.run(0, line, &[IDLE, "name=third sh engine.sh plain"]);
    workspace.run(0, line, &[WINNER, IDLE, "--rule=caro"]);
    workspace.run(0, line, &[WINNER, "name=idle sh engine.sh other"]);
    let summary = workspace.summary(0, "report match-1.jsonl match-2.jsonl", &[]);
    assert_eq!(
        column(summary["players"].as_array().unwrap(), "points"),
        json!([2.0, 1.0, 1.0])
    );
    workspace.refuse("report match-1.jsonl match-3.jsonl", &[], "mix freestyle");
    workspace.refuse(
        "report match-1.jsonl match-4.jsonl",
        &[],
        "give idle different",
    );
    workspace.refuse(
        "report match-1.jsonl --svg match-2.jsonl",
        &[],
        "match-2.jsonl exists",
    );
}

#[test]
fn exports_hold_the_game_and_keep_names_as_text() {
    let workspace = Workspace::new();
    workspace.play("--games 2", &[WINNER, r"name=1,2]<b>&\ sh engine.sh plain"]);
    workspace.run(
        0,
        "export results.jsonl --psq games --sgf one.sgf --game 1",
        &[],
    );
    workspace.run(0, "report results.jsonl --svg ratings.svg", &[]);

    let psq = workspace.read("games/1-0001.psq");
    assert!(
        psq.starts_with("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,8,0\r\n2,10,"),
        "{psq}"
    );
    assert!(
        psq.ends_with("\r\nwinner\r\n_1,2]<b>&\\\r\n-1\r\n0,Freestyle\r\n"),
        "{psq}"
    );
    let sgf = workspace.read("one.sgf");
    assert!(sgf.contains(r"PB[winner]PW[1,2\]<b>&\\]RE[B+]"), "{sgf}");
    assert_eq!(
        (sgf.matches(";B[").count(), sgf.matches(";W[").count()),
        (6, 5)
    );
    assert!(
        workspace
            .read("ratings.svg")
            .replace('\n', "")
            .contains(r">1,2]&lt;b&gt;&amp;\</text>")
    );

    workspace.refuse("export results.jsonl --sgf one.sgf", &[], "one.sgf exists");
    assert_eq!(workspace.read("one.sgf"), sgf);
    workspace.run(0, "export results.jsonl --psq games", &[]);
    workspace.refuse(
        "export results.jsonl --sgf two.sgf --game 1,99",
        &[],
        "no game 99",
    );
    assert!(!workspace.path("two.sgf").exists());
}

/// The file was written by release 7f7be28.
#[test]
fn the_first_format_opens_whole() {
    let workspace = Workspace::new();
    workspace.write("old.jsonl", include_str!("../fixtures/results-1.jsonl"));
    let summary = workspace.summary(0, "report old.jsonl", &[]);
    assert_eq!(summary["pairings"][0]["second"], "Tuấn");
    assert_eq!(summary["pairings"][0]["losses"], 4);
    workspace.run(0, "export old.jsonl --sgf old.sgf", &[]);
    assert_eq!(workspace.read("old.sgf").matches("\n;").count(), 138);
}

#[test]
fn a_match_that_was_begun_with_another_book_is_kept_and_asks_for_that_book() {
    let workspace = Workspace::new();
    let old = include_str!("../fixtures/results-1.jsonl");
    workspace.write("old.jsonl", old);
    let line = "match easy --rule caro --nodes 300 --games 6 --out old.jsonl";
    workspace.refuse(line, &["name=Tuấn master"], "--openings FILE");
    assert_eq!(workspace.read("old.jsonl"), old);
}

#[test]
fn a_match_goes_on_with_a_file_of_its_built_in_book() {
    let workspace = Workspace::new();
    workspace.write(
        "book.txt",
        include_str!("../../src/arena/openings/caro.txt"),
    );
    let line =
        "match --rule caro --seed 3 --draw-after 7 --tolerance 600000 --pause 0 --out r.jsonl";
    workspace.run(0, &format!("{line} --games 2"), &[WINNER, IDLE]);
    let resumed = format!("{line} --games 4 --openings book.txt");
    assert_eq!(workspace.summary(0, &resumed, &[WINNER, IDLE])["games"], 4);
}

#[test]
fn a_finished_match_goes_on_with_more_games_but_not_with_fewer() {
    for size in ["15", "12"] {
        let workspace = Workspace::new();
        let line = format!(
            "match --size {size} --out results.jsonl --draw-after 7 --tolerance 600000 --games"
        );
        workspace.run(0, &format!("{line} 2"), &["easy", "medium"]);
        let before = workspace.games("results.jsonl");
        workspace.run(0, &format!("{line} 6"), &["easy", "medium"]);
        assert_eq!(workspace.games("results.jsonl")[..2], before);
        assert_eq!(
            workspace.summary(0, "report results.jsonl", &[])["games"],
            6
        );
        workspace.refuse(&format!("{line} 4"), &["easy", "medium"], "games was 6");
    }
}

#[test]
fn a_write_error_leaves_no_torn_file_and_keeps_the_old_picture() {
    let workspace = Workspace::new();
    workspace.play("--games 2", &[WINNER, IDLE]);
    workspace.write("old.svg", "the old picture");
    for line in [
        "export results.jsonl --sgf new.sgf",
        "export results.jsonl --psq games",
        "report results.jsonl --svg old.svg --force",
    ] {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_fivestone")])
            .current_dir(workspace.path(""));
        assert_eq!(shell.output().unwrap().status.code(), Some(2));
        assert_eq!(workspace.read("old.svg"), "the old picture");
        workspace.run(0, line, &[]);
    }
}
