//! `fivestone tune`, on an engine whose best parameters are known.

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
    assert_eq!(killed.read("tuning.json"), unbroken.read("tuning.json"));

    killed.write("parameters.txt", result);
    killed.refuse(&line, &ENGINE, "parameters[0].start was 5");
    killed.run(0, &format!("{TUNE} --pairs 1 --out next.json"), &ENGINE);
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
