//! `fivestone tune`, on an engine whose best parameters are known.

use std::process::Command;

use serde_json::Value;

use crate::workspace::{Workspace, wait_until};

const TUNE: &str = "tune --size 32 --openings book.txt --pause 0 --tolerance 600000 --memory 0";
const ENGINE: [&str; 2] = ["sh mock.sh", "parameters.txt"];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("mock.sh", include_str!("mock.sh"));
    workspace.write("book.txt", "31,31 31,15\n");
    workspace.write(
        "parameters.txt",
        "\u{feff}# name, start\r\na, 5, 0, 50, 4, 0.05\r\n\r\nb;INT;0;-40;10;4;0.05\r\n",
    );
    workspace
}

fn state(workspace: &Workspace) -> Value {
    serde_json::from_str(&workspace.read("tuning.json")).unwrap()
}

#[test]
fn it_finds_the_best_parameters_and_a_kill_changes_nothing() {
    let (unbroken, killed) = (workspace(), workspace());
    let line = format!("{TUNE} --pairs 150 --svg paths.svg");
    let result = unbroken.run(0, &line, &ENGINE);
    for (line, best) in result.lines().zip([30, -20]) {
        let value: i32 = line.split(", ").nth(2).unwrap().parse().unwrap();
        assert!((value - best).abs() <= 3, "{result}");
    }
    assert!(unbroken.read("paths.svg").contains("b: -"));

    let mut tuner = killed.start(&line, &ENGINE);
    wait_until("some pairs are in", || {
        serde_json::from_str::<Value>(&killed.read("tuning.json"))
            .is_ok_and(|state| state["pairs_played"].as_u64() > Some(5))
    });
    tuner.kill().unwrap();
    tuner.wait().unwrap();
    killed.run(0, &line, &ENGINE);
    for key in ["values", "path"] {
        assert_eq!(state(&killed)[key], state(&unbroken)[key]);
    }

    killed.write("parameters.txt", result);
    killed.refuse(&line, &ENGINE, "parameters[0].start was 5");
    killed.run(0, &format!("{TUNE} --pairs 1 --out next.json"), &ENGINE);
}

#[test]
fn a_parameter_without_an_effect_stops_the_run_before_it_starts() {
    let workspace = workspace();
    workspace.write(
        "parameters.txt",
        "a,5,0,50,4\n$(c),1,0,9,1\nb,0,-40,10,4\nd,0,0,1,1\n",
    );
    let line = format!("{TUNE} --pairs 1");
    workspace.refuse(&line, &ENGINE, "ignore $(c), d:");
    assert!(!workspace.path("tuning.json").exists());

    let engine = "info=d=7 sh mock.sh";
    let forced = workspace.start(&format!("{line} --force"), &[engine, ENGINE[1]]);
    let said = String::from_utf8(forced.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(state(&workspace)["pairs_played"], 1);
    let (_, quoted) = said.split_once("For a match: ").unwrap();
    let echoed = Command::new("sh")
        .args(["-c", &format!("printf '<%s>' {quoted}")])
        .output();
    let echoed = String::from_utf8(echoed.unwrap().stdout).unwrap();
    assert!(
        echoed.starts_with("<info=d=7 info=a=") && echoed.ends_with(" info=d=0 sh mock.sh>"),
        "{echoed}"
    );
    assert!(echoed.contains(" info=$(c)=1 "), "{echoed}");
}

#[test]
fn an_engine_that_plays_by_the_clock_is_tried_under_a_node_limit() {
    let workspace = Workspace::new();
    workspace.write("parameters.txt", "nosuch, 45, 0, 200, 10\n");
    let line = "tune master parameters.txt --turn-time 10 --draw-after 7";
    workspace.refuse(line, &[], "ignore nosuch:");
}

/// The files were written by release 0.1.0.
#[test]
fn runs_of_the_first_release_go_on() {
    let workspace = workspace();
    workspace.write("tuning.json", include_str!("../fixtures/tuning-1.json"));
    let old = state(&workspace);
    let line = "tune --size 32 --openings book.txt --pause 0 --memory 0 --allow-changes --pairs 4";
    workspace.run(0, line, &ENGINE);
    let new = state(&workspace);
    assert_eq!(
        new["path"].as_array().unwrap()[..4],
        old["path"].as_array().unwrap()[..]
    );
    assert_eq!(new["pairs_played"], 4);

    workspace.write(
        "tuning.json",
        include_str!("../fixtures/tuning-1-small.json"),
    );
    let line = "tune --size 12 --draw-after 8 --pause 0 --allow-changes --force --pairs";
    let engine = ["sh engine.sh plain", ENGINE[1]];
    for pairs in [3, 4] {
        workspace.run(0, &format!("{line} {pairs}"), &engine);
        assert_eq!(state(&workspace)["pairs_played"], pairs);
    }
    assert_eq!(state(&workspace)["changes"][0]["file"], "engine.sh");
    workspace.refuse(&format!("{line} 5 --seed 2"), &engine, "openings was");
}

#[test]
fn a_bad_parameter_is_named_by_its_line() {
    let workspace = workspace();
    for (content, cause) in [
        (
            "a, 1, 0, 9, 1\n\nA, 1, 0, 9, 1",
            "line 3: \"A\" is named twice",
        ),
        ("a, 10, 0, 9, 1", "within its range"),
        ("a, 1, 0, 9, 0", "above 0"),
        ("a, 1, 0, 9", "NAME, START"),
        ("a, 1, 0, nan, 1", "\"nan\" is not a number"),
        ("# none", "no parameters"),
    ] {
        workspace.write("parameters.txt", content);
        workspace.refuse(TUNE, &ENGINE, cause);
    }
}

#[test]
fn values_that_the_engine_rejects_are_not_tuned() {
    let workspace = Workspace::new();
    workspace.write("parameters.txt", "max_node,float,200,100,300,20.5\n");
    let line = "tune master parameters.txt --pairs 2 --force";
    workspace.refuse(line, &[], "MESSAGE ignored INFO max_node");
}

#[test]
fn a_run_of_nothing_but_forfeits_never_succeeds() {
    let workspace = workspace();
    for _ in 0..2 {
        let line = format!("{TUNE} --pairs 1 --force");
        workspace.refuse(&line, &["sh engine.sh crash", ENGINE[1]], "forfeited");
    }
}
