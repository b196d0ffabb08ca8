//! The scripts that need other software, which `.ci/run` installs. They run on this machine alone.
#![cfg(all(unix, feature = "tools"))]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// Text that a shell or GNU parallel would take for code.
const AWKWARD_FOLDER: &str = "my {} $work";

fn script(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("scripts")
            .join(name),
    );
    command
        .current_dir(folder)
        .env("FIVESTONE", env!("CARGO_BIN_EXE_fivestone"));
    command
}

#[track_caller]
fn printed(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_spread_match_has_each_game_once_however_often_it_is_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut spread = script("spread", folder.path());
    spread.args([
        "2/:",
        "3",
        AWKWARD_FOLDER,
        "easy",
        "medium",
        "--games",
        "12",
    ]);
    assert_eq!(printed(&mut spread, 0), printed(&mut spread, 0));
    let shards = fs::read_dir(folder.path().join(AWKWARD_FOLDER)).unwrap();
    let games = shards.map(|shard| {
        fs::read_to_string(shard.unwrap().path())
            .unwrap()
            .lines()
            .count()
            - 1
    });
    assert_eq!(games.collect::<Vec<_>>(), [4, 4, 4]);
}

#[test]
#[ignore = "needs Python with pygomo-lib"]
fn the_python_example_prints_what_the_docs_show() {
    let (page, example) = (
        include_str!("../docs/protocol.md"),
        include_str!("../docs/examples/drive.py"),
    );
    assert!(page.contains(&format!("```python\n{example}```")));
    let engine = Path::new(env!("CARGO_BIN_EXE_pbrain-fivestone"));
    let programs = engine.parent().unwrap().display();
    let path = format!("{programs}:{}", env::var("PATH").unwrap());
    let mut python = Command::new("python3");
    let output = printed(python.args(["-c", example]).env("PATH", path), 0);
    assert!(page.contains(&format!("```text\n{output}```")), "{output}");
}

#[test]
fn calibration_keeps_the_skills_of_a_true_dial_and_raises_those_of_a_weak_one() {
    // In place of `fivestone`: every step scores 75%, and the dial takes `$POINTS` from each engine.
    let folder = tempfile::tempdir().unwrap();
    let mock = folder.path().join("mock");
    let text = r#"#!/bin/sh
        case $3 in elo=*) won=18 ;; *) won=$POINTS ;; esac
        echo "$2 against $3: $won won, 0 drawn, $((24 - won)) lost; pairs [0]""#;
    fs::write(mock.with_extension("sh"), text).unwrap();
    // Copied by another process, since a file that this one has open for writing cannot be run.
    let mut install = Command::new("install");
    printed(install.arg(mock.with_extension("sh")).arg(&mock), 0);
    let skills = |text: &str| -> Vec<f64> {
        let line = text.lines().find(|line| line.starts_with("const SKILLS"));
        let (_, list) = line.unwrap().trim_end_matches(';').split_once('=').unwrap();
        serde_json::from_str(list).unwrap()
    };
    let calibrate = |points: &str, engines: [&str; 2], code| {
        let mut command = script("calibrate", folder.path());
        command.env("FIVESTONE", &mock).env("POINTS", points);
        printed(command.arg(AWKWARD_FOLDER).args(engines), code)
    };
    let (present, engines) = (
        skills(include_str!("../src/engine/dial.rs")),
        ["2255=b", "850=a x=y"],
    );
    assert_eq!(skills(&calibrate("12", engines, 0)), present);
    assert_eq!(skills(&calibrate("6", engines, 0))[..8], present[1..]);
    calibrate("12", ["850=a", "3000=b"], 2);
}
