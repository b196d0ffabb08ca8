//! No command of the arena replaces a file that is not its own run's.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::workspace::{IDLE, MATCH, WINNER, Workspace};

#[test]
fn logs_are_replaced_only_by_their_own_run_or_by_force() {
    let workspace = Workspace::new();
    let line = format!("{MATCH} --pause 0 --games 2 --logs logs");
    workspace.run(0, &line, &[WINNER, IDLE]);
    let (results, log) = (
        workspace.read("results.jsonl"),
        workspace.read("logs/game-0002.log"),
    );
    workspace.write(
        "results.jsonl",
        results.split_inclusive('\n').take(2).collect::<String>(),
    );
    workspace.run(0, &line, &[WINNER, IDLE]);

    let log_again = workspace.read("logs/game-0002.log");
    assert_eq!(log_again.lines().next(), log.lines().next());
    fs::remove_file(workspace.path("results.jsonl")).unwrap();
    workspace.refuse(&line, &[WINNER, IDLE], "game-0001.log exists");
    assert!(!workspace.path("results.jsonl").exists());
    assert_eq!(workspace.read("logs/game-0002.log"), log_again);
    workspace.run(0, &format!("{line} --force"), &[WINNER, IDLE]);
    assert_ne!(workspace.read("logs/game-0002.log"), log_again);
}

#[test]
fn a_bad_path_is_refused_before_an_engine_starts() {
    let workspace = Workspace::new();
    workspace.write("parameters.txt", "a, 5, 0, 50, 4");
    workspace.write("mine.svg", "<svg/>");
    let tune = "tune --openings book.txt";
    for (line, second, cause) in [
        ("match --out missing/r.jsonl", IDLE, "cannot write"),
        ("match --logs book.txt", IDLE, "it is a file"),
        ("match --logs same --out same", IDLE, "it is a folder"),
        ("match --out mine.svg --force", IDLE, "results file"),
        (
            &format!("{tune} --svg mine.svg"),
            "parameters.txt",
            "--force",
        ),
        (
            &format!("{tune} --out mine.svg --force"),
            "parameters.txt",
            "not a file of",
        ),
        (
            &format!("{tune} --svg missing/a.svg"),
            "parameters.txt",
            "cannot write",
        ),
        (
            &format!("{tune} --svg same --out same"),
            "parameters.txt",
            "two outputs",
        ),
        (
            &format!("{tune} --svg engine.sh --force"),
            "parameters.txt",
            "reads it",
        ),
        (
            &format!("{tune} --svg book.txt --force"),
            "parameters.txt",
            "reads it",
        ),
    ] {
        workspace.refuse(line, &[IDLE, second], cause);
        assert_eq!(
            fs::read_dir(workspace.path("")).unwrap().count(),
            4,
            "{line}"
        );
        assert_eq!(workspace.read("mine.svg"), "<svg/>");
    }
}

#[test]
fn reports_and_exports_check_every_path_before_they_write() {
    let workspace = Workspace::new();
    workspace.play("--games 2 --pause 0", &[WINNER, IDLE]);
    let report = "report results.jsonl --sprt -9,9 --svg a.svg --sprt-svg";
    workspace.refuse(report, &["a.svg"], "two outputs");
    workspace.refuse(report, &["results.jsonl", "--force"], "reads it");
    assert!(!workspace.path("a.svg").exists());
    for _ in 0..2 {
        workspace.run(3, report, &["b.svg"]);
    }

    fs::create_dir(workspace.path("games")).unwrap();
    workspace.write("games/1-0002.psq", "mine");
    let export = "export results.jsonl --psq games --sgf games/all.sgf";
    workspace.refuse(export, &[], "1-0002.psq exists");
    assert_eq!(fs::read_dir(workspace.path("games")).unwrap().count(), 1);
    workspace.run(0, export, &["--force"]);
    assert!(workspace.read("games/1-0002.psq").starts_with("Piskvorky"));
}

#[test]
fn a_results_file_that_grows_keeps_its_mode() {
    let workspace = Workspace::new();
    workspace.play("--games 2 --pause 0", &[WINNER, IDLE]);
    let path = workspace.path("results.jsonl");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    workspace.run(0, &format!("{MATCH} --games 4 --pause 0"), &[WINNER, IDLE]);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
